import pytest
from msgspec.structs import replace

from nox_client.backends.backend import Connected
from nox_protocol.game.move import Move
from nox_protocol.wire.address import Address
from nox_protocol.wire.events import Hint
from tests.support.positions import game_with
from tests.support.screens import plain_client
from tests.support.scripted import ScriptedServer
from tests.support.views import view_of
from tests.support.waiting import until


@pytest.mark.parametrize("move", [Move(1, 5), Move(9, 0), Move(1, 1, 4)])
async def test_a_hint_that_does_not_fit_the_table_is_named_as_such(profile, monkeypatch, move):
    server, view = ScriptedServer(), view_of(game_with((), (), hand=(1, 2, 3)))
    monkeypatch.setattr("nox_client.session.client.RemoteServer", lambda *_: server)
    async with plain_client(Address("attic"), profile) as north:
        await server.say(Connected("North"), replace(view, hints=True))
        north.type("hint")
        await until(lambda: server.sent, lambda: north.text)
        await server.say(Hint(0, move))
        await north.hears("does not fit the table")
