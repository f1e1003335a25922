"""What a `Client` tells its face of. The face reads the rest from the client itself."""

from enum import Enum, auto
from typing import NamedTuple

from nox_client.backends.backend import Notice
from nox_client.language import Words
from nox_client.session.shuffle_check import Verdict
from nox_protocol.game.strength import Strength
from nox_protocol.wire.archive import Luck, Standing
from nox_protocol.wire.events import Chat, Hint, View
from nox_protocol.wire.people import Crowd, Invitation
from nox_protocol.wire.tournaments import Tournament


class LinkState(Enum):
    CONNECTING = auto()
    ONLINE = auto()
    RETRYING = auto()
    CATCHING_UP = auto()
    """Connected again, but what is on the screen is not current yet."""


class LinkChanged(NamedTuple):
    before: LinkState


class Arrived(NamedTuple):
    """The person is at another place. A table says so with `TableUpdated`."""


class Stepped(NamedTuple):
    """A replay or an exercise has moved on."""


class Refreshed(NamedTuple):
    """Something that is shown has changed, and is no news."""


class TableUpdated(NamedTuple):
    before: View | None
    news: list[Words]
    returned: bool


class TableOpened(NamedTuple):
    code: str


class TableSeen(NamedTuple):
    """One of the tables that a screen for the room shows side by side."""

    view: View


class TournamentChanged(NamedTuple):
    before: Tournament | None


class GameFile(NamedTuple):
    """For a face that `downloads`."""

    name: str
    text: str


class Suggested(NamedTuple):
    strength: Strength


class Recalled(NamedTuple):
    missed: list[Chat]


News = (
    LinkChanged
    | Arrived
    | Stepped
    | Refreshed
    | TableUpdated
    | TableOpened
    | TableSeen
    | TournamentChanged
    | Recalled
    | GameFile
    | Crowd
    | Invitation
    | Chat
    | Hint
    | Luck
    | Verdict
    | Standing
    | Suggested
    | Notice
)
