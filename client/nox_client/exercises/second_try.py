"""A costly move of a review, tried again with only what its player could see."""

from nox_client.exercises.exercise import Exercise, Judgement
from nox_client.language import Percent, Words, _, joined
from nox_client.replay.replay import Replay
from nox_client.wording.coach import explain
from nox_protocol.game.move import Move
from nox_protocol.wire.archive import Mistake


def reason(replay: Replay, mistake: Mistake) -> Words:
    gap = mistake.better_chance - mistake.chance
    return explain(replay.view_at(mistake), mistake.better, replay.made_instead(mistake), gap)


class SecondTry(Exercise):
    def __init__(self, replay: Replay, mistake: Mistake) -> None:
        self.replay, self.mistake = replay, mistake
        self.view = replay.view_at(mistake)
        self.title = _("Move {number}", number=mistake.turn + 1)

    def play(self, move: Move) -> None:
        self.view.position().outcome(move)
        mistake, made = self.mistake, self.replay.made_instead(self.mistake).plain()
        chances = {each.move: each.chance for each in mistake.moves} | {made: mistake.chance}
        if (move := move.plain()) == mistake.better.plain():
            self.reveal()
            self.judgement = Judgement(True, joined([_("Best!"), reason(self.replay, mistake)]))
        elif move in (mistake.as_good or ()):
            self.compared = ()
            self.judgement = Judgement(True, _("Good: that is about as strong as the best move."))
        else:
            self.compared, told = ((move, "made"),), _("That is not the best.")
            if move in chances:
                cost = Percent(mistake.better_chance - chances[move], 1)
                told = _("That costs {cost} of a win.", cost=cost)
            again = _("As before.") if move == made else ""
            self.judgement = Judgement(False, joined([again, told, _("Try another.")]))

    def reveal(self) -> None:
        replay, mistake = self.replay, self.mistake
        self.revealed, self.judgement = True, Judgement(False, reason(replay, mistake))
        self.compared = (replay.made_instead(mistake), "made"), (mistake.better, "best")
        replay.revealed.add(mistake.turn)
