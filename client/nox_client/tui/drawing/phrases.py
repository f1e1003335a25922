"""How the parts of a phrase look on screen."""

import re

from rich.text import Text

from nox_client.tui.drawing.canvas import Line, Span
from nox_client.tui.drawing.cells import cells_of, clip, steady, width_of
from nox_client.tui.drawing.palette import SHAPES, Palette, style
from nox_client.wording.narration import CardName, Change, Figure, Part, Phrase, Who
from nox_protocol.game.cards import COLOUR_OF, Colour


def spans(phrase: Phrase, palette: Palette, look: str = "", names: int = 40) -> list[Span]:
    """`names` is how many cells a name may take."""
    return [span for part in phrase for span in _part(part, palette, look or palette.text, names)]


def wrap(line: Line, width: int, indent: int = 0) -> list[list[Span]]:
    rows: list[list[Span]] = [[]]
    used = 0
    for word in _words(line, max(width - indent, 2)):
        if used and used + width_of("".join(text for text, _ in word).rstrip()) > width:
            rows.append([(" " * indent, "")])
            used = indent
        rows[-1] += word
        used += sum(width_of(text) for text, _ in word)
    return [[*row[:-1], (row[-1][0].rstrip(), row[-1][1])] if row else row for row in rows]


def as_text(line: Line) -> Text:
    """For Textual's own widgets, which would read a plain string as markup."""
    return Text.assemble(*((steady(text), style(look or "none")) for text, look in line))


def _part(part: Part, palette: Palette, look: str, names: int) -> list[Span]:
    match part:
        case Who(name):
            return [(clip(name, names), look if look == palette.muted else f"bold {look}")]
        case CardName(card):
            colour = COLOUR_OF[card]
            return [(f"{SHAPES[colour]}{card}", f"bold {palette.suit(colour).ink}")]
        case Figure(value):
            return [(str(value), f"bold {palette.text}")]
        case Colour():
            return [(SHAPES[part], palette.suit(part).ink)]
        case Change(before, after) if before == after:
            return [(f"still {after}", look)]
        case Change(before, after):
            trend = palette.good if after > before else palette.bad
            return [
                (f"{before} {'->' if palette.ascii else '→'} ", look),
                (str(after), f"bold {trend}"),
            ]
    return [(str(part), look)]


def _words(line: Line, longest: int) -> list[list[Span]]:
    """Each word with the spaces after it. One that is too long for a row is cut."""
    words: list[list[Span]] = [[]]
    for text, look in line:
        for piece in re.findall(r"\d+ → |\S+ *| +", text):
            while len(cells := cells_of(piece.rstrip())) > longest:
                head = "".join(cells[: longest if cells[longest] else longest - 1])
                words += [[(head, look)], []]
                piece = "".join(cells_of(piece))[len(head) :]
            words[-1].append((piece, look))
            if piece.endswith(" ") and not piece.endswith("→ "):
                words.append([])
    return [word for word in words if word]
