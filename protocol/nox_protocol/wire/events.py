"""The messages that a server sends."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from nox_protocol.game.cards import HAND_SIZE, Card
from nox_protocol.game.kitty import Kitty, Stacks
from nox_protocol.game.move import MAX_SEATS, Move, Played, SeatNumber
from nox_protocol.game.position import Position
from nox_protocol.game.record import Digest, Predecessors, StandIns
from nox_protocol.game.scoring import VARIANTS, Points, VariantName
from nox_protocol.game.strength import Strength
from nox_protocol.wire.archive import Candidates
from nox_protocol.wire.message import (
    Chance,
    Count,
    Event,
    Phase,
    SeatCount,
    Seconds,
    Secret,
    Share,
    Speed,
    TableId,
    Topic,
)

Away = Literal["dropped", "left"]


class Welcome(Event, frozen=True, tag="welcome"):
    protocol: int
    name: str
    token: Secret
    table: TableId | None = None
    """Where the player has a seat. If it is set, a view follows."""
    code: Secret | None = None
    """The seat code. It comes only with a new token."""
    seal: Secret | None = None
    """With this the client can later check that it has found the same server."""
    sent_away: "Error | None" = None
    """Why the player is no longer at their table, if they may not have heard."""


class SeatCode(Event, frozen=True, tag="seat_code"):
    code: Secret


class Renamed(Event, frozen=True, tag="renamed"):
    name: str


class Proof(Event, frozen=True, tag="proof"):
    share: Share
    confirmation: Digest


class Listing(Struct, frozen=True, gc=False):
    table: TableId
    variant: VariantName
    phase: Phase
    seats: SeatCount
    players: Annotated[tuple[str, ...], Meta(max_length=MAX_SEATS)]
    idle: bool = False
    """It is paused, or none of its people is connected."""
    reserved: Count = 0


class Tables(Event, frozen=True, tag="tables"):
    tables: tuple[Listing, ...]
    next: TableId | None = None
    """Set if there is another page."""
    barred: tuple[TableId, ...] = ()
    """The tables on this page whose host has removed the reader."""


class TableChanged(Event, frozen=True, tag="table_changed"):
    table: TableId
    listing: Listing | None = None
    """Nil if the table is gone."""
    barred: bool = False
    """True if the reader is now among those removed from it. False takes nothing back."""
    readmitted: bool = False
    """True if the reader's removal has just been lifted."""


class SeatView(Struct, frozen=True, gc=False, omit_defaults=True):
    name: str
    bot: str | None
    connected: bool
    cards: Count
    kitty: Stacks
    score: Count
    away: Away | None = None
    stand_in: bool = False
    """A bot is playing for this person until they return."""
    again: bool = False
    """This person has gone on to a rematch."""
    stand_in_seconds: Seconds | None = None
    """Until a bot stands in for this dropped person, when the view was sent."""
    removed: bool = False
    reserve_left: Count | None = None
    earlier: Predecessors = ()
    credited: tuple[str, ...] | None = None
    """At the end, who may gain from this seat's result, unless that is just `name`."""
    strength: Strength | None = None
    """Of a bot, whose `bot` is the nearest level."""
    program: bool = False
    """It was taken by somebody's own program, which makes the game unrated."""


class Applicant(Struct, frozen=True, gc=False):
    """A spectator who is asking for a seat."""

    name: str
    seat: SeatNumber


class Ending(Struct, frozen=True, gc=False):
    """How the latest finished round ended."""

    turn: Count
    kitties: tuple[Stacks, ...]


