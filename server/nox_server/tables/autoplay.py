"""Makes the moves of bots and of people for whom a bot stands in."""

from functools import partial
from typing import TYPE_CHECKING

from nox_protocol.game.game import Game
from nox_protocol.game.move import Move
from nox_protocol.wire.errors import Code, RefusedError
from nox_protocol.wire.events import Error
from nox_protocol.wire.message import Level
from nox_server.clock import Timer
from nox_server.services import Services
from nox_server.tables import actions
from nox_server.tables.state import TableState

if TYPE_CHECKING:
    from nox_server.tables.table import Table

_STAND_IN: Level = "medium"
# People are reading the round's summary.
_PACES_AFTER_A_ROUND = 5
_RETRY_SECONDS = 2.0


class Autoplay:
    __slots__ = ("_due", "_services", "_table", "_timer")

    def __init__(self, table: "Table", services: Services) -> None:
        self._table = table
        self._services = services
        self._due: Game | None = None
        """The position in which a bot is about to move."""
        self._timer: Timer | None = None

    def review(self) -> None:
        """Call after any change. One that leaves the same bot to move does not delay it."""
        due = self._table.state.game if self._level() is not None else None
        if due is self._due:
            return
        self._due = due
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        if due is not None:
            paces = _PACES_AFTER_A_ROUND if due.rounds and due.turn == due.ending_turn else 1
            self._think_after(paces * self._services.settings.pace)

    def _level(self) -> Level | None:
        """The bot that should move now, if any."""
        state, presence = self._table.state, self._table.presence
        if state.game is None or state.game.winners:
            return None
        seat = state.header.seats[state.game.round.active]
        level = _STAND_IN if presence.has_stand_in(seat) else seat.bot
        return level if level and presence.host(state.header) is not None else None

    def _think_after(self, seconds: float) -> None:
        self._timer = self._services.clock.after(seconds, partial(self._table.guard, self._think))

    def _think(self) -> None:
        game, level = self._due, self._level()
        if game is not None and level is not None:
            position = game.seen_from(game.round.active)
            self._services.thinker.choose(level, position, partial(self._offer, game))

    def _offer(self, game: Game, move: Move) -> None:
        def play_if_still_due(state: TableState) -> TableState:
            # The seat's person may have come back while the bot thought.
            if self._due is not game:
                return state
            return actions.play(state, game.round.active, game.turn, move)

        self._table.submit(play_if_still_due, partial(self._settled, game))

    def _settled(self, game: Game, refusal: RefusedError | None) -> None:
        if refusal is None or self._due is not game:
            return
        if refusal.code is not Code.NOT_SAVED:
            raise refusal
        self._table.tell_all(Error(refusal.code, str(refusal)))
        self._think_after(_RETRY_SECONDS)
