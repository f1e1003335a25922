from contextlib import suppress

import msgpack
import pytest

from nox_client.net import connection
from nox_protocol.wire.codec import decode_event
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Tables
from tests.support.fuzzing import examples
from tests.support.relay import Relay
from tests.support.screens import client
from tests.support.waiting import until


async def start_against_a_bot(ann):
    await ann.click("Play now")
    await ann.click("Add a bot")
    await ann.sees("2 of 6")
    await ann.click("Start the game")
    await ann.sees("YOUR TURN")
    return ann.view


def is_event(fields):
    with suppress(RefusedError):
        return decode_event(fields) is not None and fields["type"] != "ping"
    return False


async def test_the_table_stays_up_and_takes_no_move_until_the_server_is_back(host, profile):
    async with client(host.address, profile, "Ann") as ann:
        before = await start_against_a_bot(ann)
        await host.stop()
        await ann.sees("Connection lost", "Your hand", "Medium bot")
        await ann.press("1", "enter")
        await ann.sees("The connection is down")
        await host.start()
        await ann.sees("YOUR TURN")
        assert (ann.view.turn, ann.view.hand) == (before.turn, before.hand)
        await ann.press("1", "enter")
        await until(lambda: ann.view.turn == before.turn + 2)


@pytest.mark.parametrize(("lost", "moves"), [("up", 0), ("down", 2)])
async def test_a_silent_link_is_noticed_and_a_move_in_flight_counts_once_or_not_at_all(
    host, profile, monkeypatch, lost, moves
):
    async with Relay(host.address) as relay, client(relay.address, profile, "Ann") as ann:
        turn = (await start_against_a_bot(ann)).turn
        (table,) = host.server.lobby.tables.values()
        relay.swallowing = {lost}
        await ann.press("1", "enter")
        await until(lambda: b"play" in relay.from_clients and table.state.game.turn == turn + moves)
        with monkeypatch.context() as patch:
            patch.setattr(connection, "_GIVE_UP_SECONDS", 0)
            await ann.sees("Connection lost")
        relay.swallowing = set()
        await ann.stops_seeing("Connection lost")
        assert ann.view.turn == table.state.game.turn == turn + moves


async def test_running_it_again_goes_straight_back_to_the_seat(host, profile):
    async with client(host.address, profile, "Ann") as ann:
        before = await start_against_a_bot(ann)
    async with client(host.address, profile) as again:
        await again.sees("YOUR TURN")
        assert again.view.hand == before.hand


async def test_a_replaced_client_waits_and_takes_over_with_one_key(host, profile):
    async with client(host.address, profile, "Ann") as old:
        await start_against_a_bot(old)
        async with client(host.address, profile, "Ann") as new:
            await new.sees("YOUR TURN")
            await old.sees("playing on another device", "Play here")
            await old.press("enter")
            await new.sees("playing on another device")
            await old.stops_seeing("another device")
            await old.sees("YOUR TURN")


async def test_the_client_has_a_use_for_every_event_that_answers_no_request(showing):
    fields = [each for each in map(msgpack.unpackb, examples()) if is_event(each)]
    async with showing(Tables(())) as north:
        await north.gets(*map(decode_event, fields))
        await north.sees("Tournament BCDFG")
        assert north.app.failure is None
