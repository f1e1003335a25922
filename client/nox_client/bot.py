"""Write a Nox bot as one function. This module is the package's only public Python API."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

import msgspec

from nox_client.backends.backend import Login
from nox_client.commands.by_code import join_by_code
from nox_client.errors import ClientError, OfflineError, RequestRefusedError
from nox_client.profile.profile import Profile
from nox_client.session.client import Client, Face
from nox_client.session.table import Table
from nox_protocol.game.cards import COLOUR_OF, Colour
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import IllegalMoveError, Move
from nox_protocol.game.position import Outcome, Position
from nox_protocol.game.scoring import VariantName
from nox_protocol.game.strength import Kind, strength_of
from nox_protocol.wire import requests
from nox_protocol.wire.address import Address
from nox_protocol.wire.events import View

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
_SHUFFLE_SECONDS = 1


def play(
    bot: Bot,
    host: str,
    *,
    name: str,
    table: str | None = None,
    password: str | None = None,
    seats: int | None = None,
    variant: VariantName = "standard",
    target: int | None = None,
    against: Sequence[Kind] = (),
) -> dict[str, int]:
    """Play one game and return each player's total, or a tournament and each entrant's points.

    The bot goes back to its seat if it has one. With `seats` or `against`, it opens a table, seats
    those built-in bots, and starts when it is full. Otherwise it joins the table or tournament with
    the code `table`, or waits for somebody to open a table. It says on standard error where it is
    and what it waits for. Raises ClientError if it cannot get in, ValueError for a bad address or
    option, and IllegalMoveError if `bot` chooses an illegal move.
    """
    opening = None
    if seats is not None or against:
        wish = {"variant": variant, "seats": len(against) + 1 if seats is None else seats}
        try:
            opening = msgspec.convert(wish | {"target": target}, requests.Create)
            against = msgspec.convert(against, tuple[Kind, ...])
        except msgspec.ValidationError as error:
            raise ValueError(f"That table cannot be opened: {error}") from None
        if table is not None or len(against) >= opening.seats:
            raise ValueError("A table to open has no code yet, and needs a seat for each bot.")
    elif (variant, target) != ("standard", None):
        raise ValueError("`variant` and `target` are for a table that `seats` or `against` opens.")
    client = Client(Login(Address.parse(host), name, password, program=True), Profile.for_bots())
    player = _Player(client, bot, table and table.strip().upper(), opening, against)
    asyncio.run(client.run(player))
    return player.totals


class _Player(Face):
    def __init__(
        self,
        client: Client,
        bot: Bot,
        code: str | None,
        opening: requests.Create | None,
        against: Sequence[Kind],
    ) -> None:
        self.totals: dict[str, int] = {}
        self._client, self._bot, self._code = client, bot, code
        self._opening, self._against = opening, against
        self._said = ""

    async def attend(self) -> None:
        client = self._client
        if await client.catch_up():
            self._say(f"Connected to {client.login.address} as {client.name}.")
        # A game that ended while this program was not running is not the one that it came for.
        old = client.table if client.table and client.table.view.winners else None
        if old is not None and old.view.table == self._code:
            old = None
        while (totals := self._outcome(old)) is None:
            table = client.table
            if table is not old or table is None:
                self._say(self._doing())
            try:
                await self._act(table, is_old=table is old)
            except RequestRefusedError:
                if table is None and (self._code or self._opening):
                    raise
                # A pause, a full disk, or a table that filled first: each passes.
                await asyncio.sleep(_RETRY_SECONDS)
            except OfflineError:
                await client.next_change()
        self.totals = totals
        with suppress(ClientError):
            await client.ask(requests.Leave())

    def _say(self, text: str) -> None:
        if text not in ("", self._said):
            self._said = text
            print(text, file=sys.stderr)

    def _doing(self) -> str:
        """Nothing for a place that it only passes through."""
        client, view = self._client, self._client.view
        if client.server.dropped:
            return "The connection is down. Reconnecting."
        if view and view.phase == "waiting" and not view.tournament:
            awaited = "more players" if self._opening else "the host to start the game"
            return f"At table {view.table}, waiting for {awaited}."
        if view and not view.winners:
            return f"Playing at table {view.table}."
        if client.is_entrant:
            return f"In tournament {client.room.code}, waiting for its next game."
        return "" if self._code or self._opening else "Waiting for somebody to open a table."

    def _outcome(self, old: Table | None) -> dict[str, int] | None:
        table, tournament = self._client.table, self._client.room.tournament
        if tournament and tournament.tournament == self._code:
            over = tournament.phase == "over"
            return {each.name: each.points for each in tournament.standings} if over else None
        if table is None or table is old or not table.view.winners:
            return None
        if self._code and table.view.tournament == self._code:
            return None
        return {seat.name: seat.score for seat in table.view.seats}

    async def _act(self, table: Table | None, *, is_old: bool) -> None:
        client = self._client
        if client.server.dropped or client.place is None:
            await client.next_change()
        elif table is None or (table.view.winners and table.view.tournament and not is_old):
            await self._find_a_seat()
        elif self._opening and table.hosting and table.view.phase == "waiting":
            await self._fill(table.view)
        elif is_old or (_is_in_the_way(table) and not self._opening):
            await client.ask(requests.Leave())
            await asyncio.sleep(0 if is_old else _RETRY_SECONDS)
        elif table.my_turn:
            turn, position = table.view.turn, table.view.position()
            # In a thread, so that pings are answered however long it thinks.
            move = await asyncio.to_thread(self._bot, position)
            position.outcome(move)
            if table.view.turn == turn:
                await client.ask(requests.Play(turn, move.card, move.seat, move.onto))
        else:
            await client.next_change()

    async def _find_a_seat(self) -> None:
        client, code = self._client, self._code
        if self._opening:
            await client.ask(self._opening)
        elif code and client.room.code == code:
            # The tournament seats its entrants. One that it has left out comes back.
            await (client.next_change() if client.is_entrant else client.ask(requests.Enter(code)))
        elif code:
            await join_by_code(client, code)
        elif waiting := client.lobby.open_table(client.name):
            await client.ask(requests.Join(waiting.table))
        else:
            await client.next_change()

    async def _fill(self, view: View) -> None:
        seated = sum(seat.bot is not None for seat in view.seats)
        if len(view.seats) == view.capacity:
            # Whoever has just sat down is still adding to the shuffle.
            await asyncio.sleep(_SHUFFLE_SECONDS * (len(view.seats) > seated + 1))
            if (now := self._client.view) and len(now.seats) == now.capacity:
                await self._client.ask(requests.Start())
        elif seated < len(self._against):
            await self._client.ask(requests.AddBot(strength=strength_of(self._against[seated])))
        else:
            await self._client.next_change()


def _is_in_the_way(table: Table) -> bool:
    """As host it would never start the game. If it leaves and comes back, it sits last."""
    view = table.view
    people_here = sum(seat.connected and seat.bot is None for seat in view.seats)
    return table.hosting and view.phase == "waiting" and (view.you == 0 or people_here > 1)
