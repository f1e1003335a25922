"""Run pytest with --snapshot-update after a change to the look, and read the difference."""

from itertools import product

import pytest

from tests.support.scenes import SCENES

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
            await north.pilot.resize_terminal(*size)
            await north.pilot.pause()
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
