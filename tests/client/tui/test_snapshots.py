"""Run pytest with --snapshot-update after a change to the look, and read the difference."""

from itertools import product

import pytest

from nox_client.profile import results
from tests.support.scenes import SCENES
from tests.support.screens import client

PICTURES = [
    *product(SCENES, [(80, 24), (120, 40)]),
    *product(["aiming", "ending"], [(46, 36), (100, 20), (200, 55)]),
]


@pytest.mark.parametrize("scene", SCENES)
async def test_no_size_crashes_a_screen(showing, scene):
    happenings, keys, expected = SCENES[scene]
    async with showing(*happenings) as north:
        await north.go_through(keys)
        for size in ((1, 1), (2, 30), (30, 2), (12, 7), (60, 16), (79, 23), (80, 24)):
            await north.resize(*size)
            assert len(north.text.splitlines()) == size[1]
        await north.sees(*expected)


@pytest.mark.parametrize(
    ("scene", "size"), PICTURES, ids=[f"{scene}-{w}x{h}" for scene, (w, h) in PICTURES]
)
async def test_screen(showing, snapshot, scene, size):
    happenings, keys, expected = SCENES[scene]
    async with showing(*happenings, size=size) as north:
        await north.go_through(keys)
        await north.sees(*expected)
        assert await north.snapshot() == snapshot


@pytest.mark.parametrize("size", [(80, 24), (46, 19)], ids=["80x24", "46x19"])
@pytest.mark.parametrize("page", ["home", "results"])
async def test_screen_before_any_login(profile, no_search, snapshot, page, size):
    for number, loss in enumerate((31, 24, 27, 18, 20, 12, 14)):
        level = "easy" if number < 4 else "hard"
        result = results.Result(str(number), 0, "standard", level, 3, number % 2 == 1, error=loss)
        results.keep(profile, result)
    async with client(None, profile, size=size) as north:
        await north.sees("Where to play")
        if page == "results":
            await north.click("Your results")
            await north.sees("won 2 of 4", "lately 1.8%")
        assert await north.snapshot() == snapshot
