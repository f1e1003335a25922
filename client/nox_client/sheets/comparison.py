"""The best few moves side by side, for a hint, a costly move and a puzzle alike."""

from typing import NamedTuple

from nox_client.exercises.puzzles import Puzzles
from nox_client.exercises.second_try import SecondTry
from nox_client.language import Capitalised, Percent, Words, _
from nox_client.replay.replay import Replay
from nox_client.session.table import Table
from nox_client.sheets.sheet import Column, Row, Sheet, choice
from nox_client.wording import coach
from nox_protocol.game.move import Move
from nox_protocol.wire.archive import Candidate, Mistake
from nox_protocol.wire.events import View
from nox_protocol.wire.limits import ABOUT_EQUAL


class Comparison(NamedTuple):
    view: View
    candidates: tuple[Candidate, ...]
    """Best first."""
    other: Candidate
    """The one that the coach argues against."""
    only_costs: bool = False
    """The chances are known only as differences from the best, which stands at 0."""

    @property
    def options(self) -> tuple[Words, ...]:
        """For beside the cards. A puzzle has its explanation there instead."""
        shown = () if self.only_costs else self.candidates
        return tuple(coach.of_candidate(self.view, each) for each in shown)

    @property
    def feared(self) -> Move | None:
        """The reply to the other move, if that is the reason against it."""
        best, other = self.candidates[0], self.other
        found = coach.main_reason(self.view.position(), best.move, other.move)
        return found.reply if found and best.chance - other.chance >= ABOUT_EQUAL else None

    def sheet(self) -> Sheet:
        view, best, other = self.view, self.candidates[0], self.other
        rows = [
            Row((Percent(abs(each.chance), 1), Capitalised(coach.name_of(view, each.move))))
            for each in dict.fromkeys((*self.candidates, other))
        ]
        rows += [choice(_("Show the reply to fear"), "threat")] if self.feared else []
        why = coach.explain(view, best.move, other.move, best.chance - other.chance)
        title = _("Cost in chance of winning") if self.only_costs else _("Chance of winning")
        return Sheet(title, rows, (Column(right=True), Column()), notes=[why])


def comparison_of(place: object) -> Comparison | None:
    """None unless the coach's advice is on show."""
    match place:
        case Table(hint=hint, view=view) if hint and hint.turn == view.turn:
            found = coach.leading(view, hint.moves)
            return Comparison(view, found, found[1]) if found[1:] else None
        case Replay(mistake=Mistake() as mistake) if mistake.turn in place.revealed:
            return _of_mistake(place, mistake)
        case SecondTry(revealed=True):
            return _of_mistake(place.replay, place.mistake)
        case Puzzles(revealed=True, view=view, costs=costs, rival=rival):
            found = coach.leading(view, (Candidate(move, -cost) for move, cost in costs.items()))
            return Comparison(view, found, Candidate(rival, -costs[rival]), only_costs=True)
    return None


def _of_mistake(replay: Replay, mistake: Mistake) -> Comparison:
    view, best = replay.view_at(mistake), Candidate(mistake.better, mistake.better_chance)
    made = Candidate(replay.made_instead(mistake).plain(), mistake.chance)
    return Comparison(view, coach.leading(view, (best, *mistake.moves)), made)
