import asyncio

import pytest

from nox_client.backends.backend import Connected, Login
from nox_client.plain.launch import PlainMode
from nox_client.session.client import Client
from nox_protocol.game.move import Move
from nox_protocol.wire.events import Hint
from tests.support.positions import game_with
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
