"""Write a Nox bot as one function. This module is the package's only public Python API."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from nox_client.backends.backend import Login
from nox_client.errors import ClientError, OfflineError, RequestRefusedError
from nox_client.profile.profile import Profile
from nox_client.session.client import Client, Face
from nox_client.session.table import Table
from nox_protocol.game.cards import COLOUR_OF, Colour
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import IllegalMoveError, Move
from nox_protocol.game.position import Outcome, Position
from nox_protocol.wire import requests
from nox_protocol.wire.address import Address

__all__ = [
    "COLOUR_OF",
    "Bot",
    "ClientError",
    "Colour",
    "IllegalMoveError",
    "Kitty",
    "Move",
    "Outcome",
    "Position",
    "play",
]

Bot = Callable[[Position], Move]
"""From its seat's view of the game to its move."""

_RETRY_SECONDS = 2


def play(
    bot: Bot, host: str, *, name: str, table: str | None = None, password: str | None = None
) -> dict[str, int]:
    """Play one game and return each player's total.

    The bot goes back to its seat if it has one. Otherwise it joins the table with the code
    `table`, or waits for somebody to open one. Raises ClientError if it cannot get in,
    ValueError for a bad address, and IllegalMoveError if `bot` chooses an illegal move.
    """
    client = Client(Login(Address.parse(host), name, password), Profile.for_bots())
    player = _Player(client, bot, table)
    asyncio.run(client.run(player))
    return player.totals


class _Player(Face):
    def __init__(self, client: Client, bot: Bot, code: str | None) -> None:
        self.totals: dict[str, int] = {}
        self._client, self._bot, self._code = client, bot, code

    async def attend(self) -> None:
        client = self._client
        await client.catch_up()
        # A game that ended while this program was not running is not the one that it came for.
        old = client.table if client.table and client.table.view.winners else None
        if old is not None and old.view.table == (self._code or "").strip().upper():
            old = None
        while (table := client.table) is None or table is old or not table.view.winners:
            try:
                await self._act(table, is_old=table is old)
            except RequestRefusedError:
                if table is None and self._code is not None:
                    raise
                # A pause, a full disk, or a table that filled first: each passes.
                await asyncio.sleep(_RETRY_SECONDS)
            except OfflineError:
                await client.next_change()
        self.totals = {seat.name: seat.score for seat in table.view.seats}
        with suppress(ClientError):
            await client.ask(requests.Leave())

    async def _act(self, table: Table | None, *, is_old: bool) -> None:
        client, waiting = self._client, self._client.lobby.open_table(self._client.name)
        if client.server.dropped or client.place is None:
            await client.next_change()
        elif table is None and (code := self._code or (waiting and waiting.table)):
            await client.ask(requests.Join(code))
        elif table is not None and (is_old or _is_in_the_way(table)):
            await client.ask(requests.Leave())
            await asyncio.sleep(0 if is_old else _RETRY_SECONDS)
        elif table is not None and table.my_turn:
            turn, position = table.view.turn, table.view.position()
            # In a thread, so that pings are answered however long it thinks.
            move = await asyncio.to_thread(self._bot, position)
            position.outcome(move)
            if table.view.turn == turn:
                await client.ask(requests.Play(turn, move.card, move.seat, move.onto))
        else:
            await client.next_change()


def _is_in_the_way(table: Table) -> bool:
    """As host it would never start the game. If it leaves and comes back, it sits last."""
    view = table.view
    people_here = sum(seat.connected and seat.bot is None for seat in view.seats)
    return table.hosting and view.phase == "waiting" and (view.you == 0 or people_here > 1)
