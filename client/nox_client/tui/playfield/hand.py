"""The player's own cards, and the button that plays one."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from nox_client.language import Words, _
from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.cards import draw_card, draw_cursor
from nox_client.tui.drawing.cells import centred, clip
from nox_client.tui.drawing.palette import Palette
from nox_client.tui.drawing.phrases import plain
from nox_client.tui.playfield.layout import BUTTON_CELLS, hand_slot
from nox_client.tui.widgets.standings import Race, draw_race
from nox_protocol.game.cards import HAND_SIZE

_ROOMY = 60


class HandScene(NamedTuple):
    cards: tuple[int, ...] = ()
    cursor: int | None = None
    picked: bool = False
    lit: bool = False
    title: Words = _("Your hand")
    race: Race | None = None
    """Shown instead, to somebody with no cards to look at."""
    button: Words = ""


def button_region(panel: Size, scene: HandScene) -> Region:
    if scene.race and panel.width < _ROOMY:
        return Region(panel.width - BUTTON_CELLS - 2, panel.height - 1, BUTTON_CELLS, 1)
    last = hand_slot(panel, HAND_SIZE - 1)
    x = panel.width - BUTTON_CELLS - 2 if scene.race else last.right + 2
    height = min(last.height, 3)
    return Region(x, (panel.height - height + 1) // 2, BUTTON_CELLS, height)


@lru_cache(maxsize=4)
def hand_tile(scene: HandScene, size: Size, palette: Palette) -> Canvas:
    canvas = Canvas(size, palette)
    canvas.panel(
        scene.race.title if scene.race else scene.title, (scene.lit and palette.accent) or None
    )
    if scene.race is not None:
        width = size.width - 4 - (BUTTON_CELLS + 1) * bool(scene.button and size.width >= _ROOMY)
        draw_race(canvas, Region(2, 1, width, size.height - 2), scene.race)
    for slot, card in enumerate(scene.cards):
        at, chosen = hand_slot(size, slot), slot == scene.cursor
        draw_card(canvas, at, card, dim=scene.picked and not chosen)
        if chosen:
            draw_cursor(canvas, at, palette.text)
        look = palette.badge if chosen and scene.picked else palette.muted
        canvas.put(at.x + (at.width - 2) // 2, at.bottom, f" {slot + 1} ", look)
    if scene.button:
        at = button_region(size, scene)
        canvas.fill(at, palette.badge)
        label = centred(clip(plain(scene.button, palette), at.width), at.width)
        canvas.put(at.x, at.y + (at.height - 1) // 2, label, palette.badge)
    return canvas
