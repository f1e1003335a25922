"""Run pytest with --snapshot-update after a change to the look, and read the difference."""

import pytest

from tests.support.scenes import SCENES


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("scene", SCENES)
async def test_screen(showing, snapshot, scene, size):
    happenings, keys, expected = SCENES[scene]
    async with showing(*happenings, size=size) as north:
        await north.go_through(keys)
        await north.sees(*expected)
        assert await north.snapshot() == snapshot
