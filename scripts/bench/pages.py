"""The web door's part of `scripts.bench.doors`. Its guests send what the page's script does."""

import asyncio
import random
import shutil
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

import aiohttp
import psutil

from tests.support.phone import QUIET_BROWSER
from tests.support.process import ServerProcess
from tests.support.web_guest import WebGuest, seat_together

_MOVE_SECONDS = 2
# Within the page, because Playwright's own steps would be slowed and counted too.
_HASTY_GUEST = """
const shown = async (selector) => {
  const frame = () => new Promise(requestAnimationFrame);
  while (!document.querySelector(selector)?.checkVisibility()) await frame();
  await frame();
  return document.querySelector(selector);
};
window.seated = (async () => {
  await new Promise((loaded) => addEventListener("DOMContentLoaded", loaded));
  const field = await shown("input[name=name]");
  field.value = "Ann";
  field.form.requestSubmit();
  (await shown("#main [data-do=open]")).click();
  await shown("#main.waiting");
  return performance.now();
})();
"""


@asynccontextmanager
async def _open_door():
    """The door's process and link, and a way to bring a guest as far as the lobby."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(sys.executable).with_name("nox-server")
        server = ServerProcess(program, Path(folder, "data"), "--web", 0)
        link = server.wait_for(r"opens (http\S+)/")[1]
        family = psutil.Process(server.process.pid).children()
        (door,) = (each for each in family if "nox_web" in each.cmdline())
        unlimited, cookies = aiohttp.TCPConnector(limit=0), aiohttp.DummyCookieJar()
        async with aiohttp.ClientSession(connector=unlimited, cookie_jar=cookies) as session:

            async def arrive(name):
                guest = WebGuest(session, link)
                await guest.status("GET", "/")
                await guest.knock()
                return await guest.enter(name)

            try:
                yield door, link, arrive
            finally:
                server.kill()


async def first_visit(report):
    """The first guest of a fresh door, in a browser with no cache and a quarter of the speed."""
    from playwright.async_api import async_playwright

    async with _open_door() as (_door, link, _arrive), async_playwright() as playwright:
        program = shutil.which("chromium")
        browser = await playwright.chromium.launch(executable_path=program, args=QUIET_BROWSER)
        page = await browser.new_page(viewport={"width": 390, "height": 664}, is_mobile=True)
        tools = await page.context.new_cdp_session(page)
        await tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        await page.add_init_script(_HASTY_GUEST)
        await asyncio.sleep(1)
        await page.goto(link)
        took = await page.evaluate("seated")
    report.add("from the link to a seat, typing aside (ms)", "first visit", took)


async def pages_arriving(report):
    async with _open_door() as (_door, _link, arrive):
        began = time.perf_counter()
        await asyncio.gather(*(arrive(f"Guest{number}") for number in range(30)))
        took = 1000 * (time.perf_counter() - began)
    report.add("until the last page has the lobby (ms)", "30 at a fresh door", took)


async def pages_playing(report, guests=200, seconds=60):
    async with _open_door() as (door, _link, arrive):
        tables, waits = [], []
        for first in range(0, guests, 4):
            tables.append([await arrive(f"Guest{first + seat}") for seat in range(4)])
            await seat_together(*tables[-1])
            await tables[-1][0].press("Start the game")
            for tab in tables[-1]:
                await tab.until(lambda tab=tab: tab.of_hand("turn"))
            if not first:
                with_four = door.memory_full_info().pss
        games = asyncio.gather(*(_play(each, waits) for each in tables))
        door.cpu_percent()
        if (await asyncio.wait([games], timeout=seconds))[0]:
            games.result()
        busy, memory = door.cpu_percent(), door.memory_full_info().pss
        games.cancel()
        await asyncio.gather(games, return_exceptions=True)
    subject, waits = f"{guests} playing", sorted(waits)
    report.add("Play to the last page, median (ms)", subject, median(waits))
    report.add(
        "Play to the last page, 99th percentile (ms)", subject, waits[len(waits) * 99 // 100]
    )
    report.add("moves timed", subject, len(waits))
    report.add("the door's share of a core (%)", subject, busy)
    report.add("the door's PSS (MB)", subject, memory / 1e6)
    report.add("PSS for each further page (MB)", subject, (memory - with_four) / (guests - 4) / 1e6)


async def _play(tabs, waits):
    await asyncio.sleep(random.uniform(0, _MOVE_SECONDS))
    while True:
        for tab in tabs:
            tab.updates.clear()
            if tab.offers("onward"):
                await tab.go_on()
        (mover,) = (tab for tab in tabs if tab.of_hand("playable") is not None)
        turn, began = mover.of_hand("turn"), time.perf_counter()
        await mover.play(random.choice)
        for tab in tabs:
            await tab.until(lambda tab=tab, turn=turn: tab.of_hand("turn") != turn)
        waits.append(1000 * (took := time.perf_counter() - began))
        await asyncio.sleep(_MOVE_SECONDS - took)
