"""What the client cannot read ends in a sentence, never in a loop or an endless wait."""

import asyncio
from contextlib import asynccontextmanager

import msgpack
import pytest

from nox_client.backends.backend import Login
from nox_client.errors import ClientError, RequestRefusedError
from nox_client.session.client import Client, Face
from nox_protocol.wire import requests
from nox_protocol.wire.address import Address
from tests.support.peer import PATIENCE, Peer, framed

WELCOME = {"type": "welcome", "protocol": 1, "name": "Ann", "token": "secret"}
USUAL = {
    "ping": [{"type": "pong", "server": "0" * 32, "version": "9"}],
    "hello": [WELCOME],
    "list": [{"type": "tables", "tables": []}],
    "recall": [{"type": "recent_chat", "lines": []}],
    "invitation": [{"type": "invitation", "command": "nox-client attic"}],
    "ladder": [{"type": "ladder", "standings": []}],
}
"""What comes back for each request. A map is given the request's id, and bytes go as they are."""


@asynccontextmanager
async def odd_server(profile, **answers):
    """Yields a client that is running against it, the client's task, and each connection."""
    connections = []

    async def serve(reader, writer):
        connections.append(peer := Peer(reader, writer))
        while header := await reader.read(4):
            request = msgpack.unpackb(await reader.readexactly(int.from_bytes(header, "big")))
            for each in (USUAL | answers).get(request["type"], [{"type": "done"}]):
                writer.write(
                    each if isinstance(each, bytes) else framed(each | {"id": request["id"]})
                )
        peer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        client = Client(Login(Address(*server.sockets[0].getsockname()), "Ann"), profile)
        running = asyncio.create_task(client.run(Face()))
        try:
            async with asyncio.timeout(PATIENCE):
                yield client, running, connections
        finally:
            running.cancel()
            await asyncio.wait([running])


@pytest.mark.parametrize(
    "answers",
    [
        {"hello": [{"type": "welcome", "name": 5}]},
        {"hello": [WELCOME, framed({"type": "view", "phase": "overtime"})]},
        {"list": [{"type": "tables", "tables": 5}]},
        {"list": [{"type": "tables_v2"}]},
        {"recall": [(2**21).to_bytes(4, "big")]},
        {"recall": [b"\0\0\0\1\xc1"]},
    ],
    ids=["welcome", "view", "tables", "unknown answer", "too long", "not msgpack"],
)
async def test_what_play_depends_on_is_fetched_again_once_at_most(profile, answers):
    async with odd_server(profile, **answers) as (_, running, connections):
        with pytest.raises(ClientError, match="cannot read; install the server's version"):
            await running
    assert len(connections) <= 2


@pytest.mark.parametrize(
    "answer",
    [
        {"type": "record", "game": 1, "record": None},
        {"type": "record_v2"},
        {"type": "error", "code": 5},
        {"type": "left"},
    ],
    ids=["bad field", "unknown type", "bad error", "wrong kind"],
)
async def test_an_unreadable_answer_fails_only_its_request(profile, answer):
    async with odd_server(profile, record=[answer]) as (client, _, connections):
        await client.until(lambda: client.place is not None)
        record, ladder = client.ask(requests.AskForRecord(1)), client.ask(requests.AskForLadder())
        with pytest.raises(RequestRefusedError, match="read"):
            await record
        assert (await ladder).standings == ()
    assert len(connections) == 1


async def test_a_server_that_repeats_no_id_is_called_older(profile):
    async with odd_server(profile, ping=[framed(*USUAL["ping"])]) as (_, running, _):
        with pytest.raises(ClientError, match="older than this client; upgrade it"):
            await running


async def test_unreadable_and_unknown_news_is_skipped(profile):
    news = framed({"type": "chat", "text": 5}) + framed({"type": "weather"}) + framed({})
    news += framed({"type": "error", "code": 5}) + framed({"type": "done", "id": -1})
    async with odd_server(profile, ladder=[news, *USUAL["ladder"]]) as (client, _, connections):
        await client.until(lambda: client.place is not None)
        for _ in range(2):
            assert (await client.ask(requests.AskForLadder())).standings == ()
    assert len(connections) == 1


@pytest.mark.parametrize(
    ("request_", "said"),
    [
        (requests.Join("x" * 70_000), "too long"),
        (requests.Say("a\udcff"), "encoding"),
        (requests.AskForRecord(10**30), "too large"),
    ],
)
async def test_what_cannot_be_sent_is_refused_and_the_link_stays(profile, request_, said):
    async with odd_server(profile) as (client, _, _):
        await client.until(lambda: client.place is not None)
        with pytest.raises(RequestRefusedError, match=said):
            await client.ask(request_)
        assert (await client.ask(requests.AskForLadder())).standings == ()
