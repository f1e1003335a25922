"""One puzzle after another: each takes one move, and then shows it beside the best."""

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
    why_no_move = _("A puzzle takes one move. Go on to the next.")

    def __init__(self, profile: Profile, language: Language) -> None:
        self._profile, self._solver = profile, language.plain(_("Solver"))
        self._book = _book()
        self.set_next()

    def set_next(self) -> None:
        progress, self._day = Progress.of(self._profile), today()
        self._opened, own = int(time.time()), Missed.of(self._profile).puzzles
        puzzle, self._source = progress.choose(self._book, own, self._day)
        self._puzzle, self.view = puzzle, view_of(puzzle, self._solver)
        self.title = _(
            "{title}, rated {rating}", title=wording.TITLES[self._source], rating=puzzle.rating
        )
        self.text = wording.question(self.view, puzzle.round)
        self.setting = wording.setting(self.view, puzzle.round)
        """The part of the question that the table does not show."""
        streak = progress.streak.length(self._opened, self._profile.offset(self._opened))
        self.standing = wording.standing(progress.rating, 0, streak)
        self.judgement, self.takes_move = None, True
        self.compared: tuple[tuple[Move, str], ...] = ()

    def play(self, move: Move) -> None:
        puzzle, before, day = self._puzzle, Progress.of(self._profile), self._day
        solved, source, opened = puzzle.is_solved_by(move), self._source, self._opened
        zone = self._profile.offset(now := int(time.time()))

        def tried(was: Progress) -> Progress:
            run = was.streak.solved(opened, now, zone) if solved else was.run
            return replace(was.after(puzzle, source, day, solved=solved), run=run)

        after = self._profile.change(Progress, tried)
        best, other = (move, puzzle.runner_up) if solved else (puzzle.best, move)
        # Only the runner-up has been measured.
        gap = puzzle.gap if other == puzzle.runner_up else None
        self.text, self.takes_move = explain(self.view, best, other, gap), False
        self.standing = wording.standing(
            after.rating, after.rating - before.rating, after.streak.length(now, zone)
        )
        self.judgement = Judgement(solved, wording.verdict(self.view, best, solved=solved))
        self.compared = ((best, "best"),) if solved else ((move, "made"), (best, "best"))


def view_of(puzzle: Puzzle, solver: str = "Solver") -> View:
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
