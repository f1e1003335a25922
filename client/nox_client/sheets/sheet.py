"""A list, with its notes, form and figure. Each face has one way to show any of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from nox_client.language import Words
from nox_protocol.game.record import Record
from nox_protocol.wire.archive import Review
from nox_protocol.wire.people import Invitation


class Action(NamedTuple):
    """A command by its name, with what would be typed after it."""

    command: str
    argument: str = ""
    agreed: bool = False
    """The person has said yes to its warning."""


class Column(NamedTuple):
    title: Words = ""
    """Only for cells that do not say what they are."""
    rank: int = 0
    """A narrow screen leaves out the highest first, and never one of rank 0."""
    right: bool = False
    spoken: bool = True
    """False if it only repeats the row's action, which plain mode reads out anyway."""


class Row(NamedTuple):
    cells: tuple[Words, ...]
    """If there are fewer than columns, the last one spans the rest."""
    action: Action | None = None
    id: str = ""
    """For a row whose action changes. A cursor stays on it."""
    tone: Literal["text", "muted", "accent"] = "text"
    share: float | None = None
    """The length of a bar beside it, from 0 to 1."""
    more: tuple[Words, ...] = ()
    """Read out with it. A screen shows them once its action is taken."""


def choice(label: Words, command: str, argument: str = "") -> Row:
    return Row((label,), Action(command, argument))


class Field(NamedTuple):
    name: str
    label: Words
    value: Any
    values: Sequence[Any]
    """What it can be stepped through. Empty if it can only be read."""
    wording: Callable[[Any], Words]


class Form(ABC):
    comes_first = False
    """Its fields stand above the sheet's rows."""
    intro: Sequence[Words] = ()

    @abstractmethod
    def fields(self) -> Iterable[Field]: ...

    @abstractmethod
    def change(self, name: str, value: Any) -> None: ...

    @abstractmethod
    def read(self, typed: str) -> None:
        """Make the changes that a line names. Raises ClientError, which says how."""


class Trend(NamedTuple):
    """A figure: one value over time."""

    title: Words
    values: tuple[int, ...]
    low: int
    high: int
    wording: Callable[[int], Words] = int
    dates: tuple[Words, ...] = ()
    """Of each value, if they are known."""


class Chances(NamedTuple):
    """A figure: each player's chance of winning, move by move."""

    record: Record
    round_ends: tuple[int, ...]
    review: Review | None

    @property
    def seats(self) -> Sequence[int]:
        """Those that are charted. In a duel one is the other upside down."""
        duel = len(self.record.players) == 2
        return [self.review.seat] if self.review and duel else range(len(self.record.players))


class Journal(NamedTuple):
    """A figure: lines of which the latest matter most."""

    lines: tuple[Words, ...]
    empty: Words
    recent: int
    """How many are read out."""


class Podium(NamedTuple):
    """A figure: the first three, each with their place."""

    places: tuple[tuple[int, str], ...]


class Sheet(NamedTuple):
    title: Words
    rows: Sequence[Row] = ()
    columns: Sequence[Column] = (Column(),)
    empty: Words = ""
    """Shown if there are no rows."""
    notes: Sequence[Words] = ()
    intro: Sequence[Words] = ()
    """Read before the rows, as the notes are after them."""
    form: Form | None = None
    figure: Trend | Chances | Journal | Podium | Invitation | None = None
    page: Literal["list", "review", "results"] | None = None
    """The kind of place that it is, if it is more than a glance."""


LiveSheet = Callable[[], Sheet]
"""Makes a sheet anew whenever the client changes, so that it stays current."""
