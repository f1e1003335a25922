"""A guest at the web door who does what the page does, without a browser."""

import asyncio

import aiohttp
from yarl import URL

from tests.support.peer import PATIENCE


class WebGuest:
    def __init__(self, session, link):
        self.session, self.link = session, link
        self.cookie = None

    def headers(self, **changes):
        cookie = self.cookie and f"{self.cookie.key}={self.cookie.coded_value}"
        usual = {"Origin": str(URL(self.link).origin()), "Cookie": cookie}
        return {name: value for name, value in (usual | changes).items() if value is not None}

    async def status(self, method, path, data=None, **headers):
        request = {"data": data, "headers": self.headers(**headers)}
        async with self.session.request(method, self.link + path, **request) as response:
            return response.status

    async def knock(self, **form):
        """What the door still needs, and its complaint."""
        request = {"json": form, "headers": self.headers()}
        async with self.session.post(f"{self.link}/-/knock", **request) as response:
            self.cookie = next(iter(response.cookies.values()), self.cookie)
            answer = await response.json()
        return answer["need"], answer["problem"]

    async def tab(self, **wishes):
        query = {"mode": "plain", "tab": "first"} | wishes
        return Tab(
            await self.session.ws_connect(
                f"{self.link}/-/socket", params=query, headers=self.headers()
            )
        )

    async def enter(self, name, key="", **wishes):
        assert await self.knock(name=name, key=key) == ("", "")
        tab = await self.tab(**wishes)
        await tab.wait_for("Play now" if "mode" in wishes else f"Welcome to Nox, {name}")
        return tab


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.text = ""

    async def wait_for(self, words):
        """In what arrives from now on."""
        start = len(self.text)
        while words not in self.text[start:]:
            assert await self._hear(), (self.socket.close_code, self.text[-2000:])

    async def ask(self, line, words):
        await self.socket.send_str(line)
        await self.wait_for(words)

    async def closing(self):
        while await self._hear():
            pass
        return self.socket.close_code

    async def _hear(self):
        async with asyncio.timeout(PATIENCE):
            message = await self.socket.receive()
        if message.type is aiohttp.WSMsgType.TEXT:
            self.text += f"{message.data}\n"
        return message.type in (aiohttp.WSMsgType.TEXT, aiohttp.WSMsgType.BINARY)
