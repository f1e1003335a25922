"""All that must survive a restart about one table, as an immutable value.

waiting --start--> playing --a total reaches the target--> over --rematch--> a new table
"""

from collections.abc import Mapping
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from nox_protocol.game.game import Game, Setup
from nox_protocol.game.move import stand_in_moves, unpack_moves
from nox_protocol.game.record import MOST_STAND_INS, Participant, Predecessor, Record
from nox_protocol.game.scoring import VARIANTS, VariantName
from nox_protocol.game.shuffle import commitment_to, seed_of
from nox_protocol.game.strength import KINDS, Kind, nearest_level
from nox_protocol.wire.message import Phase, SeatCount, Speed
from nox_server.state.player import Player

CLOCKS_BEFORE_A_STAND_IN = 2


class Options(Struct, frozen=True, gc=False, omit_defaults=True):
    variant: VariantName
    capacity: SeatCount
    target: int | None = None
    """None for the variant's own."""
    timer: int = 0
    private: bool = False
    hints: bool | None = None
    """None for on if one person begins the game, and off if more do."""
    reserve: int = 0
    speed: Speed = "normal"

    @property
    def target_points(self) -> int:
        return self.target or VARIANTS[self.variant].target


class Holder(Struct, frozen=True, gc=False, omit_defaults=True):
    """A person or a bot who had a seat until `until` moves had been made."""

    name: str
    until: int
    player: int | None = None
    bot: Kind | None = None
    program: bool = False


class Seat(Struct, frozen=True, gc=False, omit_defaults=True):
    name: str
    player: int | None = None
    bot: Kind | None = None
    program: bool = False
    left: bool = False
    """Its person walked away from the game. The seat is still theirs to come back to."""
    contribution: str | None = None
    earlier: tuple[Holder, ...] = ()
    """Those from whom latecomers took it."""
    again: bool = False
    """Its person has gone on to the rematch."""
    clocks: int = 0
    """How many clock calls have run out on its person since they last did anything."""
    passed_over: int = 0
    """How often its person has lost the hosting to the clock."""
    overtime: float = 0
    """Seconds of the reserve that are used up."""

    @property
    def idle(self) -> bool:
        return self.clocks >= CLOCKS_BEFORE_A_STAND_IN

    def holders(self, turn: int) -> tuple[Holder, ...]:
        """All who have had it in a game of `turn` moves, in order."""
        return (*self.earlier, Holder(self.name, turn, self.player, self.bot, self.program))

    def predecessors(self) -> tuple[Predecessor, ...]:
        return tuple(
            Predecessor(each.name, each.until, nearest_level(each.bot) if each.bot else None)
            for each in self.earlier
        )

    def participant(self) -> Participant:
        # Only people add to a shuffle, so a bot that plays on for one is recorded as them.
        if self.contribution or self.bot is None:
            return Participant(self.name, None, self.contribution, self.predecessors())
        between = self.bot if isinstance(self.bot, int) and self.bot in KINDS else None
        return Participant(self.name, nearest_level(self.bot), None, self.predecessors(), between)


_Named = TypeVar("_Named", Holder, Seat)


class Ousting(Struct, frozen=True, gc=False):
    """A host who was not in the lead removed a player from a running game."""

    host: int
    player: int
    seat: int
    ahead: bool
    """That seat was ahead of the host's."""


class Application(Struct, frozen=True, gc=False):
    """A spectator has asked for a seat, and has not heard the outcome."""

    player: Player
    seat: int


class Holdup(Struct, frozen=True, gc=False):
    """What a table is waiting for, and from whom."""

    kind: Literal["start", "move", "pause"]
    player: int
    turn: int


class Series(Struct, frozen=True, gc=False):
    """What a rematch inherits."""

    first: int
    """The chat room of the game before, which is the id of the first game that used it."""
    previous: int
    invited: tuple[int, ...]
    wins: dict[str, int]
    access_changed: bool = False
    """One of this game and the one before is private, and the other is not."""
    people: dict[str, int] = {}
    """Whose the names in `wins` are."""


