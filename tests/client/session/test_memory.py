"""A guest's profile, which has only memory and the server."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from nox_client.exercises import lesson
from nox_client.profile.guest import GuestProfile
from nox_client.profile.profile import Preferences
from nox_client.profile.results import Results
from nox_client.puzzles.book import Book
from nox_client.puzzles.missed import Missed
from nox_client.puzzles.progress import Progress
from nox_client.wording.typed_moves import spell
from nox_protocol.wire.limits import MEMORY_BYTES
from nox_server.moderation.orders import Order
from nox_server.startup.operator_commands import carry_out
from nox_server.storage.database import DATABASE_FILE
from tests.support.relay import Relay
from tests.support.screens import client, plain_client
from tests.support.waiting import until
from tests.support.world import World


def kept(host):
    with closing(sqlite3.connect(host.data / DATABASE_FILE)) as database:
        query = "SELECT name, topic, text FROM memories LEFT JOIN players ON id = player"
        return {(name, topic): json.loads(text) for name, topic, text in database.execute(query)}


async def solve(person):
    await person.asks("puzzles", "Your turn")
    await person.asks(str(spell(person.client.here._puzzle.best)), "Streak: 1 day")


async def test_settings_mutes_and_puzzles_follow_a_guest_over_a_restart(host):
    await host.player("Pest")
    async with plain_client(host.address, GuestProfile(), "Ann") as ann:
        await ann.hears("Ann")
        await ann.does("mute Pest")
        ann.client.prefer(light=True, newcomer=False)
        ann.client.profile.change(Missed, lambda old: old.adding([Book.read().puzzles[0]]))
        await solve(ann)
        code, progress = await ann.client.seat_code(), Progress.of(ann.client.profile)
    await host.start()
    async with client(host.address, profile := GuestProfile(), "Ann", code=code) as ann:
        await ann.sees("Puzzles while you wait")
        assert (ann.app.theme, "New to Nox" in ann.text) == ("light", False)
        assert ann.app.client.chat.is_muted("Pest")
        assert [each.key for each in Missed.of(profile).puzzles] == [Book.read().puzzles[0].key]
        await ann.press("z")
        await ann.sees(str(progress.rating), "Streak: 1 day")


async def test_guests_in_one_process_share_nothing_and_touch_no_file(host, monkeypatch):
    for name in ("read", "write_bytes", "make_private_folder", "named_in"):
        monkeypatch.setattr(f"nox_client.profile.files.{name}", lambda *_: pytest.fail("a file"))
    west, east = GuestProfile("Etc/GMT+8"), GuestProfile("Asia/Tokyo")
    async with (
        plain_client(host.address, west, "Ann") as ann,
        plain_client(host.address, east, "Bob") as bob,
    ):
        await asyncio.gather(ann.hears("Ann"), bob.hears("Bob"))
        await ann.does("mute Bob")
        await asyncio.gather(solve(ann), solve(bob))
        await until(lambda: len(kept(host)) == 3)
    assert {name: kept(host)[name, "puzzles"]["run"]["zone"] for name in ("Ann", "Bob")} == {
        "Ann": -8 * 3600,
        "Bob": 9 * 3600,
    }
    assert (west.preferences().muted, east.preferences().muted) == (("bob",), ())


async def test_a_guest_keeps_the_result_of_a_game_against_bots(host):
    async with plain_client(host.address, GuestProfile(), "Ann") as ann:
        await ann.hears("Ann")
        await ann.client.ask(replace(Preferences().plan, bots=("easy",), target=20))
        await ann.play_out()
        await until(lambda: ("Ann", "results") in kept(host))
        code = await ann.client.seat_code()
    async with plain_client(host.address, profile := GuestProfile(), "Ann", code=code) as ann:
        await until(lambda: len(Results.of(profile).games) == 1)
        await ann.asks("results", "(?i)easy")


async def test_a_change_made_while_the_server_is_away_is_kept_once(host):
    async with plain_client(host.address, profile := GuestProfile(), "Ann") as ann:
        await ann.hears("Ann")
        await host.stop()
        await until(lambda: ann.client.server.dropped)
        profile.change(Progress, lambda was: replace(was, tries=was.tries + 1))
        await host.start()
        await until(lambda: kept(host))
        assert kept(host)["Ann", "puzzles"]["tries"] == Progress.of(profile).tries == 1


async def test_a_change_whose_answer_was_lost_is_kept_once_though_another_follows(host):
    def try_once_more():
        profile.change(Progress, lambda was: replace(was, tries=was.tries + 1))

    async with (
        Relay(host.address) as relay,
        plain_client(relay.address, profile := GuestProfile(), "Ann") as ann,
    ):
        await ann.hears("Ann")
        await ann.client.catch_up()
        relay.swallowing.add("down")
        try_once_more()
        await until(lambda: kept(host))
        try_once_more()
        relay.cut()
        relay.swallowing.clear()
        await until(lambda: kept(host)["Ann", "puzzles"]["tries"] > 1)
        assert kept(host)["Ann", "puzzles"]["tries"] == Progress.of(profile).tries == 2


async def test_what_is_too_long_loses_its_oldest_part(host):
    seen = tuple(f"{number:016}" for number in range(5000))
    async with plain_client(host.address, profile := GuestProfile(), "Ann") as ann:
        await ann.hears("Ann")
        profile.change(Progress, lambda was: replace(was, rating=1500, seen=seen))
        await until(lambda: kept(host))
    stored = kept(host)["Ann", "puzzles"]
    assert (stored["rating"], stored["seen"][-1]) == (1500, seen[-1])
    assert MEMORY_BYTES / 2 < len(json.dumps(stored, separators=",:")) <= MEMORY_BYTES


async def test_a_release_forgets_it_all(host):
    for name in ("Ann", "Bob"):
        async with plain_client(host.address, GuestProfile(), name) as person:
            await person.hears(name)
            await person.does("mute Pest")
    await asyncio.to_thread(carry_out, host.data, Order("release", "Bob"))
    assert list(kept(host)) == [("Ann", "settings")]


async def test_a_returning_guest_is_not_read_the_chat_of_whom_they_muted(host):
    pest, friend = await host.player("Pest"), await host.player("Cy")
    async with plain_client(host.address, GuestProfile(), "Ann") as ann:
        await ann.hears("Ann")
        await ann.does("mute Pest")
        code = await ann.client.seat_code()
    for peer, line in ((pest, "nonsense"), (friend, "good evening")):
        await peer.ask("chat", "done", text=line, lobby=True, id=1)
    async with plain_client(host.address, GuestProfile(), "Ann", code=code) as ann:
        await ann.hears("good evening")
        assert "nonsense" not in ann.text


async def test_a_guest_who_has_done_the_lessons_is_not_offered_them_again(host, monkeypatch):
    monkeypatch.setattr(lesson, "REPLY_SECONDS", 0)
    async with plain_client(host.address, GuestProfile(), "Ann") as ann:
        await ann.asks("tutorial", "Lesson 1")
        for task in lesson.TASKS:
            await ann.does(str(spell(task.move)))
        await ann.hears("That is all of Nox")
        code = await ann.client.seat_code()
    async with client(host.address, GuestProfile(), "Ann", code=code) as ann:
        await ann.sees("Puzzles while you wait")
        assert "New to Nox" not in ann.text


def test_a_program_on_another_machine_cannot_store_anything():
    visitor = World().visitor()
    visitor.cable.loopback, visitor.cable.encrypted = False, True
    visitor.hello("Eve")
    assert visitor.ask("remember", topic="settings", text="{}")["reason"] == "not_a_guest"
    assert visitor.ask("memory")["texts"] == {}
