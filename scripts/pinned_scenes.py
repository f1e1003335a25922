"""What people do before a release's files are pinned, so that each kind of data is in them."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import aiohttp

from nox_client.profile.profile import Profile
from nox_client.profile.results import Results
from nox_client.puzzles.missed import Missed
from nox_protocol.wire.requests import Practise
from tests.support.peer import Peer
from tests.support.screens import plain_client
from tests.support.waiting import until
from tests.support.web_guest import WebGuest

PROGRAMS = Path(sys.executable).parent


async def _arrive(address, name, token=None):
    peer = await Peer.connect(address)
    await peer.hello(name, token=token)
    return peer


def _tokens(peers):
    return {peer.welcome["name"]: peer.welcome["token"] for peer in peers}


async def begin_an_evening(address, folder):
    """Leaves a finished game, its rematch under way and a waiting table. Returns the tokens."""

    def type_as_north(*lines):
        subprocess.run(
            [PROGRAMS / "nox-client", str(address), "--name", "North", "--plain"],
            input="".join(f"{line}\n" for line in lines).encode(),
            env={"NOX_PROFILE": str(folder / "profile"), "PATH": os.defpath},
            cwd=folder,
            stdout=subprocess.DEVNULL,
            check=True,
        )

    type_as_north("mute Zoë", "say Who is in?", "open target 60 seats 2")
    (key_file,) = (folder / "profile").glob("keys/*/*.json")
    north = await _arrive(address, "North", json.loads(key_file.read_text())["token"])
    east, west = await _arrive(address, "Éast"), await _arrive(address, "West")
    await east.ask("join", "view", table=north.welcome["table"])
    await north.ask("configure", "view", hints=False)
    north.send("start")
    await asyncio.gather(north.finish(), east.finish())
    type_as_north("export", "rematch", "set target 10 hints on", "say Again!")
    east.send("rematch")
    await east.view_where(lambda view: view["phase"] != "over")
    north = await _arrive(address, "North", north.welcome["token"])
    await east.ask("contribute", "view", commitment=east.view["commitment"], randomness="e" * 64)
    await asyncio.gather(*(p.play_until(lambda view: view["turn"] >= 4) for p in (north, east)))
    type_as_north()
    await west.ask("create", "view", variant="harsh", seats=4, timer=3600)
    await west.ask("add_bot", "view", level="hard")
    return _tokens([north, east, west])


async def begin_a_tournament(address, data):
    """Leaves it in its second game, and Pest banned. Returns the tokens and the standings."""
    peers = [await _arrive(address, name) for name in ("North", "East", "South", "West")]
    pest = await _arrive(address, "Pest")
    subprocess.run([PROGRAMS / "nox-server", "--data", data, "--ban", "Pest"], check=True)
    wish = {"variant": "standard", "games": 2, "target": 20, "name": "Cup", "timer": 3600}
    code = (await peers[0].ask("open_tournament", "tournament", **wish))["tournament"]
    for peer in peers[1:]:
        await peer.ask("enter", "tournament", tournament=code)
    peers[0].send("begin", tournament=code)

    async def play_into_the_second(peer):
        await peer.finish()
        await peer.play_until_told(lambda message: message.get("turn") == 3)

    await asyncio.gather(*map(play_into_the_second, peers))
    latest = [each for each in peers[0].received if each["type"] == "tournament"][-1]
    points = {each["name"]: each["points"] for each in latest["standings"]}
    return {"tokens": _tokens(peers), "banned": _tokens([pest]), "points": points}


async def visit_the_page(link):
    """Leaves a guest with a new name and a setting. Returns their cookie and seat code."""
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        guest = WebGuest(session, link)
        tab = await guest.enter("Phone")
        await tab.send("do", action="settings")
        await tab.wait_for("Motion")
        await tab.send("choose", field="motion", value="False")
        await tab.send("back")
        await tab.send("do", action="name")
        await tab.wait_for("new name")
        await tab.send("answer", text="Zoë")
        await tab.wait_for("You are Zoë")
        await tab.send("do", action="code")
        code = (await tab.wait_for(r"\w{4}-\w{4}"))[0]
        return {"cookie": guest.headers()["Cookie"], "code": code}


async def play_alone(folder):
    """Leaves results, a missed move, a puzzle tried, and a game with a move taken back."""
    profile = Profile(folder)
    async with plain_client(None, profile, "North") as north:
        await north.asks("puzzles", "Your turn")
        await north.asks(str(north.client.here.view.hand[0]), "rating")
    plan = Practise("standard", ("easy",), 30, "fast")
    async with plain_client(None, profile, "North", mode="solo", plan=plan) as north:
        while not Missed.of(profile).puzzles:
            await north.hears("Round 1")
            await north.play_out()
            await until(lambda: Results.of(profile).games[-1].loss is not None)
            north.type("rematch")
        await north.hears("Round 1")
        for _ in range(2):
            await north.move()
        await north.insists("undo", "(?s)unrated.*Your turn")
        return {"turn": north.view.turn, "hand": north.view.hand}
