"""A guest at the web door who does what the page's script does, without a browser."""

import asyncio
import html
import re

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

    async def tab(self, query="", **arrival):
        address = f"{self.link}/-/socket{query}"
        socket = await self.session.ws_connect(address, headers=self.headers())
        await socket.send_json({"tab": "first"} | arrival)
        return Tab(socket)

    async def enter(self, name, key="", **arrival):
        assert await self.knock(name=name, key=key) == ("", "")
        tab = await self.tab(**arrival)
        await tab.until(lambda: tab.state.get("bookmark") is not None)
        return tab


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.parts, self.state, self.farewell = {}, {}, ""
        self.updates = []
        self._heard = asyncio.Event()
        # Like a browser, it reads and answers pings whatever its guest is doing.
        self._reading = asyncio.create_task(self._read())

    @property
    def text(self):
        return html.unescape(re.sub("<[^>]*>", "", "".join(self.parts.values())))

    def of_hand(self, name):
        found = re.search(f' data-{name}="([^"]*)"', self.parts.get("hand", ""))
        return found and found[1]

    @property
    def moves(self):
        listed = "".join(part for name, part in self.parts.items() if name.startswith("moves-"))
        return re.findall(r'data-move="(\d+) (\d):(\d*)"', listed)

    def offers(self, action):
        return any(f'data-do="{html.escape(action)}"' in part for part in self.parts.values())

    async def send(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def press(self, label):
        """The first button that has this in its label."""

        def button():
            buttons = re.findall(r'data-do="([^"]*)"(.*?)</', "".join(self.parts.values()), re.S)
            return next((action for action, rest in buttons if label in rest), None)

        await self.until(button)
        await self.send("do", action=html.unescape(button()))

    async def play(self, choose=min):
        card, seat, onto = (int(each) if each else None for each in choose(self.moves))
        await self.send("play", position=self.of_hand("position"), card=card, seat=seat, onto=onto)

    async def go_on(self, choose=min):
        """Plays, or ends the look at a round's scores, if either is due. Returns whether it was."""
        before = self.parts.get("hand")
        if self.of_hand("playable") is not None:
            await self.play(choose)
        elif self.offers("onward"):
            await self.send("do", action="onward")
        else:
            return False
        await self.until(lambda: self.parts.get("hand") != before)
        return True

    async def play_to_the_end(self):
        while "place over" not in self.parts["main"]:
            assert await self.go_on() or await self.hear()

    async def until(self, holds):
        while not holds():
            assert await self.hear(), (self.socket.close_code, self.farewell, self.text)

    async def wait_for(self, pattern):
        await self.until(lambda: re.search(pattern, self.text))
        return re.search(pattern, self.text)

    async def closing(self):
        while await self.hear():
            pass
        return self.socket.close_code

    async def hear(self):
        """Waits for the next update. False if the socket has closed."""
        if self._reading.done():
            return self._reading.result()
        self._heard.clear()
        try:
            async with asyncio.timeout(PATIENCE):
                return await self._heard.wait()
        except TimeoutError as error:
            error.add_note(self.text)
            raise

    async def _read(self):
        async for message in self.socket:
            if message.type is aiohttp.WSMsgType.TEXT:
                self.updates.append(update := message.json())
                if "main" in (parts := update.get("parts", {})):
                    # What lay within it has gone.
                    self.parts = {k: self.parts.get(k, "") for k in ("top", "chat", "layer")}
                self.parts |= parts
                self.state = update.get("state", self.state)
                self.farewell = update.get("farewell", "")
                self._heard.set()
        self._heard.set()
        return False


async def seat_together(host, *others, **rules):
    """At a new table of the first. Returns its code."""
    await host.press("Play now")
    code = (await host.wait_for(r"Table ([A-Z]{4})"))[1]
    for field, value in rules.items():
        await host.send("choose", field=field, value=str(value))
    for other in others:
        await other.press("Play now: join")
    await host.wait_for(f"{len(others) + 1} of 6")
    return code
