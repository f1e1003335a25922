"""What each release stored still opens, and what it accepted is still accepted.

Nothing in releases/ is ever edited. If one of these fails, the code has to change.
"""

import asyncio
import inspect
import json
import random
import re
import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256
from http.cookies import SimpleCookie
from pathlib import Path

import aiohttp
import msgspec
import pytest

from nox_client.profile.profile import Profile
from nox_client.profile.results import Results
from nox_client.puzzles.missed import Missed
from nox_client.puzzles.progress import Progress
from nox_client.replay.importing import read_game
from nox_protocol.game.record import Record
from nox_protocol.wire.codec import REQUESTS
from nox_server.clock import LoopClock
from nox_server.login.identity import Claim, identify
from nox_server.login.tickets import Ticket
from nox_server.storage import schema
from scripts import recording
from scripts.pin_release import flags_of
from tests.support.conversation import matches, read_conversation, replay
from tests.support.screens import client, plain_client
from tests.support.web_guest import WebGuest

RELEASES = sorted(Path(__file__).with_name("releases").iterdir())
PINNED_0_2_0 = f"{(RELEASES[1] / 'nox.sqlite3').as_uri()}?immutable=1"


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def releases_with(name):
    having = [folder for folder in RELEASES if (folder / name).exists()]
    return pytest.mark.parametrize("release", having, ids=lambda folder: folder.name)


async def restart_on(host, folder, **options):
    await host.stop()
    shutil.rmtree(host.data)
    host.data.mkdir()
    shutil.copy(folder / "nox.sqlite3", host.data)
    await host.start(**options)
    return host


@pytest.fixture
async def upgraded(host, release, monkeypatch):
    """Today's server on the release's database, on the day when that was made."""
    made = first(release, "South", "record")["record"]["date"]
    monkeypatch.setattr(LoopClock, "date", lambda _: made)
    return await restart_on(host, release, pace=1e6)


def first(release, who, kind):
    steps = read_conversation(release / "conversation.jsonl")
    return next(m for step in steps for m in step["got"].get(who, ()) if m["type"] == kind)


async def test_the_database_opens_whole_and_the_conversation_gets_its_answers(upgraded, release):
    await replay(read_conversation(release / "conversation.jsonl"), upgraded.connect)


async def test_the_profile_leads_back_to_its_seat_and_still_proves_the_shuffle(
    upgraded, release, tmp_path
):
    profile = Profile(shutil.copytree(release / "profile", tmp_path / "profile"))
    assert [server.id for server in profile.servers()] == [
        first(release, "North", "pong")["server"]
    ]
    async with client(upgraded.address, profile) as north:
        await north.sees("North", "(you)", "Your hand")
        assert list(north.view.hand) == first(release, "North", "view")["hand"]
        assert north.app.theme == "light"
        assert north.app.client.chat.is_muted("ZOË")
        pledges = {
            json.loads(f.read_text())["randomness"] for f in release.glob("profile/secrets/*")
        }
        assert north.app.client.table.shuffle.contribution().randomness in pledges


@pytest.mark.parametrize("key", ["SHA256:fingerprint", "browser:digest"])
def test_the_doors_keys_and_the_seat_codes_of_0_2_0_still_open_their_seats(key):
    old = sqlite3.connect(":memory:", isolation_level=None)
    with closing(old), closing(sqlite3.connect(PINNED_0_2_0, uri=True)) as pinned:
        pinned.backup(old)
        query = "UPDATE players SET ssh_key = ?, code_hash = ? WHERE name = 'North'"
        old.execute(query, (key, sha256(b"2WTDEHMH").digest()))
        schema.migrate(old)
        ticket = Ticket("192.0.2.1", key, lambda: None, vouched=key.startswith("browser"))
        for code, door in ((None, ticket), ("2WTD-EHMH", None)):
            claim = Claim("North", None, code, "fresh", "2222-2222", door)
            assert identify(claim, random.Random(0), 0, old).player.name == "North"


@releases_with("tournament")
async def test_the_tournament_is_played_to_its_end_and_the_ban_holds(host, release):
    await restart_on(host, release / "tournament", pace=0)
    left = json.loads((release / "tournament.json").read_text())
    ((name, token),) = left["banned"].items()
    pest = await host.connect()
    assert await pest.refusal("hello", protocol=1, name=name, token=token) == "banned"
    peers = [await host.player(name, token=token) for name, token in left["tokens"].items()]
    podium, *_ = await asyncio.gather(*(peer.finish_tournament() for peer in peers))
    resumed = next(each for each in peers[0].received if each["type"] == "tournament")
    assert {each["name"]: each["points"] for each in resumed["standings"]} == left["points"]
    assert sum(each["points"] for each in podium["standings"]) == 2 * sum(left["points"].values())


@releases_with("backup")
async def test_the_backup_brings_back_the_certificate_and_a_guest_of_the_page(host, release):
    left = json.loads((release / "backup.json").read_text())
    await restart_on(host, release / "backup", web=0)
    assert left["certificate"] in host.banner
    async with aiohttp.ClientSession() as session:
        guest = WebGuest(session, re.search(r"opens (http\S+)/", host.banner)[1])
        guest.cookie = SimpleCookie(left["cookie"])["nox"]
        tab = await guest.tab()
        await tab.wait_for("You are Zoë")
        await tab.until(lambda: "still" in tab.state["marks"])
    assert (await host.player("Zoë", code=left["code"])).welcome["name"] == "Zoë"


@releases_with("alone")
async def test_results_puzzles_and_the_solo_game_open_whole(release, tmp_path):
    profile = Profile(shutil.copytree(release / "alone", tmp_path / "alone"))
    kept = {
        "people": profile.preferences(),
        "results": Results.of(profile),
        "puzzles": Progress.of(profile),
        "missed": Missed.of(profile),
    }
    for topic, read in kept.items():
        (path,) = release.glob(f"alone/{topic}/*.json")
        again = json.loads(msgspec.json.encode(read))
        assert matches(json.loads(path.read_text()) | {"version": read.version}, again, {})
    async with plain_client(None, profile, mode="solo") as north:
        await north.hears("Your turn")
        resumed = {"turn": north.view.turn, "hand": list(north.view.hand)}
        assert resumed == json.loads((release / "alone.json").read_text())
        assert (north.view.altered, north.view.practice) == (True, True)


def test_the_exported_game_opens_whole(release):
    stored = msgspec.convert(first(release, "South", "record")["record"], Record)
    assert read_game(release / "game.txt") == stored


def test_every_flag_is_still_there(release):
    for program, flags in json.loads((release / "flags.json").read_text()).items():
        assert set(flags) <= set(flags_of(program))


def test_every_request_is_in_some_release_or_in_the_recording_for_the_next():
    steps = [step for each in RELEASES for step in read_conversation(each / "conversation.jsonl")]
    coming = re.findall(r'send\(\s*"\w+",\s*"(\w+)"', inspect.getsource(recording))
    assert {step["sent"]["type"] for step in steps} | {"pong", *coming} == set(REQUESTS)


@pytest.mark.parametrize(
    ("value", "accepted"),
    [
        ({"a": [1, "x", "x", 9], "new": 0}, True),
        ({"a": [True, "x", "x", 9]}, False),
        ({"a": [1, "x", "y", 9]}, False),
        ({"a": [1, "x", "x", None]}, False),
        ({"a": [1, "x", "x", 9, 9]}, False),
        ({}, False),
    ],
)
def test_a_recording_allows_new_fields_and_nothing_else(value, accepted):
    assert matches({"a": [1, "$same", "$same", "*"]}, value, {}) == accepted
