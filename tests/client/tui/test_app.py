import pytest

from nox_protocol.wire.requests import Say
from tests.support.positions import game_with
from tests.support.views import view_of

GAME = game_with((15, 14), (11, 12, 13, 7, 4), hand=(1, 7, 13))


async def test_colours_swap_at_the_table_but_not_while_typing(showing, profile):
    async with showing(view_of(GAME)) as north:
        await north.press("d", "c", "d", "enter")
        assert profile.preferences().light
        assert north.app.screen.styles.background.hex == "#FFFFFF"
        assert north.sent == [Say("d", lobby=False)]


@pytest.mark.parametrize("opener", ["question_mark", "s", "i", "q"])
async def test_colours_swap_in_a_dialog_too(showing, opener):
    async def colours(*keys):
        await north.press(*keys)
        await north.pilot.pause()
        strips = north.app.screen._compositor.render_strips()
        return {segment.style.color for strip in strips for segment in strip if segment.style}

    async with showing(view_of(GAME)) as north:
        dark, swapped = await colours(opener), await colours("d")
        assert dark != swapped == await colours("escape", opener)
