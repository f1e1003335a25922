"""Page guests play, tap anything, lock their phones, leave and come, while memory is watched."""

import argparse
import asyncio
import html
import re
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import aiohttp
import psutil

from nox_client.locales import NAMES
from nox_server.storage.folder import ERRORS_FILE
from tests.support.process import ServerProcess
from tests.support.web_guest import WebGuest

_LOOK_SECONDS, _LOCK_SECONDS, _REPORT_SECONDS = 3, 12, 300
_ONWARD = re.compile(r"onward|close|start|rematch|begin|next|bot|open|join \w+|enter \w+")
_TYPED = ["", " ", "good game", "BCDF", "<b>&amp;", "Zoë", "7K2M-9XQ4", "三" * 300, "\u202e\x1b["]


class Party:
    def __init__(self, session, link, seed):
        self.tally = Counter()
        self._session, self._link, self._random = session, link, Random(seed)
        self._numbers = count()

    async def keep_a_place_filled(self):
        await asyncio.sleep(self._random.uniform(0, 30))
        while True:
            await self._visit(f"Guest {next(self._numbers)}")

    async def _visit(self, name):
        random, guest = self._random, WebGuest(self._session, self._link)
        arrival = {"language": random.choice(list(NAMES)), "touch": True}
        assert await guest.knock(name=name) == ("", "")
        self.tally["guests"] += 1
        while True:
            tab = await guest.tab(**arrival)
            with suppress(ConnectionError):
                while random.random() > 0.02 and not tab.socket.closed:
                    await asyncio.sleep(random.expovariate(1 / _LOOK_SECONDS))
                    await self._tap(tab)
            await tab.socket.close()
            if random.random() < 0.2:
                return
            self.tally["locks"] += 1
            await asyncio.sleep(random.expovariate(1 / _LOCK_SECONDS))
            arrival |= {"unasked": True, "bookmark": tab.state.get("bookmark") or {}}

    async def _tap(self, tab):
        random, page = self._random, "".join(tab.parts.values())
        tab.updates.clear()
        buttons = [html.unescape(each) for each in re.findall(r'data-do="([^"]*)"', page)]
        if random.random() < 0.1:
            await self._fidget(tab, page, buttons)
        elif tab.of_hand("playable") is not None and tab.moves:
            self.tally["moves"] += 1
            await tab.play(random.choice)
        elif tab.parts.get("layer"):
            await (self._fidget(tab, page, buttons) if random.random() < 0.5 else tab.send("back"))
        elif onward := list(filter(_ONWARD.fullmatch, buttons)):
            await tab.send("do", action=random.choice(onward))

    async def _fidget(self, tab, page, buttons):
        random = self._random
        actions = [*buttons, *tab.state.get("keys", {}).values()]
        choices = [
            (field, value)
            for field, options in re.findall(r'<select name="(\w+)">(.*?)</select>', page, re.S)
            for value in re.findall(r'value="([^"]*)"', options)
        ]
        messages = [
            *(("do", {"action": each}) for each in actions),
            *(("choose", {"field": field, "value": value}) for field, value in choices),
            ("answer", {"text": random.choice(_TYPED), "way": random.randrange(3)}),
            ("say", {"text": random.choice(_TYPED)}),
            ("menu", {}),
            ("back", {}),
        ]
        kind, fields = random.choice(messages)
        self.tally["taps at random"] += 1
        await tab.send(kind, **fields)


async def soak(server, chosen):
    link, game = server.wait_for(r"opens (http\S+)/")[1], psutil.Process(server.process.pid)
    (door,) = (each for each in game.children() if "nox_web" in each.cmdline())
    unlimited, cookies = aiohttp.TCPConnector(limit=0), aiohttp.DummyCookieJar()
    async with aiohttp.ClientSession(connector=unlimited, cookie_jar=cookies) as session:
        party = Party(session, link, chosen.seed)
        guests = asyncio.gather(*(party.keep_a_place_filled() for _ in range(chosen.guests)))
        for passed in range(0, chosen.seconds, _REPORT_SECONDS):
            step = min(_REPORT_SECONDS, chosen.seconds - passed)
            if (await asyncio.wait([guests], timeout=step))[0]:
                guests.result()
            sizes = (each.memory_info().rss / 1e6 for each in (game, door))
            print("{:5} s: server {:.1f} MB, door {:.1f} MB".format(passed + step, *sizes))
        guests.cancel()
        await asyncio.gather(guests, return_exceptions=True)
    return party.tally + Counter({"games finished": server.log.count(" finished and ")})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guests", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=3600)
    parser.add_argument("--seed", type=int, default=0)
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        program = Path(sys.executable).with_name("nox-server")
        server = ServerProcess(program, data, "--web", 0, "--pace", 1, "--grace", 20)
        try:
            tally = asyncio.run(soak(server, chosen))
        finally:
            server.kill()
            if has_bugs := (errors := Path(data, ERRORS_FILE)).exists():
                print(errors.read_text())
    if has_bugs or "has stopped" in server.log:
        raise SystemExit("The server or its door met a bug.")
    print("No bug was met:", ", ".join(f"{n:,} {what}" for what, n in tally.items()))


if __name__ == "__main__":
    main()
