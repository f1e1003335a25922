"""A costly move of a review, tried again with only what its player could see."""

from nox_client.exercises.exercise import Exercise, Judgement
from nox_client.language import Words, _, joined
from nox_client.replay.replay import Replay
from nox_client.wording.coach import explain
from nox_protocol.game.move import Move
from nox_protocol.wire.archive import Mistake


def reason(replay: Replay, mistake: Mistake) -> Words:
    gap = mistake.better_chance - mistake.chance
    return explain(replay.view_at(mistake), mistake.better, replay.made_instead(mistake), gap)


class SecondTry(Exercise):
    def __init__(self, replay: Replay, mistake: Mistake) -> None:
        self.replay, self._mistake = replay, mistake
        self.view = replay.view_at(mistake)
        self.title = _("Move {number}", number=mistake.turn + 1)

    def play(self, move: Move) -> None:
        self.view.position().outcome(move)
        replay, mistake, move = self.replay, self._mistake, _plain(move)
        if move == _plain(mistake.better):
            good, verdict, why = True, _("Best!"), reason(replay, mistake)
        elif move == _plain(replay.made_instead(mistake)):
            good, verdict, why = False, _("As before."), reason(replay, mistake)
        else:
            good = move in (mistake.as_good or ())
            verdict = _("Good.") if good else _("Not the best.")
            why = explain(self.view, mistake.better, move, 0 if good else None)
        self.judgement = Judgement(good, joined([verdict, why]))


def _plain(move: Move) -> Move:
    """Covering a card's twin is the same as starting a stack with it."""
    return Move(move.card, move.seat) if move.onto == move.card else move
