"""Write a Nox bot as one function. This module is the package's only public Python API."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing

from nox_client.backends.backend import Happening
from nox_client.backends.remote import RemoteServer
from nox_client.errors import ClientError
from nox_client.profile.profile import Profile
from nox_client.session.client import Model
from nox_client.session.options import Login
from nox_protocol.game.cards import COLOUR_OF, Colour
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import IllegalMoveError, Move
from nox_protocol.game.position import Outcome, Position
from nox_protocol.wire import events, requests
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
    return asyncio.run(_play(bot, Login(Address.parse(host), name, password), table))


async def _play(bot: Bot, login: Login, table: str | None) -> dict[str, int]:
    profile = Profile.for_bots()
    connection = RemoteServer(login, profile)
    inbox: asyncio.Queue[Happening | Exception] = asyncio.Queue()
    # Apart, so that pings are answered however long the bot thinks.
    reading = asyncio.create_task(_read(connection, inbox))
    try:
        return await _sit(bot, Model(profile, connection.send), inbox, table)
    finally:
        reading.cancel()
        await asyncio.wait([reading])


async def _read(connection: RemoteServer, inbox: asyncio.Queue[Happening | Exception]) -> None:
    try:
        async with aclosing(connection.happenings()) as happenings:
            async for happening in happenings:
                inbox.put_nowait(happening)
    except Exception as error:
        inbox.put_nowait(error)


async def _sit(
    bot: Bot, model: Model, inbox: asyncio.Queue[Happening | Exception], table: str | None
) -> dict[str, int]:
    joining = False
    while not isinstance(happening := await inbox.get(), Exception):
        model.apply(happening)
        view = model.view
        if isinstance(happening, events.Error):
            if joining and table is not None:
                raise ClientError(happening.message)
            # A pause, a full disk, or a table that filled first: each passes.
            await asyncio.sleep(_RETRY_SECONDS)
        joining &= not isinstance(happening, events.Error | events.Welcome | events.View)
        if view is None and model.ready and not joining:
            waiting = model.listings.open_table()
            if code := table or (waiting and waiting.table):
                joining = model.send(requests.Join(code))
        elif view is not None and view.winners:
            model.send(requests.Leave())
            return {seat.name: seat.score for seat in view.seats}
        elif isinstance(happening, events.View) and model.hosting and _is_in_the_way(happening):
            model.send(requests.Leave())
            await asyncio.sleep(_RETRY_SECONDS)
        elif view is not None and model.my_turn and not model.dropped and inbox.empty():
            model.play(await asyncio.to_thread(_legal_choice, bot, view.position()))
    raise happening


def _is_in_the_way(view: events.View) -> bool:
    """As host it would never start the game. If it leaves and comes back, it sits last."""
    people_here = sum(seat.connected and seat.bot is None for seat in view.seats)
    return view.phase == "waiting" and (view.you == 0 or people_here > 1)


def _legal_choice(bot: Bot, position: Position) -> Move:
    move = bot(position)
    position.outcome(move)
    return move
