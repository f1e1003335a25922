"""The help and the palette, drawn from the keys that work where the person is."""

from collections.abc import Iterable, Sequence

from nox_client.commands.command import Offer
from nox_client.language import Language, Shape, Who, Worded, Words, _, colour_name, joined
from nox_client.sheets import game
from nox_client.sheets.sheet import Column, Row, Sheet
from nox_client.tui.keys import KeyHint, shown
from nox_client.wording.narration import HOW_TO_PLAY
from nox_protocol.game.cards import NUMBERS

_AIMING = (
    ("1 2 3", _("pick a card")),
    ("a b e…", _("its place")),
    ("Enter", _("play it")),
    ("Esc", _("put it back")),
)
_MARKS = _("A mark on a card says who has just played it; a dot is a card under it.")
_MOUSE = _("The arrows choose a place too. With a mouse: card, place, play; or drag.")


def help_sheet(
    hints: Sequence[KeyHint], language: Language, *, aiming: bool, narrow: bool
) -> Sheet:
    across = 1 if narrow else 3
    rules = [(Who(language.plain(topic)), " ", rule) for topic, rule in HOW_TO_PLAY]
    suits = [
        joined([Shape(colour), colour_name(colour), *cards]) for colour, cards in NUMBERS.items()
    ]
    keys: list[tuple[str, Words]] = [*_AIMING * aiming, *((hint.key, hint.label) for hint in hints)]
    keys += [("d", _("light or dark")), ("F2", _("every command"))]
    down = -(-len(keys) // across)
    rows = [
        Row(tuple(cell for name, use in keys[n::down] for cell in (Who(name), use)))
        for n in range(down)
    ]
    return Sheet(
        game.rules().title,
        rows,
        (Column(),) * 2 * across,
        intro=[*(suits if narrow else [joined(suits, "   ")]), "", *rules],
        notes=[*[_MOUSE] * aiming, _MARKS, game.CREDIT],
    )


def palette_sheet(offers: Iterable[Offer]) -> Sheet:
    """For a keyboard that lacks a command's letter."""
    rows = [Row((Worded(shown(each.key.names[0])), each.label), each.action) for each in offers]
    return Sheet(_("Commands"), rows, (Column(), Column()))
