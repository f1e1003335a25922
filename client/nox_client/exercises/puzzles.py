"""One puzzle after another: each takes tries until it is solved or its answer is asked for."""

import time
from datetime import UTC, date, datetime
from functools import cache

from msgspec.structs import replace

from nox_client.exercises.exercise import Exercise, Judgement
from nox_client.language import Language, _
from nox_client.profile.profile import Profile
from nox_client.puzzles.book import Book
from nox_client.puzzles.missed import Missed
from nox_client.puzzles.progress import Progress
from nox_client.puzzles.puzzle import Puzzle
from nox_client.puzzles.themes import Theme
from nox_client.wording import puzzles as wording
from nox_client.wording.coach import explain
from nox_protocol.game.move import Move
from nox_protocol.wire.events import SeatView, View

_OTHERS = ("Ada", "Ben", "Cleo", "Dan", "Eve")


def today() -> date:
    """In UTC, so that the day's puzzle is the same for everyone."""
    return datetime.now(UTC).date()


# All the guests of the web door share one.
_book = cache(Book.read)


class Puzzles(Exercise):
    why_no_move = _("This puzzle is over. Go on to the next.")
    costs: dict[Move, int]
    """Once the answer is on show, the moves that were measured, the best first."""
    rival: Move
    """Of those, the one to hold against the best."""

    def __init__(self, profile: Profile, language: Language, theme: Theme | None = None) -> None:
        self._profile, self._solver = profile, language.plain(_("Solver"))
        self._book, self.theme = _book(), theme
        self.set_next()

    def set_next(self) -> None:
        progress, self._day = Progress.of(self._profile), today()
        self._opened, own = int(time.time()), Missed.of(self._profile).puzzles
        puzzle, self._source = progress.choose(self._book, own, self._day, self.theme)
        self._puzzle, self.view = puzzle, view_of(puzzle, self._solver)
        title = wording.THEMES[self.theme][0] if self.theme else wording.TITLES[self._source]
        self.title = _("{title}, rated {rating}", title=title, rating=puzzle.rating)
        self.text = wording.question(self.view, puzzle.round)
        self.setting = wording.setting(self.view, puzzle.round)
        """The part of the question that the table does not show."""
        streak = progress.streak.length(self._opened, self._profile.offset(self._opened))
        self.standing = wording.standing(progress.rating, 0, streak)
        self.judgement, self.takes_move, self.revealed, self.compared = None, True, False, ()

    def play(self, move: Move) -> None:
        puzzle = self._puzzle
        solved = puzzle.is_solved_by(move)
        self._count(solved=solved)
        if solved:
            self.compared = ()
            self._show(move, puzzle.runner_up)
            self.judgement = Judgement(True, wording.right(self.view, move))
        else:
            self.compared = ((move, "made"),)
            self.judgement = Judgement(False, wording.wrong(puzzle.cost_of(move)))

    def reveal(self) -> None:
        if not self.revealed:
            puzzle = self._puzzle
            self._count(solved=False)
            self._show(puzzle.best, self.compared[0][0] if self.compared else puzzle.runner_up)
            self.judgement = Judgement(False, wording.answer(self.view, puzzle.best))

    def _show(self, best: Move, other: Move) -> None:
        self.text = explain(self.view, best, other, self._puzzle.cost_of(other))
        self.takes_move, self.revealed = False, True
        self.costs = self._puzzle.measured_moves()
        self.rival = other if other in self.costs else self._puzzle.runner_up
        self.compared += ((best, "best"),)

    def _count(self, *, solved: bool) -> None:
        """Only the first try counts."""
        if self.judgement is not None:
            return
        puzzle, before, day = self._puzzle, Progress.of(self._profile), self._day
        source, opened = self._source, self._opened
        zone = self._profile.offset(now := int(time.time()))

        def tried(was: Progress) -> Progress:
            run = was.streak.solved(opened, now, zone) if solved else was.run
            return replace(was.after(puzzle, source, day, solved=solved), run=run)

        after = self._profile.change(Progress, tried)
        self.standing = wording.standing(
            after.rating, after.rating - before.rating, after.streak.length(now, zone)
        )


def view_of(puzzle: Puzzle, solver: str) -> View:
    rows = zip((solver, *_OTHERS), puzzle.cards, puzzle.kitties, puzzle.totals, strict=False)
    return View(
        table="",
        variant=puzzle.variant,
        phase="playing",
        you=0,
        hand=puzzle.hand,
        turn=0,
        active=0,
        deck=puzzle.position.deck,
        seats=tuple(SeatView(name, None, True, n, k, total) for name, n, k, total in rows),
        last=None,
        rounds=(),
        winners=(),
        target=puzzle.target,
        opener=puzzle.opener,
    )
