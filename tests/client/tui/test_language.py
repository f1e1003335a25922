"""Every place and dialog, in a language that leaves no translated letter as it was."""

import asyncio
import re
from itertools import accumulate

import pytest

from nox_client import locales
from nox_client.profile.results import Result, keep
from nox_protocol.wire.address import Address
from tests.support.brackets import CYRILLIC, bare_english, read_back
from tests.support.scenes import GUESTS, OTHER_SCENES, SCENES
from tests.support.screens import client
from tests.support.waiting import until

ALL_SCENES = SCENES | OTHER_SCENES
NAMES = (*GUESTS, "Zoë", "Easy bot", "Medium bot", "Hard bot", "Ada", "Ben", "Cleo", "Dan", "Eve")
CODES = ("NOX", "BCDF", "GHJK", "LMNPQ", "K7QF-2M9X", "nox-client", "--table", "attic", "att…")
KEYS = ("Enter", "Esc", "Space", "Tab", "Home", "End", "Ctrl")
CHAT = ("Nice one", "hi")
# A name may be cut short, or partly covered by a dialog.
ALLOWED = (*(start for name in NAMES for start in accumulate(name)), *CODES, *KEYS, *CHAT)
ALLOWED += tuple(start for name in locales.NAMES.values() for start in accumulate(name))


async def assert_translated(seat, *expected):
    await until(lambda: all(each in read_back(seat.text) for each in expected), lambda: seat.text)
    await seat.pilot.pause()
    assert bare_english(seat.text, ALLOWED) == [], read_back(seat.text)


@pytest.mark.parametrize("scene", ALL_SCENES)
async def test_no_scene_has_bare_english(showing, scene):
    happenings, steps, expected = ALL_SCENES[scene]
    async with showing(*happenings, language=CYRILLIC) as north:
        await north.go_through(steps)
        await assert_translated(north, *expected)
        # A large window has more panels, and a narrow one has shorter words.
        for size in ((160, 50), (46, 36)):
            await north.resize(*size)
            await assert_translated(north)


def cut_off(text):
    """A name may be cut short, and so may the note after it."""
    return [
        found
        for found in re.findall(r"(\w*) ?(\([^)…\n]*)?…", text.replace("a b e…", ""))
        if not any(name.split()[0].startswith(found[0]) and found[0] for name in NAMES)
    ]


@pytest.mark.parametrize("scene", ALL_SCENES)
async def test_no_language_has_more_cut_off_than_english(showing, scene):
    happenings, steps, expected = ALL_SCENES[scene]
    async with showing(*happenings) as north:
        await north.go_through(steps)
        await north.sees(*expected)
        for size in ((80, 24), (46, 36)):
            await north.resize(*size)
            screens = {}
            for code in locales.NAMES:
                north.app.client.speak(code)
                await north.pilot.pause()
                screens[code] = north.text
            assert len(set(screens.values())) == len(screens)
            for text in screens.values():
                rows = zip(text.splitlines(), screens["en"].splitlines(), strict=True)
                assert [own for own, usual in rows if cut_off(own) and "…" not in usual] == [], text


async def test_the_places_without_a_server_have_none(profile, no_search):
    keep(profile, Result("ab" * 32, 0, "standard", "easy", 3, won=True, loss=20))
    async with client(None, profile, "North", language=CYRILLIC) as north:
        await assert_translated(north, "Where to play")
        await north.press("up", "up", "enter")
        await assert_translated(north, "won 1 of 1")
        await north.press("n", "enter")
        await assert_translated(north, "Round 1")
        await north.press("o", "up", "up", "enter", "up", "enter")
        await until(lambda: north.app.client.where == "alone", lambda: north.text)
        await assert_translated(north, "Your results")
        await north.resize(40, 12)
        await assert_translated(north, "needs")


async def test_connecting_has_none(profile):
    callers = []
    async with await asyncio.start_server(
        lambda _, line: callers.append(line), "127.0.0.1"
    ) as mute:
        address = Address(*mute.sockets[0].getsockname())
        async with client(address, profile, "North", language=CYRILLIC) as north:
            await assert_translated(north, "Connecting")
            await until(lambda: callers)
        for line in callers:
            line.close()
