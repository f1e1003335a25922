"""Makes every move that no person makes: a bot's, a stand-in's, and one whose time ran out."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from nox_protocol.game.move import Move
from nox_protocol.game.strength import Strength, strength_of
from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.events import Error
from nox_protocol.wire.message import Speed
from nox_server.clock import Timer
from nox_server.services import Services
from nox_server.state.table import TableState
from nox_server.tables import actions
from nox_server.tables.presence import Presence

_STAND_IN = strength_of("medium")
# People are reading the round's summary.
_PACES_AFTER_A_ROUND = 4
_PACES: dict[Speed, float] = {"slow": 2, "normal": 1, "fast": 0.4, "instant": 0}
RETRY_SECONDS = 2.0


class PlayedTable(Protocol):
    state: TableState
    presence: Presence

    def submit(self, action: actions.Action, settled: actions.Settled) -> None: ...
    def guard(self, step: Callable[[], None]) -> None: ...
    def tell_all(self, event: Error) -> None: ...


class _PendingMove(NamedTuple):
    game: int
    turn: int
    strength: Strength
    timer: float | None = None
    """How long the seat's person has to move first."""
    reserve: float = 0


class _Used(NamedTuple):
    """The seconds that somebody has used in one turn. Nothing gives them back."""

    turn: object = None
    timer: float = 0
    reserve: float = 0


class Autoplay:
    __slots__ = ("_deadline", "_left", "_pending", "_services", "_table", "_timer", "_used")

    def __init__(self, table: PlayedTable, services: Services) -> None:
        self._table = table
        self._services = services
        self._pending: _PendingMove | None = None
        self._timer: Timer | None = None
        self._deadline = 0.0
        self._used = _Used()
        """Before the timer last started."""
        self._left: tuple[float, float, float] | None = None
        """While it runs: when it started, and what was left of it and of the reserve then."""

    def seconds_left(self) -> float | None:
        if self._pending is None or self._pending.timer is None:
            return None
        return round(max(self._deadline - self._services.clock.now(), 0), 1)

    def overtime(self) -> float:
        """How much of their reserve the person on turn has used in this turn."""
        return self._used_by_now().reserve

    def refresh(self) -> None:
        """Schedule the next automatic move, after any change. A pending one keeps its time."""
        pending, state = self._pending_move(), self._table.state
        if (game := state.game) is None:
            return
        turn = state.id, game.turn, state.header.seats[game.round.active].player
        if (pending, turn) == (self._pending, self._used.turn):
            return
        self.stop()
        used = self._used = self._used if turn == self._used.turn else _Used(turn)
        if pending is None:
            return
        self._pending = pending
        pace = self._services.settings.pace * _PACES[state.header.speed]
        new_round = game.rounds and game.turn == game.ending_turn
        reading = _PACES_AFTER_A_ROUND * pace if new_round else 0
        if pending.timer:
            timer = max(reading + pending.timer - used.timer, 0)
            reserve = max(pending.reserve - used.reserve, 0)
            self._left = self._services.clock.now(), timer, reserve
            self._think_after(timer + reserve)
        else:
            self._think_after(reading + pace if pending.timer is None else 0)

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._used = self._used_by_now()
        self._pending = self._timer = self._left = None

    def _used_by_now(self) -> _Used:
        if self._left is None:
            return self._used
        (since, timer, reserve), used = self._left, self._used
        passed = self._services.clock.now() - since
        over = min(max(passed - timer, 0), reserve)
        return _Used(used.turn, used.timer + min(passed, timer), used.reserve + over)

    def _pending_move(self) -> _PendingMove | None:
        state, presence = self._table.state, self._table.presence
        header, game = state.header, state.game
        if game is None or game.winners:
            return None
        seat = header.seats[game.round.active]
        bot = _STAND_IN if presence.has_stand_in(seat) else seat.bot
        forfeited = header.forfeited == game.turn
        if bot is None and not header.options.timer and not forfeited:
            return None
        # A game without hints that everybody has left is played out, so nobody dodges a result.
        if (header.paused or not presence.attended) and (header.members() or header.hints):
            return None
        if forfeited:
            return _PendingMove(state.id, game.turn, _STAND_IN, timer=0)
        if bot is None:
            timer, reserve = header.options.timer, header.reserve_left(seat)
            return _PendingMove(state.id, game.turn, _STAND_IN, timer, reserve)
        return _PendingMove(state.id, game.turn, strength_of(bot))

    def _think_after(self, seconds: float) -> None:
        clock = self._services.clock
        self._deadline = clock.now() + seconds
        self._timer = clock.after(seconds, partial(self._table.guard, self._think))

    def _think(self) -> None:
        pending, game = self._pending, self._table.state.game
        if pending is not None and game is not None:
            position = game.seen_from(game.round.active)
            self._services.bots.choose(pending.strength, position, partial(self._offer, pending))

    def _offer(self, pending: _PendingMove, move: Move, strength: Strength) -> None:
        def play_if_still_due(state: TableState) -> TableState:
            # The seat's person may have come back or moved while the bot thought.
            if self._pending is not pending or state.game is None:
                return state
            fell = strength if strength != pending.strength else 0
            return actions.play(state, state.game, move, self.overtime(), by_bot=True, hurried=fell)

        self._table.submit(play_if_still_due, partial(self._settled, pending))

    def _settled(self, pending: _PendingMove, refusal: RefusedError | None) -> None:
        if refusal is None or self._pending is not pending:
            return
        if refusal.code is not Code.NOT_SAVED:
            raise refusal
        self._table.tell_all(refusal.event())
        self._think_after(RETRY_SECONDS)
