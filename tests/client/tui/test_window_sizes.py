"""Every screen and dialog in the smallest windows that Nox promises to work in."""

import pytest

from nox_client.tui.widgets.keybar import KeyBar
from nox_protocol.game.move import Move
from nox_protocol.wire.events import Tables
from tests.support.positions import game_with
from tests.support.scenes import SCENES, WAITING
from tests.support.views import view_of

TABLE = view_of(game_with((15, 14), (11, 12, 13), hand=(1, 7, 13)))
PHONES = [(46, 36), (100, 20)]
SMALLEST = (46, 19)
AT_A_FULL_TABLE = {"replay", "chat", "table", "aiming", "help", "unseen", "moves", "summary"}
AT_A_FULL_TABLE |= {"ending", "scores", "adjourned", "called"}
WON = view_of(game_with((1, 2, 3, 4, 5), (), hand=(6,), totals=(140, 90)).play(Move(6, 0)))
SMALL_SCENES = {name: SCENES[name] for name in SCENES if name not in AT_A_FULL_TABLE} | {
    "table": ([TABLE], ["1"], ["North", "East", "YOUR TURN", "Your hand"]),
    "chat": ([TABLE], ["c", "h", "i"], ["Chat", " hi"]),
    "help": ([TABLE], ["?"], ["How to play", "Esc close"]),
    "unseen": ([TABLE], ["i"], ["●15 ×5", "Esc close"]),
    "moves": ([TABLE], ["m"], ["No moves yet", "Esc close"]),
    "commands": ([TABLE], ["f2"], ["hint", "leave", "settings"]),
    "leaving": ([TABLE], ["q"], ["No, go back", "keep my seat", "Leave for good"]),
    "code": ([Tables(())], ["j"], ["Join by code", "Only watch"]),
    "name": ([Tables(())], ["n"], ["new name", "OK"]),
    "options": ([WAITING], ["down"] * 8, ["Easy bot", "Access"]),
    "summary": ([WON], [], ["Round 1 is over", "Press Space"]),
    "ending": ([WON], ["space"], ["You win with 161", "Final scores", "East"]),
    "scores": ([WON], ["space", "s"], ["Score sheet", "Total"]),
}


async def assert_usable(seat, expected):
    await seat.sees(*expected)
    assert "Nox needs" not in seat.text
    window = seat.app.size.region
    for widget, (region, _) in seat.app.screen._compositor.visible_widgets.items():
        if widget.parent is seat.app.screen:
            assert window.contains_region(region), seat.text


@pytest.mark.parametrize("scene", SMALL_SCENES)
async def test_everything_is_usable_in_a_small_window(showing, scene):
    happenings, steps, expected = SMALL_SCENES[scene]
    async with showing(*happenings, size=SMALLEST) as north:
        await north.go_through(steps)
        for size in (SMALLEST, *PHONES):
            await north.resize(*size)
            await assert_usable(north, expected)


@pytest.mark.parametrize("size", PHONES, ids=["upright", "on its side"])
@pytest.mark.parametrize("scene", sorted(AT_A_FULL_TABLE))
async def test_six_players_fit_a_phone(showing, scene, size):
    happenings, steps, expected = SCENES[scene]
    async with showing(*happenings, size=size) as north:
        await north.go_through(steps)
        await assert_usable(north, expected)


@pytest.mark.parametrize("scene", ["lobby", "waiting", "table", "summary", "ending", "replay"])
async def test_no_key_hint_is_cut_off_or_left_out_at_80_columns(showing, scene):
    happenings, steps, expected = SCENES[scene]
    async with showing(*happenings) as north:
        await north.go_through(steps)
        await north.sees(*expected)
        hints = north.app.screen.query_one(KeyBar).subject
        # The help names the key for the settings, and lists the minor ones.
        shown = (each for each in hints if each.name != "settings" and not each.minor)
        await north.sees(*(f"{each.key} {each.label}" for each in shown))
