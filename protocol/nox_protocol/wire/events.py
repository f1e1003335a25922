"""The messages that a server sends."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from nox_protocol.game.cards import HAND_SIZE, Card
from nox_protocol.game.kitty import Kitty, Stacks
from nox_protocol.game.move import MAX_SEATS, Played, SeatNumber
from nox_protocol.game.position import Position
from nox_protocol.game.scoring import Points, VariantName
from nox_protocol.wire.message import Count, Message, Phase, SeatCount, Secret, TableId

Away = Literal["dropped", "left"]


class Event(Message, frozen=True):
    """Declaring a subclass is all it takes to have it decoded and validated."""


class Welcome(Event, frozen=True, tag="welcome"):
    protocol: int
    name: str
    token: Secret
    table: TableId | None = None
    """Where the player has a seat. If it is set, a view follows."""
    code: Secret | None = None
    """The seat code. It comes only with a new name, because the server keeps just its hash."""
    seal: Secret | None = None
    """With this the client can later check that it has found the same server."""


class Listing(Struct, frozen=True, gc=False):
    table: TableId
    variant: VariantName
    phase: Phase
    seats: SeatCount
    players: Annotated[tuple[str, ...], Meta(max_length=MAX_SEATS)]
    idle: bool = False
    """None of its people is connected."""


class Tables(Event, frozen=True, tag="tables"):
    tables: tuple[Listing, ...]
    next: TableId | None = None
    """Set if there is another page."""


class TableChanged(Event, frozen=True, tag="table_changed"):
    table: TableId
    listing: Listing | None = None
    """Nil if the table is gone."""


class SeatView(Struct, frozen=True, gc=False):
    name: str
    bot: str | None = None
    connected: bool = True
    cards: Count = 0
    kitty: Stacks = ()
    score: Count = 0
    away: Away | None = None
    stand_in: bool = False
    """A bot is playing for this person until they return."""


class Ending(Struct, frozen=True, gc=False):
    """How the latest finished round ended."""

    turn: Count
    kitties: tuple[Stacks, ...]


class View(Event, frozen=True, tag="view"):
    """All that its receiver may know about a table. It replaces the view before it."""

    table: TableId
    variant: VariantName
    phase: Phase
    turn: Count
    deck: Count
    seats: Annotated[tuple[SeatView, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    capacity: SeatCount = MAX_SEATS
    target: Count = 0
    you: SeatNumber | None = None
    hand: Annotated[tuple[Card, ...], Meta(max_length=HAND_SIZE)] = ()
    active: SeatNumber | None = None
    opener: SeatNumber = 0
    host: SeatNumber | None = None
    last: Played | None = None
    rounds: tuple[Points, ...] = ()
    ending: Ending | None = None
    winners: tuple[SeatNumber, ...] = ()

    def position(self) -> Position:
        """The game in the terms of the rules. A spectator gets seat 0 and no hand."""
        return Position(
            you=self.you or 0,
            hand=self.hand,
            kitties=tuple(Kitty.of(seat.kitty) for seat in self.seats),
            cards=tuple(seat.cards for seat in self.seats),
            deck=self.deck,
            active=self.active or 0,
            opener=self.opener,
            totals=tuple(seat.score for seat in self.seats),
            variant=self.variant,
            target=self.target,
        )


class Chat(Event, frozen=True, tag="chat"):
    name: str
    text: str


class Left(Event, frozen=True, tag="left"):
    pass


class Error(Event, frozen=True, tag="error"):
    code: str
    """A string, not a `Code`: a newer server may know more of them."""
    message: str
