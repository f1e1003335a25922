"""What the command line or a link asks for, done as soon as the server has let the person in."""

from contextlib import suppress

from msgspec.structs import replace

from nox_client.backends.backend import Login
from nox_client.commands.by_code import join_by_code, watch_by_code
from nox_client.errors import OfflineError, RequestRefusedError
from nox_client.session.client import Client
from nox_client.session.onlooker import Onlooker


async def arrive(client: Client) -> None:
    """Runs for the length of a login, if that is to watch whatever is being played."""
    login = client.login
    if login.mode != "server" or not (login.table or login.watch or login.plan):
        return
    await client.until(lambda: client.place and client.name)
    client.login = replace(client.login, table=None, plan=None)
    # The connection tells of either.
    with suppress(RequestRefusedError, OfflineError):
        await client.server.start(_go(client, login))
    if login.watch:
        await Onlooker(client, login.table).run()


async def _go(client: Client, login: Login) -> None:
    if login.table and login.watch:
        await watch_by_code(client, login.table)
    elif login.table and not (client.view and client.view.table == login.table):
        await join_by_code(client, login.table)
    elif login.plan and client.table is None:
        await client.ask(login.plan)
