"""Starting a game against bots, and starting the next."""

from msgspec.structs import replace

from nox_client.backends.backend import Login
from nox_client.session.client import Client
from nox_client.session.table import Table
from nox_protocol.wire import requests
from nox_protocol.wire.message import Speed

FIRST_GAME = requests.Practise("standard", ("easy", "easy"), target=100)


def begin(client: Client, plan: requests.Practise) -> None:
    """On this server, or on a private one. The settings are remembered."""
    client.prefer(plan=plan)
    if client.login.mode in ("tutorial", "puzzles"):
        client.switch(replace(_after_lessons(client), plan=plan))
    elif client.name:
        client.send(plan)
    else:
        client.switch(client.login.detour(mode="solo", plan=plan))


def replaces_a_game(client: Client) -> bool:
    """Whether `begin` would throw away one that is unfinished."""
    if client.login.mode in ("tutorial", "puzzles"):
        return returns_to_saved_game(client)
    if client.name:
        table = client.table
        return table is not None and table.is_own_practice and not table.view.winners
    return client.profile.has_solo_game()


def returns_to_saved_game(client: Client) -> bool:
    """After the tutorial, where a first game would take the place of one that is under way."""
    return _after_lessons(client).mode == "solo" and client.profile.has_solo_game()


def graduate(client: Client) -> None:
    if returns_to_saved_game(client):
        client.switch(_after_lessons(client))
    else:
        begin(client, FIRST_GAME)


def is_alone(client: Client, table: Table) -> bool:
    """Nobody would come to a seat that the person left."""
    return client.login.mode == "solo" or table.is_private_practice


def rematch_request(client: Client, table: Table) -> requests.Practise | requests.Rematch:
    """Where nobody else could join, there is no waiting room to pass through."""
    return table.plan if is_alone(client, table) and not table.view.watchers else requests.Rematch()


def set_speed(client: Client, speed: Speed) -> None:
    client.prefer(plan=replace(client.preferences.plan, speed=speed))
    client.send(requests.Configure(speed=speed))


def _after_lessons(client: Client) -> Login:
    back = client.login.afterwards
    if back is not None and back.address is not None:
        return back
    return Login(name=client.login.name, mode="solo", afterwards=back)
