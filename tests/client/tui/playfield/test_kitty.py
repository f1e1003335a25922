import re
from itertools import product

import pytest
from msgspec.structs import replace
from textual.geometry import Size

from nox_client.language import CardName
from nox_client.locales import load
from nox_client.tui.drawing.palette import DARK
from nox_client.tui.playfield.kitty import KittyScene, kitty_tile
from nox_client.tui.playfield.layout import arrange
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import Move

TOPS = (3, 7, 6, 8, 12)
HAND = (CardName(14), " ", CardName(10), " ", CardName(11))


@pytest.mark.parametrize("body", [Size(46, 31), Size(80, 20), Size(120, 32)])
def test_the_labels_of_a_comparison_cover_no_other_text(body):
    layout = arrange(body, 6, 0)
    scene = KittyScene(0, "North", "", 64, 150, Kitty.of([(top,) for top in TOPS]), caption=HAND)

    def rows(scene):
        tile = kitty_tile(scene, layout.kitties[0].size, layout.card, DARK)
        return [tile.strip(y).text for y in range(tile.height)]

    for made, best in product([*TOPS, None], repeat=2):
        compared = ((Move(14, 0, made), "made"), (Move(11, 0, best), "best"))
        title, *others = rows(scene._replace(compared=compared))
        below = "".join(others)
        assert title == rows(scene)[0]
        assert (below.count("made"), below.count("best")) == (1, 1)
        assert "■14 ▲10 ●11" in others[-1] or not any(map(str.isdigit, others[-1]))
        assert "■14 ▲10 ●11" in others[-1] or made != best


@pytest.mark.parametrize("first", range(len(TOPS)))
def test_long_labels_under_neighbours_stay_apart(first):
    layout, places = arrange(Size(80, 20), 4, 0), [*TOPS, None]
    compared = ((Move(14, 0, places[first + 1]), "made"), (Move(11, 0, places[first]), "best"))
    scene = KittyScene(0, "North", "", 64, 150, Kitty.of([(top,) for top in TOPS]))
    german = replace(DARK, language=load("de"))
    tile = kitty_tile(
        scene._replace(compared=compared), layout.kitties[0].size, layout.card, german
    )
    assert re.search("bester.gelegt", "".join(tile.strip(y).text for y in range(tile.height)))
