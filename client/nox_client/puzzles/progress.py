"""The person's rating and streak, and which puzzle they get next."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated, Literal, Self

from msgspec import Meta, field
from msgspec.structs import replace

from nox_client.language import _
from nox_client.profile import files
from nox_client.profile.profile import Profile
from nox_client.puzzles.book import Book
from nox_client.puzzles.puzzle import Puzzle
from nox_client.puzzles.streak import DAY, Streak
from nox_client.puzzles.themes import Theme, kind_of
from nox_protocol.wire.archive import Rating
from nox_protocol.wire.message import Count

Source = Literal["day", "own", "book"]
_REMEMBERED = 5000
# Aiming a little low, so that about two in three are solved.
_COMFORT = 100
# In rating points: how far to look for a puzzle that the latest answers would not solve again.
_FOR_VARIETY = 800


class Progress(files.Personal, frozen=True):
    FOLDER = "puzzles"
    TITLE = _("Your puzzle progress")
    TOPIC = "puzzles"

    rating: Rating = 1000
    tries: Annotated[int, Meta(ge=0)] = 0
    solved: int = 0
    seen: tuple[str, ...] = ()
    """The puzzles' keys, oldest first."""
    daily: date | None = None
    """The latest day whose puzzle was tried."""
    run: Streak | None = None
    solved_on: date | None = None
    days: int = 0
    """The streak up to `solved_on`, as release 0.2.0 counted it in UTC. `run` takes over."""
    themes: dict[str, tuple[Count, Count]] = field(default_factory=dict)
    """Of the rated puzzles, how many were solved and how many tried."""

    @staticmethod
    def of(profile: Profile) -> "Progress":
        return profile.own(Progress)

    @property
    def streak(self) -> Streak:
        if self.run or not self.solved_on:
            return self.run or Streak()
        # It was some time on that day, in some zone.
        began = (self.solved_on - date(1970, 1, 1)).days * DAY
        return Streak(self.days, began, began + 3 * DAY)

    def merged(self, other: Self) -> Self:
        # The rating that has had more puzzles to settle.
        more, fewer = (other, self) if other.tries > self.tries else (self, other)
        is_new = not set(fewer.seen) <= set(more.seen)
        return replace(
            more,
            tries=more.tries + is_new * fewer.tries,
            solved=more.solved + is_new * fewer.solved,
            seen=tuple(dict.fromkeys((*fewer.seen, *more.seen))),
            daily=max(filter(None, (self.daily, other.daily)), default=None),
            run=self.streak.merged(other.streak),
            themes=more._themes_with(fewer.themes if is_new else {}),
        )

    def shorter(self) -> Self:
        return replace(self, seen=self.seen[100:])

    def choose(
        self, book: Book, own: Sequence[Puzzle], today: date, theme: Theme | None = None
    ) -> tuple[Puzzle, Source]:
        if not theme and self.daily != today:
            return book.of_the_day(today), "day"
        ages = {key: age for age, key in enumerate(self.seen)}
        if not theme and self.tries % 2 and (missed := [p for p in own if p.key not in ages]):
            return missed[-1], "own"
        by_key = {puzzle.key: puzzle for puzzle in book.puzzles}
        latest = [by_key[key] for key in self.seen if key in by_key][-2:]
        kinds = {kind_of(puzzle.best) for puzzle in latest}
        was_greedy = not latest or latest[-1].greedy

        def misfit(key: str) -> tuple[int, int]:
            puzzle = by_key[key]
            alike = (kind_of(puzzle.best) in kinds) + (was_greedy and puzzle.greedy)
            distance = abs(puzzle.rating - self.rating + _COMFORT)
            return ages.get(key, -1), distance + alike * _FOR_VARIETY

        ranked = (by_key[key] for key in sorted(by_key, key=misfit))
        return next(p for p in ranked if not theme or p.theme == theme), "book"

    def after(self, puzzle: Puzzle, source: Source, today: date, *, solved: bool) -> "Progress":
        # The person may know the answer to a repeat, or have read it in a review.
        rated = source != "own" and puzzle.key not in self.seen
        expected = 1 / (1 + 10 ** ((puzzle.rating - self.rating) / 400))
        # Large steps at first, so that it finds their level within a dozen puzzles.
        step = max(120 - 6 * self.tries, 32)
        earlier = [key for key in self.seen[-_REMEMBERED:] if key != puzzle.key]
        return replace(
            self,
            rating=self.rating + rated * round(step * (solved - expected)),
            tries=self.tries + 1,
            solved=self.solved + solved,
            seen=(*earlier, puzzle.key),
            daily=today if source == "day" else self.daily,
            themes=self._themes_with({puzzle.theme: (int(solved), 1)} if rated else {}),
        )

    def record(self, theme: str) -> tuple[int, int]:
        return self.themes.get(theme, (0, 0))

    def _themes_with(self, more: dict[str, tuple[int, int]]) -> dict[str, tuple[int, int]]:
        return self.themes | {
            theme: (self.record(theme)[0] + solved, self.record(theme)[1] + tried)
            for theme, (solved, tried) in more.items()
        }
