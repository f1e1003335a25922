"""All that must survive a restart about one table, as an immutable value.

waiting --start--> playing --a total reaches the target--> over --rematch--> a new table
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from nox_protocol.game.game import Game, Setup
from nox_protocol.game.move import unpack_moves
from nox_protocol.game.record import Participant, Record
from nox_protocol.game.scoring import VARIANTS, VariantName
from nox_protocol.game.shuffle import commitment_to, seed_of
from nox_protocol.wire.limits import NAMES_IN_TALLY
from nox_protocol.wire.message import Level, Phase, SeatCount, Speed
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
    """None for on with one person and off with more. The start settles it."""
    reserve: int = 0
    speed: Speed = "normal"

    @property
    def target_points(self) -> int:
        return self.target or VARIANTS[self.variant].target


class Seat(Struct, frozen=True, gc=False, omit_defaults=True):
    name: str
    player: int | None = None
    bot: Level | None = None
    left: bool = False
    """Its person walked away from the game. The seat is still theirs to come back to."""
    contribution: str | None = None
    latecomer: bool = False
    """Its person took it over in the middle of the game."""
    again: bool = False
    """Its person has gone on to the rematch."""
    starter: int | None = None
    """The player from whom a latecomer took it. The result is still theirs."""
    ahead_of: int | None = None
    """The seat of the host who removed its person while behind them."""
    clocks: int = 0
    """How many clock calls have run out on its person since they last did anything."""
    passed_over: int = 0
    """How often its person has lost the hosting to the clock."""
    overtime: float = 0
    """Seconds of the reserve that are used up."""

    @property
    def idle(self) -> bool:
        return self.clocks >= CLOCKS_BEFORE_A_STAND_IN

    @property
    def result_owner(self) -> int | None:
        """The player whose result it is."""
        return self.starter or self.player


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
    barred: tuple[int, ...] = ()
    declined: tuple[int, ...] = ()
    applicant: Player | None = None
    """A spectator who has asked for a seat."""
    wanted_seat: int = 0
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
        return sum(seat.bot is None for seat in self.seats) < 2

    @property
    def rated(self) -> bool:
        return not self.hints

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

    def has_played(self, player: int) -> bool:
        """Whether the player has a seat, or began the game in one that a latecomer took."""
        return any(player in (seat.player, seat.starter) for seat in self.seats)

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

    def with_names(self, names: Mapping[int, str]) -> "TableState":
        """With these people under these names."""
        old = self.header
        seats = tuple(replace(s, name=names.get(s.player or 0, s.name)) for s in old.seats)
        header = replace(old, seats=seats, applicant=old.applicant and old.applicant.as_in(names))
        if old.series:
            now = {was.name: seat.name for was, seat in zip(old.seats, seats, strict=True)}
            wins = {now.get(name, name): count for name, count in old.series.wins.items()}
            header = replace(header, series=replace(old.series, wins=wins))
        return self if header == old else replace(self, header=header)

    def wins(self) -> dict[str, int]:
        """The evening's tally, with this game once it is over."""
        series = self.header.series
        made_public = series and series.access_changed and not self.header.options.private
        wins = {} if series is None or made_public else dict(series.wins)
        for seat in self.game.winners if self.game else ():
            name = self.header.seats[seat].name
            wins[name] = wins.get(name, 0) + 1
        if len(wins) <= NAMES_IN_TALLY:
            return wins
        seated = {seat.name for seat in self.header.seats}
        kept = sorted(wins, key=lambda name: (name not in seated, -wins[name]))[:NAMES_IN_TALLY]
        return {name: wins[name] for name in kept}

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
            # Only people add to a shuffle, so a bot that plays on for one is recorded as them.
            players=tuple(
                Participant(s.name, None if s.contribution else s.bot, s.contribution)
                for s in header.seats
            ),
            moves=tuple((move.card, move.seat, move.onto) for move in unpack_moves(self.moves)),
        )
