"""One player's kitty: their name, total and worth above it, and each place's key below."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from nox_client.language import Change, Figure, Words, _, pgettext, shapes
from nox_client.tui.drawing.canvas import Canvas, Line, line_width
from nox_client.tui.drawing.cards import draw_card, draw_cursor, draw_empty
from nox_client.tui.drawing.cells import cells_of, centred, clip, width_of
from nox_client.tui.drawing.lettering import large
from nox_client.tui.drawing.palette import MARKS, Palette
from nox_client.tui.drawing.phrases import mark, plain, signed, spans
from nox_client.tui.playfield.layout import kitty_slots, room_for_figures
from nox_client.wording.narration import tell_worth
from nox_protocol.game.kitty import FULL_KITTY, Kitty
from nox_protocol.game.move import Move

_SHORTEST_NAME = 8
_COMPARED = {
    "feared": pgettext("move", "threat"),
    "made": pgettext("move", "made"),
    "best": pgettext("move", "best"),
}


class KittyScene(NamedTuple):
    seat: int
    name: str
    note: Words
    """Such as "you" or "dropped"."""
    total: int
    target: int
    kitty: Kitty
    lit: bool = False
    """It is this seat's turn, or it had the best round."""
    holders: str = ""
    """All who have had the seat, which is shown where it fits."""
    hit: bool = False
    change: int = 0
    """Of its worth, since the person last moved."""
    fresh: tuple[tuple[int, int], ...] = ()
    """Each card played since then, with the seat that played it."""
    held: int | None = None
    keys: tuple[tuple[int | None, str], ...] = ()
    """For each card that `held` may cover, and None for a new stack."""
    aimed: Move | None = None
    caption: Words = ()
    """Below it: how it scored, or in a replay the player's hand."""
    compared: tuple[tuple[Move, str], ...] = ()
    """In a review, the move that was "made" and the "best" one."""


@lru_cache(maxsize=24)
def kitty_tile(scene: KittyScene, size: Size, card: Size, palette: Palette) -> Canvas:
    # Picking a card changes the stacks of every kitty, but the title of only one.
    canvas = _titled(scene._replace(held=None, keys=()), size, card, palette).copy()
    slots = kitty_slots(size, card)
    _draw_stacks(canvas, scene, slots)
    labels = _draw_comparison(canvas, scene, slots)
    if scene.caption:
        _draw_caption(canvas, scene.caption, labels)
    return canvas


@lru_cache(maxsize=12)
def _titled(scene: KittyScene, size: Size, card: Size, palette: Palette) -> Canvas:
    canvas = _framed(scene._replace(aimed=None), size, card, palette).copy()
    _draw_title(canvas, scene, tall=any(room_for_figures(size, card)))
    return canvas


@lru_cache(maxsize=12)
def _framed(scene: KittyScene, size: Size, card: Size, palette: Palette) -> Canvas:
    canvas = Canvas(size, palette)
    edge = palette.bad if scene.hit else palette.accent if scene.lit else palette.line
    canvas.box(size.region, edge)
    sidebar, header = room_for_figures(size, card)
    if header:
        _draw_header(canvas, scene, kitty_slots(size, card)[0].x)
    elif sidebar:
        _draw_sidebar(canvas, scene, sidebar)
    return canvas


def _worths(scene: KittyScene, palette: Palette) -> list[Line]:
    """Longest first."""
    kitty = scene.kitty
    if scene.aimed is not None:
        after = kitty.receive(scene.aimed.card, scene.aimed.onto)
        if after.worth != kitty.worth:
            return [spans(Change(kitty.worth, after.worth), palette)]
        kitty = after
    worth = spans(tell_worth(kitty), palette, palette.muted)
    change = [(" ", ""), signed(scene.change, palette)] if scene.change else []
    lacks = (
        spans((" ", _("no {colours}", colours=shapes(kitty.missing))), palette, palette.muted)
        if kitty.tops and kitty.missing
        else []
    )
    figure = spans(Figure(kitty.worth), palette)
    return [[*worth, *change], [*figure, *lacks, *change], [*figure, *change]]


def _draw_title(canvas: Canvas, scene: KittyScene, *, tall: bool) -> None:
    palette = canvas.palette
    after_name: Line = [
        (f" ({plain(scene.note, palette)})" if scene.note else "", palette.muted),
        (" ·" * (not tall), palette.line),
        (f" {scene.total}" * (not tall) + " ", palette.text),
    ]
    room = canvas.width - line_width(after_name) - 8
    worths = _worths(scene, palette)
    name = min(width_of(scene.name), _SHORTEST_NAME)
    worth = next((each for each in worths if line_width(each) + name <= room), worths[-1])
    room = max(room - line_width(worth), 2)
    shown = scene.holders if 0 < width_of(scene.holders) <= room else clip(scene.name, room)
    title: Line = [
        (" ", ""),
        mark(scene.seat, palette),
        (shown, f"bold {palette.players[scene.seat]}"),
    ]
    if scene.lit:
        title = [(f" {MARKS[scene.seat]} {shown} ", palette.badge)]
    canvas.write(1, 0, [*title, *after_name])
    canvas.write_right(canvas.width - 1, 0, [(" ", ""), *worth, (" ", "")])


