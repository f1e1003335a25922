import pyte
import pytest
from textual.app import App

from nox_protocol.wire.events import Tables
from tests.support.scenes import MY_TURN, moves_up_to
from tests.support.waiting import until


@pytest.fixture
def frames(monkeypatch):
    """What each frame would write to a terminal."""
    written = []

    def display(app, screen, update):
        if update is not None and not app._batch_count:
            written.append(update.render_segments(app.console))

    monkeypatch.setattr(App, "_display", display)
    return written


def shown(frames, size):
    screen = pyte.Screen(*size)
    pyte.Stream(screen).feed("".join(frames).replace("\n", "\r\n"))
    return "".join(f"{row.rstrip()}\n" for row in screen.display)


async def test_what_is_due_during_a_batch_is_drawn_after_it(showing):
    async with showing(Tables(())) as north:
        compositor = north.app.screen._compositor
        compositor._dirty_regions.add(compositor.size.region)
        with north.app.batch_update():
            assert compositor.render_update() is None
        assert "Play now" in compositor.render_update().render_segments(north.app.console)


@pytest.mark.parametrize("cover", ["c", "question_mark"])
async def test_a_change_does_not_show_through_what_covers_it(showing, frames, cover):
    first, *later = moves_up_to(MY_TURN)
    async with showing(first, size=(46, 36)) as north:
        await north.press(cover)
        for view in later:
            await north.gets(view)
            await until(lambda: shown(frames, (46, 36)) == north.text, lambda: north.text)


async def test_other_colours_do_not_reach_the_next_app_in_the_process(showing, profile):
    async with showing(Tables(())) as north:
        dark = north.app.screen.styles.background
        await north.press("d", "question_mark")
        await north.sees("How to play")
    profile.prefer(light=False)
    async with showing(Tables(())) as north:
        await north.press("question_mark")
        await north.sees("How to play")
        assert north.app.screen.query_one("#frame").styles.background == dark
        assert north.app.page.styles.background == dark
