"""Everything from the outside world that the lobby and its tables use."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from nox_protocol.wire.people import Invitation
from nox_server.bots.runner import BotRunner
from nox_server.clock import Clock
from nox_server.settings import Settings
from nox_server.storage.archive import Archive
from nox_server.storage.store import Store


class Services(Struct, frozen=True):
    settings: Settings
    clock: Clock
    store: Store
    archive: Archive
    bots: BotRunner
    entropy: Random
    """The source of seeds and secrets. A real server passes `secrets.SystemRandom`."""
    fingerprint: str = ""
    """The SHA-256 of the game port's certificate."""
    invitation: Callable[[], Invitation] = lambda: Invitation("nox-client")