class View(Event, frozen=True, tag="view", kw_only=True, omit_defaults=True):
    """All that its receiver may know about a table. It replaces the view before it.

    A field at its default is not sent, so the fields that every client needs have none.
    """

    table: TableId
    variant: VariantName
    phase: Phase
    you: SeatNumber | None
    hand: Annotated[tuple[Card, ...], Meta(max_length=HAND_SIZE)]
    turn: Count
    active: SeatNumber | None
    deck: Count
    seats: Annotated[tuple[SeatView, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    last: Played | None
    rounds: tuple[Points, ...]
    winners: tuple[SeatNumber, ...]

    last_by_stand_in: bool = False
    game: Count | None = None
    capacity: SeatCount | None = None
    target: Count | None = None
    host: SeatNumber | None = None
    opener: SeatNumber = 0
    ending: Ending | None = None
    commitment: Digest | None = None
    private: bool = False
    hints: bool = False
    timer: Count = 0
    seconds_left: Seconds | None = None
    reserve: Count = 0
    clock_in: Seconds | None = None
    """Until the clock can be called on whoever holds the table up."""
    called: SeatNumber | None = None
    """The seat on which it has been called."""
    paused: bool = False
    adjourned: bool = False
    """It is paused because nobody was at it for a long time."""
    tournament: TableId | None = None
    practice: bool = False
    """One person against bots, with hints: they can take a move back, or abandon it."""
    altered: bool = False
    """A move was taken back, or it was played on from another game."""
    speed: Speed = "normal"
    watchers: tuple[str, ...] = ()
    more_watchers: Count = 0
    removed: tuple[str, ...] = ()
    """The latest of those whom a host has removed."""
    more_removed: Count = 0
    applicant: Applicant | None = None
    reserved: Count = 0
    """Seats that a rematch is keeping for the last game's players."""
    reserved_offline: Count = 0
    """How many of those players are not connected. A bot can take their seats."""
    pause_from: Count = 0
    """The first turn in which the host may pause, after the clock was called."""
    you_left: bool = False
    """The reader is watching a game in which they have left their seat."""
    you_were_declined: bool = False
    """The host has refused the reader every seat that could be taken."""
    tournament_goes_on: bool = False
    """The game is over and its tournament is not."""
    tournament_ended: bool = False
    """Its tournament has ended while the game goes on."""
    rematch_to_watch: bool = False
    """A rematch is open to this table's spectators."""
    rematch_closed: bool = False
    """The rematch has started, or has no seat left."""
    wins: dict[str, Count] | None = None
    """The evening's tally, once there has been a rematch."""

    @property
    def target_points(self) -> int:
        return self.target or VARIANTS[self.variant].target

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
            target=self.target_points,
        )


class Hint(Event, frozen=True, tag="hint", omit_defaults=True):
    turn: Count
    move: Move
    chance: Chance | None = None
    """Of winning after `move`."""
    other: Move | None = None
    """The best of the moves that really differ from it."""
    other_chance: Chance | None = None
    moves: Candidates = ()
    """Those two, and the next that differs from both."""


class Moves(Event, frozen=True, tag="moves"):
    moves: tuple[tuple[Card, SeatNumber, Card | None], ...]
    stand_ins: StandIns = ()


class Chat(Event, frozen=True, tag="chat", omit_defaults=True):
    name: str
    text: str
    lobby: bool = False
    person: Count | None = None
    """It stays the same under a new name, and is never given to anybody else."""
    tournament: TableId | None = None


class ChatChanged(Event, frozen=True, tag="chat_changed"):
    """The operator has hidden, restored or renamed a speaker, so `recall` answers otherwise."""


class RecentChat(Event, frozen=True, tag="recent_chat"):
    lines: tuple[Chat, ...]
    lobby: bool = False
    tournament: TableId | None = None


class Memory(Event, frozen=True, tag="memory"):
    person: Count
    """It stays the same under a new name."""
    texts: dict[Topic, str]


class Left(Event, frozen=True, tag="left"):
    pass


class Done(Event, frozen=True, tag="done"):
    """Answers a request that has an `id` and no answer of its own."""


class Error(Event, frozen=True, tag="error", omit_defaults=True):
    code: str
    """A string, not a `Code`: a newer server may know more of them."""
    message: str
    reason: str | None = None
    """The name of a `Reason`, in lower case."""
    details: dict[str, str | int] | None = None
    """The values in its sentence."""
