from itertools import islice
from random import Random
from types import SimpleNamespace

import pytest
from textual.geometry import Size

from nox_client.replay.steps import steps_of
from nox_client.tui.playfield import motion
from nox_client.tui.playfield.layout import arrange
from nox_client.tui.playfield.playfield import Playfield
from nox_protocol.game.move import Move
from nox_protocol.wire.requests import Play
from tests.support.positions import game_with, new_game, random_game
from tests.support.views import view_of

GAME = game_with((15, 14), (11, 12, 13), hand=(4, 7, 13))
ONE_ON = GAME.play(Move(4, 1, 11))
TWO_ON = ONE_ON.play(Move(1, 0))


@pytest.fixture
def clock(monkeypatch):
    """Motion is on, and its time stands still until the test moves it."""
    monkeypatch.delenv("TEXTUAL_ANIMATIONS")
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now)
    for module in ("playfield.playfield", "bodies.board"):
        monkeypatch.setattr(f"nox_client.tui.{module}.time", clock)
    return clock


def moving(seat):
    return seat.app.page.query_one(Playfield).subject.frame is not None


def test_every_card_lands_on_its_kitty_within_400_ms():
    states, moves = zip(*islice(random_game(new_game(4), Random(0)), 200), strict=True)
    layout = arrange(Size(120, 32), 4, 0)
    for step in steps_of(moves, view_of(states[-1])):
        frames = list(motion.frames_of(step, layout.hand_slot(0), layout))
        assert 0 < len(frames) * motion.FRAME_SECONDS <= motion.LONGEST_SECONDS < 0.4
        landing = [frame.sprite.at for frame in frames if frame.sprite][-1]
        assert layout.kitties[step.played.seat].contains_region(landing)


async def test_a_card_travels_and_then_the_table_is_still(showing, clock):
    async with showing(view_of(GAME)) as north:
        await north.gets(view_of(ONE_ON))
        assert moving(north)
        clock.now += 0.4
        await north.sees("29 −7")
        assert not moving(north)


async def test_motion_never_delays_a_key(showing, clock):
    async with showing(view_of(GAME, seat=1)) as east:
        await east.gets(view_of(ONE_ON, seat=1))
        assert moving(east)
        await east.press("1", "enter")
        assert (moving(east), east.sent) == (False, [Play(1, 1, 1)])


@pytest.mark.parametrize(("gap", "shown"), [(0.1, False), (0.5, True)])
async def test_motion_is_skipped_when_views_come_faster_than_it_plays(showing, clock, gap, shown):
    async with showing(view_of(GAME)) as north:
        await north.gets(view_of(ONE_ON))
        clock.now += gap
        await north.gets(view_of(TWO_ON))
        assert moving(north) == shown


async def test_the_environment_turns_motion_off(showing, clock, monkeypatch):
    monkeypatch.setenv("TEXTUAL_ANIMATIONS", "none")
    async with showing(view_of(GAME)) as north:
        await north.gets(view_of(ONE_ON))
        assert not moving(north)


async def test_the_settings_turn_motion_off_for_good(showing, clock, profile):
    async with showing(view_of(GAME)) as north:
        await north.press(",")
        await north.click("Motion")
        await north.sees("Motion    off")
        await north.press("escape")
        await north.gets(view_of(ONE_ON))
        assert not moving(north)
    assert not profile.preferences().motion