def _draw_header(canvas: Canvas, scene: KittyScene, margin: int) -> None:
    """The total and the worth, to be read from across a room."""
    palette, colour = canvas.palette, canvas.palette.players[scene.seat]
    total, worth = (large(str(each), palette.ascii) for each in (scene.total, scene.kitty.worth))
    left, right = margin + len(total[1]) + 2, canvas.width - margin - len(worth[1])
    for y, (of_total, of_worth) in enumerate(zip(total, worth, strict=True), start=2):
        canvas.put_blocks(margin, y, of_total, colour)
        canvas.put_blocks(right, y, of_worth, _look_of_worth(scene, palette))
    label = canvas.write_right(right - 2, 3, spans(_("worth"), palette, palette.muted))
    length = min(label - 3 - left, canvas.width // 3)
    caption = plain(_("total, of {target}", target=scene.target), palette)
    canvas.put(left, 2, "".join(cells_of(caption)[:length]), palette.muted)
    canvas.put(left, 3, "─" * length, palette.line)
    canvas.put(left, 3, "━" * round(length * min(scene.total / scene.target, 1)), colour)


def _draw_sidebar(canvas: Canvas, scene: KittyScene, width: int) -> None:
    palette, left = canvas.palette, canvas.width - width - 2
    top = (canvas.height - 8) // 2
    figures = (
        (_("worth"), scene.kitty.worth, _look_of_worth(scene, palette)),
        (_("total"), scene.total, palette.players[scene.seat]),
    )
    for y, (label, figure, look) in zip((top, top + 4), figures, strict=True):
        canvas.put(left, y, centred(plain(label, palette), width), palette.muted)
        for row, text in enumerate(large(str(figure), palette.ascii), start=y + 1):
            canvas.put_blocks(left, row, text.center(width), look)


def _look_of_worth(scene: KittyScene, palette: Palette) -> str:
    if not scene.kitty.worth:
        return palette.muted
    return palette.good if scene.change > 0 else palette.bad if scene.change else palette.text


def _draw_stacks(canvas: Canvas, scene: KittyScene, slots: Sequence[Region]) -> None:
    palette, kitty = canvas.palette, scene.kitty
    keys, fresh, free = dict(scene.keys), dict(scene.fresh), len(kitty.stacks)
    places = () if scene.held is None else kitty.places(scene.held)
    for index, at in enumerate(slots):
        top = kitty.tops[index] if index < free else None
        if top is not None:
            dim = scene.held is not None and top not in places
            draw_card(canvas, at, top, len(kitty.stacks[index]) - 1, fresh.get(top), dim=dim)
        elif index > free:
            draw_empty(canvas, at)
        elif scene.aimed is not None and scene.aimed.onto is None:
            draw_card(canvas, at, scene.aimed.card)
        elif index == FULL_KITTY - 1 and not (scene.caption and scene.held is None):
            draw_empty(canvas, at, plain(pgettext("free place", "last"), palette), palette.bad)
        elif scene.held is not None:
            draw_empty(canvas, at, "+", f"bold {palette.text}")
        else:
            draw_empty(canvas, at)
        if index <= free and top in keys:
            aimed = scene.aimed is not None and scene.aimed.onto == top
            look = palette.badge if aimed else f"bold {palette.accent}"
            canvas.put(at.x + (at.width - 2) // 2, at.bottom, f" {keys[top]} ", look)
    if scene.aimed is not None:
        onto = scene.aimed.onto
        draw_cursor(canvas, slots[free if onto is None else kitty.tops.index(onto)], palette.text)


def _draw_comparison(canvas: Canvas, scene: KittyScene, slots: Sequence[Region]) -> list[Region]:
    """Returns where the labels are. They go below, because the title can fill the row above."""
    palette, free, marks = canvas.palette, len(scene.kitty.stacks), dict[Region, Line]()
    for move, label in scene.compared:
        new = move.onto is None
        # Two new stacks may have to share the last place.
        at = slots[min(free, FULL_KITTY - 1) if new else scene.kitty.tops.index(move.onto)]
        free += new
        look = palette.good if label == "best" else palette.bad
        if new:
            draw_card(canvas, at, move.card, dim=True)
        draw_cursor(canvas, at, look)
        text = plain(_COMPARED[label], palette)
        marks[at] = [*([*marks[at], (" ", "")] if at in marks else []), (text, f"reverse {look}")]
    labels: list[Region] = []
    for at, line in sorted(marks.items()):
        width, left = line_width(line), labels[-1].right + 1 if labels else 1
        x = min(max(at.x + (at.width - width) // 2, left), canvas.width - 1 - width)
        canvas.write(x, at.bottom, line)
        labels.append(Region(x, at.bottom, width, 1))
    return labels


def _draw_caption(canvas: Canvas, caption: Words, labels: list[Region]) -> None:
    """As far right as the labels allow, or not at all."""
    line = spans((" ", caption, " "), canvas.palette, canvas.palette.muted)
    width, y = line_width(line), canvas.height - 1
    ends = sorted((label.x for label in labels if label.x > width), reverse=True)
    for right in (canvas.width - 2, *ends):
        if not any(label.overlaps(Region(right - width, y, width, 1)) for label in labels):
            canvas.write_right(right, y, line)
            return
