"""Whatever the server can produce, the client can open."""

import asyncio
import sqlite3
from contextlib import aclosing, asynccontextmanager, closing

import pytest
from msgspec.structs import replace

from nox_client.backends.backend import Disconnected, Login
from nox_client.backends.one_request import ask_private_server
from nox_client.backends.remote import RemoteServer
from nox_client.replay.exporting import as_text
from nox_client.replay.importing import read_game
from nox_client.replay.replay import Replay
from nox_protocol.game.move import Move, pack_move
from nox_protocol.game.record import MOST_MOVES
from nox_protocol.wire import limits, requests
from nox_protocol.wire.codec import encode
from nox_server.state.credit import tally
from nox_server.state.table import Series
from nox_server.storage.folder import DATABASE_FILE
from tests.support.records import long_game
from tests.support.screens import client
from tests.support.waiting import until


async def play_long_game(host, moves, seats):
    """All but the last move go straight into the database, as if played before a restart."""
    people = await host.table(*(f"P{seat}" for seat in range(seats)), target=100)
    (table,) = host.server.lobby.tables.values()
    await host.stop()
    played = [move for _, move in long_game(table.state.game, moves)]
    with closing(sqlite3.connect(host.data / DATABASE_FILE)) as database, database:
        database.execute("UPDATE games SET moves = ?", (b"".join(map(pack_move, played[:-1])),))
    await host.start()
    (table,) = host.server.lobby.tables.values()
    welcome = people[table.state.game.round.active].welcome
    mover, last = await host.player(welcome["name"], token=welcome["token"]), played[-1]
    mover.send("play", turn=len(played) - 1, card=last.card, seat=last.seat, onto=last.onto)
    return await mover.view_where(lambda view: view["phase"] == "over"), played


@asynccontextmanager
async def connected(host, profile):
    async def read():
        async for report in reports:
            assert not isinstance(report, Disconnected)

    server = RemoteServer(Login(host.address, "Reader"), profile)
    async with aclosing(server.reports()) as reports, asyncio.TaskGroup() as tasks:
        await anext(reports)
        reading = tasks.create_task(read())
        yield server
        reading.cancel()


async def test_a_game_of_over_ten_thousand_moves_is_watched_to_its_end_and_reviewed(host, profile):
    view, played = await play_long_game(host, 10_219, seats=2)
    assert len(played) >= 10_219
    async with client(host.address, profile, "Ann") as ann:
        await ann.sees("Play now")
        await ann.app.client.ask(requests.Watch(view["table"]))
        await ann.sees("GAME OVER")
        verdict = await until(lambda: ann.app.client.table.shuffle.verdict)
        assert str(verdict.text).startswith("Shuffle checked")
        record = ann.app.client.table.record
    review = await ask_private_server(requests.AskForReview(record, 0))
    assert len(review.chances) == len(played)


# A minute on an idle machine.
@pytest.mark.timeout(600)
async def test_the_longest_game_goes_through_record_file_replay_and_review(host, profile, tmp_path):
    view, played = await play_long_game(host, MOST_MOVES - 1000, seats=3)
    assert MOST_MOVES - 1000 < view["turn"] <= MOST_MOVES
    async with connected(host, profile) as server:
        record = (await server.ask(requests.AskForRecord(view["game"]))).record
        review = await server.ask(requests.AskForReview(record, 1))
    assert [Move(*move) for move in record.moves] == played
    assert len(encode(review)) < limits.SERVER_FRAME_BYTES
    path = tmp_path / "game.txt"
    path.write_text(as_text(record), encoding="utf-16", newline="\r\n")
    assert read_game(path) == record
    replay = Replay(record)
    replay.accept(review)
    assert len(replay.reviews[1].chances) == len(played)
    replay.step(2 * len(played))
    assert replay.game.winners == tuple(view["winners"])


async def test_a_game_too_long_for_a_record_ends_and_says_so(host, monkeypatch):
    monkeypatch.setattr("nox_server.handlers.archive.MOST_MOVES", 500)
    view, _ = await play_long_game(host, 501, seats=2)
    reader = await host.player("Reader")
    reader.send("record", game=view["game"])
    assert (await reader.expect("error"))["message"] == "A game of over 500 moves has no record."


@pytest.mark.parametrize(
    ("earlier", "count", "said"), [(5, 1, "0 moves came"), (0, 10**4, "No record")]
)
async def test_moves_for_a_review_must_follow_on_and_end(host, earlier, count, said):
    ann = await host.player("Ann")
    for part in range(21):
        ann.send("review_moves", earlier=earlier + part * count, moves=[[1, 0, None]] * count)
    assert said in (await ann.expect("error"))["message"]


async def test_the_tally_of_endless_rematches_keeps_the_seated_and_the_best(host):
    await host.table("Ann", "Bob")
    (table,) = host.server.lobby.tables.values()
    wins = {"Ann": 1} | {f"Guest {number}": number for number in range(2, 500)}
    header = replace(table.state.header, series=Series(1, 1, (), wins))
    kept = tally(replace(table.state, header=header))
    assert (len(kept), kept["Ann"], kept["Guest 499"]) == (limits.NAMES_IN_TALLY, 1, 499)
