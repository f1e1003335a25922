"""The states that a `Client` can be in, and the changes that it tells its interface of."""

from enum import Enum, auto
from typing import NamedTuple

from nox_client.backends.backend import Lesson, Notice
from nox_client.replay.replay import Replay
from nox_client.session.listings import Listings
from nox_client.session.shuffle_check import Verdict
from nox_client.session.table import Table
from nox_client.wording.narration import Phrase
from nox_protocol.wire.events import Chat, View
from nox_protocol.wire.people import Crowd, Invitation
from nox_protocol.wire.tournaments import Tournament


class LinkState(Enum):
    CONNECTING = auto()
    ONLINE = auto()
    RETRYING = auto()
    CATCHING_UP = auto()
    """Connected again, but what is on the screen is not current yet."""


class Choosing(NamedTuple):
    """A place: the person has yet to say where to play."""

    problem: str | None
    """What was wrong with their last choice."""


Place = Choosing | Listings | Table | Replay | None
"""Listings are the lobby. None is on the way to another place."""


class LinkChanged(NamedTuple):
    before: LinkState


class Arrived(NamedTuple):
    place: Choosing | Listings | Replay


class TableUpdated(NamedTuple):
    table: Table
    before: View | None
    news: list[Phrase]
    returned: bool


class Listed(NamedTuple):
    opened: str | None
    """The code of a table that has just opened."""


class TournamentChanged(NamedTuple):
    before: Tournament | None


class NoSeat(NamedTuple):
    """A table could not be joined, but it can be watched."""

    table: str
    reason: str


class LogFilled(NamedTuple):
    """The table's log has gained moves that were missed."""


class Recalled(NamedTuple):
    missed: list[Chat]


Change = (
    LinkChanged
    | Arrived
    | TableUpdated
    | LogFilled
    | Listed
    | Crowd
    | Invitation
    | TournamentChanged
    | NoSeat
    | Recalled
    | Chat
    | Verdict
    | Notice
    | Lesson
)
