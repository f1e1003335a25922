import gc
from itertools import combinations
from math import dist

import pytest
from rich.color import ColorSystem
from textual._styles_cache import StylesCache

from nox_client.tui.compat.keyboard import InputCleaner
from nox_client.tui.drawing.palette import DARK, LIGHT, style
from nox_protocol.game.cards import Colour
from nox_protocol.wire.events import Left, Tables
from tests.support.relay import Relay
from tests.support.scenes import MY_TURN, SCENES, WAITING, moves_up_to
from tests.support.screens import client

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
VISION = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
}


def linear(colour):
    """As a 256-colour terminal shows it."""
    shown = colour.downgrade(ColorSystem.EIGHT_BIT).get_truecolor().normalized
    return [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in shown]


def contrast(one, other):
    light = [0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05 for r, g, b in map(linear, (one, other))]
    return max(light) / min(light)


@pytest.mark.parametrize("palette", [DARK, LIGHT], ids=["dark", "light"])
def test_all_text_has_the_contrast_that_wcag_asks_for(palette):
    looks = [getattr(palette, name) for name in ("text", "muted", "accent", "good", "bad", "badge")]
    looks += [
        look for colour in Colour for look in (palette.suit(colour).face, palette.suit(colour).ink)
    ]
    for look in looks:
        shown = style(f"on {palette.background}", look)
        assert contrast(shown.color, shown.bgcolor) >= 4.5, look


@pytest.mark.parametrize("vision", VISION)
def test_the_cards_differ_for_red_green_colour_blindness_even_without_their_shapes(vision):
    def seen(colour):
        rgb = linear(style(DARK.suit(colour).face).bgcolor)
        mixed = (sum(w * v for w, v in zip(row, rgb, strict=True)) for row in VISION[vision])
        return [max(value, 0) ** (1 / 2.2) for value in mixed]

    assert min(dist(seen(a), seen(b)) for a, b in combinations(Colour, 2)) > 0.3


@pytest.mark.parametrize("scene", SCENES)
async def test_no_size_crashes_a_screen(showing, scene):
    happenings, keys, expected = SCENES[scene]
    async with showing(*happenings) as north:
        await north.go_through(keys)
        for size in ((1, 1), (2, 30), (30, 2), (12, 7), (60, 16), (79, 23), (80, 24)):
            await north.pilot.resize_terminal(*size)
            assert await north.snapshot()
        await north.sees(*expected)


async def test_aiming_needs_nothing_from_the_server(host, profile):
    (ann,) = await host.table("Ann", bots=["easy"])
    async with (
        Relay(host.address, delay=0.075) as relay,
        client(relay.address, profile, "Ann") as seat,
    ):
        await seat.sees("belongs to someone else")
        await seat.press(*ann.welcome["code"], "enter")
        await seat.sees("YOUR TURN")
        relay.swallowing = {"up", "down"}
        await seat.press("2", "down")
        await seat.sees("Easy bot's")


def test_an_old_mouse_report_is_understood_even_when_it_comes_in_pieces():
    cleaner = InputCleaner()
    pieces = [b"a\x1b[M \xe0", b"\x25\x1b", b"[M#\xe0\x25\xc3", b"\xa9\xff"]
    assert "".join(cleaner.feed(piece, 0) for piece in pieces) == "a\x1b[<0;192;5M\x1b[<0;192;5mé"


def test_a_paste_that_is_not_marked_as_one_is_dropped_whole():
    cleaner = InputCleaner()
    fed = [cleaner.feed(data, now) for data, now in ((b"1\r" * 500, 0), (b"1\r", 0.01), (b"2", 5))]
    assert fed == ["", "", "2"]


async def test_screens_that_are_gone_keep_nothing_that_they_drew(showing):
    async def caches_after_games(count):
        for happening in [WAITING, *moves_up_to(MY_TURN)[-1:], Left(), Tables(())] * count:
            north.app.take(happening)
            await north.pilot.pause()
        gc.collect()
        return sum(isinstance(each, StylesCache) for each in gc.get_objects())

    async with showing() as north:
        early = await caches_after_games(2)
        assert await caches_after_games(4) <= early + 10