class Header(Struct, frozen=True, gc=False, omit_defaults=True):
    """A table's options, seats and flags: all of its state but the moves."""

    code: str
    options: Options
    seats: tuple[Seat, ...]
    secret: bytes
    started: bool = False
    paused: bool = False
    adjourned: bool = False
    """Nobody was at the table for a long time. It is then paused too."""
    called: Holdup | None = None
    """What the clock was last called on."""
    forfeited: int | None = None
    """The turn whose clock has run out."""
    removed: tuple[Player, ...] = ()
    """Those whom a host has removed from this table, or from a game before it."""
    removed_in_private: tuple[int, ...] = ()
    """A public table does not name them."""
    oustings: tuple[Ousting, ...] = ()
    applications: tuple[Application, ...] = ()
    """In the order in which they came."""
    refused: tuple[tuple[int, int], ...] = ()
    """Each player and seat to which a host has said no."""
    series: Series | None = None
    tournament: str | None = None
    practice: bool = False
    """It is an unrated game of one person, who may take moves back or abandon it."""
    altered: bool = False
    """It began with the moves of another game."""

    @property
    def hints(self) -> bool:
        if self.options.hints is not None:
            return self.options.hints
        people = sum((seat.earlier or (seat,))[0].bot is None for seat in self.seats)
        return people + len(self.awaited()) < 2

    @property
    def barred(self) -> set[int]:
        return {each.id for each in self.removed}

    @property
    def rated(self) -> bool:
        holders = (each for seat in self.seats for each in seat.holders(0))
        return not self.hints and not any(each.program for each in holders)

    @property
    def speed(self) -> Speed:
        """The bots' speed. The option applies only in a practice game."""
        return self.options.speed if self.practice else "normal"

    @property
    def pause_from(self) -> int:
        """The first turn in which the host may pause. A pause must not undo a call of the clock."""
        if (called := self.called) is None or called.kind == "start":
            return 0
        return called.turn + (1 if called.kind == "move" else len(self.seats))

    def setup(self) -> Setup:
        added = [bytes.fromhex(seat.contribution) for seat in self.seats if seat.contribution]
        seed = seed_of(self.secret, added)
        return Setup(len(self.seats), self.options.variant, self.options.target_points, seed)

    def seat_of(self, player: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.player == player:
                return number
        return None

    def seat_held_by(self, player: int) -> int | None:
        """The player's seat, unless they have left it."""
        number = self.seat_of(player)
        return None if number is None or self.seats[number].left else number

    def reserve_left(self, seat: Seat) -> float:
        return max(self.options.reserve - seat.overtime, 0)

    def people(self) -> dict[str, int]:
        """By name, all who have had a seat or are in the tally."""
        holders = (each for seat in self.seats for each in seat.holders(0))
        seated = {each.name: each.player for each in holders if each.player}
        return seated | (self.series.people if self.series else {})

    def has_played(self, player: int) -> bool:
        return any(each.player == player for seat in self.seats for each in seat.holders(0))

    def may_follow(self, player: int) -> bool:
        """Whether somebody at the game before may come to this rematch without its code."""
        series = self.series
        made_private = series is not None and series.access_changed and self.options.private
        return series is not None and (not made_private or player in series.invited)

    def members(self) -> set[int]:
        """The people who count as being at this table, connected or not."""
        return {seat.player for seat in self.seats if seat.player is not None and not seat.left}

    def awaited(self) -> set[int]:
        """The people for whom a rematch is keeping a seat."""
        if self.series is None or self.started:
            return set()
        return set(self.series.invited) - self.members()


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

    @property
    def room(self) -> int:
        """The id of its chat room. A rematch keeps it, unless only one of the two is private."""
        series = self.header.series
        return self.id if series is None or series.access_changed else series.first

    def played_for(self) -> list[int]:
        """The people whose latest two moves a bot has made."""
        by_bot = set(stand_in_moves(self.moves))
        runs = [0] * len(self.header.seats)
        for turn, seat in enumerate(self.game.movers() if self.game and by_bot else (), 1):
            runs[seat] = runs[seat] + 1 if turn in by_bot else 0
        seats = zip(self.header.seats, runs, strict=True)
        return [s.player for s, run in seats if s.player and run >= CLOCKS_BEFORE_A_STAND_IN]

    def with_names(self, names: Mapping[int, str]) -> "TableState":
        """With these people under these names."""
        old = self.header

        def named(each: _Named) -> _Named:
            return replace(each, name=names.get(each.player or 0, each.name))

        header = replace(
            old,
            seats=tuple(replace(named(s), earlier=tuple(map(named, s.earlier))) for s in old.seats),
            applications=tuple(replace(a, player=a.player.as_in(names)) for a in old.applications),
            removed=tuple(each.as_in(names) for each in old.removed),
        )
        if series := old.series:
            now = {name: names.get(player, name) for name, player in old.people().items()}
            wins = {now.get(name, name): count for name, count in series.wins.items()}
            people = {now[name]: player for name, player in series.people.items()}
            header = replace(header, series=replace(series, wins=wins, people=people))
        return self if header == old else replace(self, header=header)

    def record(self, date: float) -> Record:
        """The game's record. It reveals the secret, so it is only for a finished game."""
        assert self.phase == "over"
        header = self.header
        return Record(
            date=int(date),
            variant=header.options.variant,
            target=header.options.target_points,
            commitment=commitment_to(header.secret),
            secret=header.secret.hex(),
            players=tuple(seat.participant() for seat in header.seats),
            moves=tuple((move.card, move.seat, move.onto) for move in unpack_moves(self.moves)),
            stand_ins=stand_in_moves(self.moves)[:MOST_STAND_INS],
        )
