"""How the parts of a phrase look on screen."""

import re

from rich.text import Text
from textual.content import Content

from nox_client.language import CardName, Change, Figure, Part, Shape, Who, Words, _
from nox_client.tui.drawing.canvas import Line, Span
from nox_client.tui.drawing.cells import clip, steady
from nox_client.tui.drawing.palette import MARKS, SHAPES, Palette, style
from nox_protocol.game.cards import COLOUR_OF

# Textual breaks a line at any white space, even at a no-break one. This blank is none.
_GLUE = "\u2800"
# Chinese has no spaces, so it gets white space of no width wherever a line may break.
_SEAM = "\x1f"
_BETWEEN_WIDE = re.compile("(?<=[\u3400-\u9fff。，、；：？！）」])(?![。，、；：？！）」 ])")


def spans(words: Words, palette: Palette, look: str = "", names: int = 40) -> list[Span]:
    """`names` is how many cells a name may take."""
    parts = palette.language.parts(words)
    return [span for part in parts for span in _part(part, palette, look or palette.text, names)]


def plain(words: Words, palette: Palette) -> str:
    """As it is drawn, with shapes for colours, but in no style."""
    return "".join(span[0] for span in spans(words, palette))


def mark(seat: int, palette: Palette) -> Span:
    return f"{MARKS[seat]} ", palette.players[seat]


def signed(change: int, palette: Palette) -> Span:
    return f"{change:+}".replace("-", "−"), f"bold {palette.good if change > 0 else palette.bad}"


def wrap(line: Line, width: int, indent: int = 0) -> list[list[Span]]:
    # A change of worth stays on one row.
    bound = ((text.replace(" → ", "\xa0→\xa0").replace("\xa0", _GLUE), look) for text, look in line)
    parts = ((steady(text), look or "none") for text, look in bound)
    content = Content.assemble(*((_BETWEEN_WIDE.sub(_SEAM, text), look) for text, look in parts))
    first = content.wrap(max(width, 2))[0].rstrip()
    rest = content[len(content) - len(content.plain[len(first) :].lstrip()) :]
    later = (row.rstrip() for row in rest.wrap(max(width - indent, 2)) if row)
    return [_spans(first), *([(" " * indent, ""), *_spans(row)] for row in later)]


def _spans(row: Content) -> list[Span]:
    text = row.plain.replace(_GLUE, " ")
    return [(text[start:end].replace(_SEAM, ""), str(look)) for start, end, look in row.spans]


def as_text(line: Line) -> Text:
    """For Textual's own widgets, which would read a plain string as markup."""
    return Text.assemble(*((steady(text), style(look or "none")) for text, look in line))


def _part(part: Part, palette: Palette, look: str, names: int) -> list[Span]:
    match part:
        case Who(name, seat):
            return [(clip(name, names), f"bold {look if seat is None else palette.players[seat]}")]
        case CardName(card):
            colour = COLOUR_OF[card]
            return [(f"{SHAPES[colour]}{card}", f"bold {palette.suit(colour).ink}")]
        case Figure(value):
            return [(str(value), f"bold {palette.text}")]
        case Shape(colour):
            return [(SHAPES[colour], palette.suit(colour).ink)]
        case Change(before, after) if before == after:
            return spans(_("still {worth}", worth=after), palette, look)
        case Change(before, after):
            trend = palette.good if after > before else palette.bad
            arrow = "->" if palette.ascii else "→"
            return [(f"{before} {arrow} ", look), (str(after), f"bold {trend}")]
    return [(str(part), look)]
