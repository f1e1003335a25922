"""All that must survive a restart about one table, as an immutable value.

waiting --start--> playing --a total reaches the target--> over
"""

from msgspec import Struct

from nox_protocol.game.game import Game, Setup
from nox_protocol.game.scoring import VARIANTS, VariantName
from nox_protocol.wire.message import Level, Phase, SeatCount


class Options(Struct, frozen=True, gc=False):
    variant: VariantName
    capacity: SeatCount

    @property
    def target(self) -> int:
        return VARIANTS[self.variant].target


class Seat(Struct, frozen=True, gc=False):
    name: str
    player: int | None = None
    bot: Level | None = None
    left: bool = False
    """Its person walked away from the game. The seat is still theirs to come back to."""


class Header(Struct, frozen=True, gc=False):
    """Everything but the moves."""

    code: str
    options: Options
    seats: tuple[Seat, ...]
    secret: bytes
    started: bool = False

    def setup(self) -> Setup:
        return Setup(len(self.seats), self.options.variant, self.options.target, self.secret)

    def seat_of(self, player: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.player == player:
                return number
        return None

    def members(self) -> set[int]:
        """The people who count as being at this table, connected or not."""
        return {seat.player for seat in self.seats if seat.player is not None and not seat.left}


class TableState(Struct, frozen=True, gc=False):
    id: int
    header: Header
    moves: bytes = b""
    game: Game | None = None
    """The fold of `moves` over the header's set-up, once the game has started."""

    @property
    def phase(self) -> Phase:
        if self.game is None:
            return "waiting"
        return "over" if self.game.winners else "playing"
