import asyncio

import aiohttp
from aiohttp.test_utils import RawTestServer

from nox_web.link import Link, TooFastError
from tests.support.peer import PATIENCE


async def outcome(use_link, use_socket):
    """What `use_link` returns at the door's end of a socket."""
    result = asyncio.Future()

    async def handle(request):
        link = Link(request, request.transport.abort)
        await link.response.prepare(request)
        result.set_result(await use_link(link, request.transport))
        return link.response

    async with RawTestServer(handle, host="127.0.0.1") as server, aiohttp.ClientSession() as page:
        socket = await page.ws_connect(server.make_url("/"))
        await use_socket(socket)
        return await asyncio.wait_for(result, PATIENCE)


async def test_a_page_that_reads_nothing_is_cut_off_and_no_send_waits_for_it():
    async def flood(link, transport):
        most = 0
        for _ in range(1000):
            # A coroutine that ends at its first step has not waited.
            assert next(link.say("x" * 60_000).__await__(), "done") == "done"
            if transport.is_closing():
                return most
            most = max(most, transport.get_write_buffer_size())
        return None

    assert 250_000 < await outcome(flood, lambda _: asyncio.sleep(0)) < 330_000


async def test_a_message_of_another_kind_is_passed_over_and_a_long_one_counts_as_several():
    async def listen(link, _):
        lines = []
        try:
            async for line in link.messages(str):
                lines.append(line)
        except TooFastError:
            link.cut()
        return lines

    async def talk(socket):
        for text in ("{", "1", '"a"', *[f'"{"x" * 8000}"'] * 25):
            await socket.send_str(text)

    lines = await outcome(listen, talk)
    assert lines[0] == "a"
    assert 3 < len(lines) < 10
