from itertools import combinations
from math import dist

import pytest
from rich.color import ColorSystem

from nox_client.tui.drawing.palette import BASIC, DARK, LIGHT, MARKS, SHAPES, style
from nox_protocol.game.cards import Colour
from nox_protocol.game.move import MAX_SEATS


def linear(colour):
    """As a 256-colour terminal shows it."""
    shown = colour.downgrade(ColorSystem.EIGHT_BIT).get_truecolor().normalized
    return [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in shown]


def contrast(one, other):
    light = [0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05 for r, g, b in map(linear, (one, other))]
    return max(light) / min(light)


# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
VISION = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
}


@pytest.mark.parametrize("palette", [DARK, LIGHT], ids=["dark", "light"])
def test_all_text_has_the_contrast_that_wcag_asks_for(palette):
    looks = [getattr(palette, name) for name in ("text", "muted", "accent", "good", "bad", "badge")]
    looks += [
        look for colour in Colour for look in (palette.suit(colour).face, palette.suit(colour).ink)
    ]
    for look in (*looks, *palette.players):
        shown = style(f"on {palette.background}", look)
        assert contrast(shown.color, shown.bgcolor) >= 4.5, look


@pytest.mark.parametrize("vision", VISION)
def test_the_cards_differ_for_red_green_colour_blindness_even_without_their_shapes(vision):
    def seen(colour):
        rgb = linear(style(DARK.suit(colour).face).bgcolor)
        mixed = (sum(w * v for w, v in zip(row, rgb, strict=True)) for row in VISION[vision])
        return [max(value, 0) ** (1 / 2.2) for value in mixed]

    assert min(dist(seen(a), seen(b)) for a, b in combinations(Colour, 2)) > 0.3


@pytest.mark.parametrize("palette", [DARK, LIGHT, BASIC], ids=["dark", "light", "basic"])
def test_no_player_has_the_colour_of_another_or_of_a_card(palette):
    def apart(one, other):
        return dist(one.get_truecolor().normalized, other.get_truecolor().normalized)

    players = [style(look).color for look in palette.players]
    suits = [palette.suit(colour) for colour in Colour]
    cards = [shade for suit in suits for shade in (style(suit.ink).color, style(suit.face).bgcolor)]
    assert len(set(players)) == MAX_SEATS
    assert min(apart(player, card) for player in players for card in cards) > 0.3


def test_each_seat_has_a_mark_that_is_no_cards_shape():
    assert len(set(MARKS) - set(SHAPES.values())) == MAX_SEATS
