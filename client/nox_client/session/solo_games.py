"""Where a game against bots is played, and whether it would replace one."""

from msgspec.structs import replace

from nox_client.backends.backend import Login
from nox_client.session.client import Client
from nox_protocol.wire import requests


def next_server(client: Client) -> Login | None:
    """The login that a game against bots needs first. None if the present one will do."""
    login = client.login
    if client.name:
        return None
    if login.mode == "none":
        return login.afterwards or Login(name=login.name, mode="solo")
    return login.detour(mode="solo")


def has_saved_game(client: Client) -> bool:
    """Whether a new game would throw away one that is unfinished."""
    if login := next_server(client):
        return login.mode == "solo" and client.profile.has_solo_game()
    return client.table is not None and client.table.is_own_practice and client.table.has_stake


async def begin(client: Client, plan: requests.Practise | requests.PlayOn | None) -> None:
    """With no plan, the saved game goes on."""
    if login := next_server(client):
        if isinstance(plan, requests.PlayOn):
            login = replace(login, afterwards=login.afterwards or client.login)
        client.switch(replace(login, plan=plan))
    elif plan is not None:
        await client.ask(plan)
    else:
        client.close(all=True)
