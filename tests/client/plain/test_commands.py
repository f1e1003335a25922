import asyncio

import pytest

from nox_client.backends.backend import Connected, Login
from nox_client.plain.launch import PlainMode
from nox_client.session.client import Client
from nox_protocol.game.move import Move
from nox_protocol.wire.address import Address
from nox_protocol.wire.errors import Code
from nox_protocol.wire.events import Error, Hint
from tests.support.positions import game_with
from tests.support.screens import plain_client
from tests.support.scripted import ScriptedServer
from tests.support.views import view_of
from tests.support.waiting import until


class Typist:
    def __init__(self, *lines):
        self.lines, self.heard = list(lines), []

    def say(self, *phrases):
        self.heard += phrases

    async def listen(self):
        if not self.lines:
            raise EOFError
        return self.lines.pop(0)


@pytest.mark.parametrize("move", [Move(1, 5), Move(9, 0), Move(1, 1, 4)])
async def test_a_hint_that_does_not_fit_the_table_is_named_as_such(profile, monkeypatch, move):
    server, typist = ScriptedServer(), Typist("hint")
    monkeypatch.setattr("nox_client.session.client.backend_for", lambda *_: server)
    client = Client(Login(), profile)
    running = asyncio.create_task(client.run(PlainMode(client, typist)))
    await server.say(Connected("North"), view_of(game_with((), (), hand=(1, 2, 3))))
    await until(lambda: server.sent)
    await server.say(Hint(0, move))
    with pytest.raises(EOFError):
        await running
    assert "does not fit the table" in typist.heard[-1]


async def test_a_command_that_an_older_server_lacks_is_explained(profile, monkeypatch):
    server = ScriptedServer()
    monkeypatch.setattr("nox_client.session.client.backend_for", lambda *_: server)
    async with plain_client(Address("attic"), profile) as north:
        await server.say(Connected("North", table_follows=False))
        north.type("who")
        await until(lambda: server.sent)
        await server.say(Error(Code.BAD_MESSAGE, "There is no message of type 'who'."))
        await north.hears("This server is too old for that")
