"""Write a Nox bot as one function. This module is the package's only public Python API."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing

from nox_client.errors import ClientError
from nox_client.model import Model
from nox_client.net.connection import Connection
from nox_client.profile.profile import Profile
from nox_client.visit import Login
from nox_protocol.game.cards import COLOUR_OF, Colour
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import IllegalMoveError, Move
from nox_protocol.game.position import Outcome, Position
from nox_protocol.wire import events, requests
from nox_protocol.wire.address import Address
from nox_protocol.wire.errors import Code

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
    return asyncio.run(_play(bot, Login(Address.parse(host), name, password), table))


async def _play(bot: Bot, login: Login, table: str | None) -> dict[str, int]:
    profile = Profile.for_bots()
    connection = Connection(login, profile)
    model, joining = Model(profile, connection.send), False
    async with aclosing(connection.happenings()) as happenings:
        async for happening in happenings:
            model.apply(happening)
            view = model.view
            if isinstance(happening, events.Error):
                await _get_over(happening, lost_a_race=joining and table is None)
            joining &= not isinstance(happening, events.Error | events.Welcome | events.View)
            if view is None and model.ready and not joining:
                waiting = model.listings.open_table()
                if code := table or (waiting and waiting.table):
                    joining = connection.send(requests.Join(code))
            elif view is not None and view.winners:
                connection.send(requests.Leave())
                return {seat.name: seat.score for seat in view.seats}
            elif view is not None and view.phase == "waiting" and view.you == 0:
                # The host has left, and nobody else could start the game.
                connection.send(requests.Leave())
            elif view is not None and model.my_turn and not model.dropped:
                model.play(await asyncio.to_thread(_legal_choice, bot, view.position()))
    raise AssertionError("a connection ends only by raising")


def _legal_choice(bot: Bot, position: Position) -> Move:
    move = bot(position)
    position.outcome(move)
    return move


async def _get_over(error: events.Error, *, lost_a_race: bool) -> None:
    if error.code in (Code.NOT_SAVED, Code.TOO_FAST) or lost_a_race:
        await asyncio.sleep(_RETRY_SECONDS)
    elif error.code not in (Code.STALE_TURN, Code.NOT_YOUR_TURN, Code.TIMED_OUT):
        raise ClientError(error.message)
