"""The sheets of a game: its rules, scores, stacks and moves."""

from collections.abc import Sequence

from nox_client.language import (
    SEMICOLON,
    CardName,
    Figure,
    Words,
    _,
    colour_name,
    commas,
    heading,
    joined,
)
from nox_client.replay.move_log import MoveLog
from nox_client.session.shuffle_check import Verdict
from nox_client.sheets.sheet import Column, Journal, Row, Sheet
from nox_client.wording import labels, narration
from nox_protocol.game.cards import NUMBERS
from nox_protocol.game.kitty import Stack
from nox_protocol.wire.events import View

CREDIT = _("Nox is by Steffen Brückner (HUCH!, 2012). This version is unofficial.")


def rules() -> Sheet:
    suits = [
        Row((heading(colour_name(colour)), commas(map(CardName, cards))))
        for colour, cards in NUMBERS.items()
    ]
    notes = [joined(each) for each in narration.HOW_TO_PLAY]
    return Sheet(_("How to play Nox"), suits, (Column(), Column()), notes=notes)


def scores(view: View, verdict: Verdict | None = None) -> Sheet:
    def row(label: Words, points: Sequence[int]) -> Row:
        best = max(*points, 1)
        return Row((heading(label), *(Figure(each) if each == best else each for each in points)))

    rows = [row(_("Round {number}", number=n), points) for n, points in enumerate(view.rounds, 1)]
    rows.append(row(_("Total"), [seat.score for seat in view.seats])._replace(tone="accent"))
    columns = [Column(narration.holders(view, seat), right=True) for seat in range(len(view.seats))]
    hints = labels.of_hints(view, view.hints)
    notes: list[Words] = [
        narration.tell_wins(view) if view.wins else "",
        _("Watching: {names}", names=labels.of_watchers(view)) if view.watchers else "",
        view.table and _("This is table {code}. Hints are {hints}.", code=view.table, hints=hints),
        _(
            "The game ends after a round in which a total reaches {target}.",
            target=view.target_points,
        ),
        verdict.text if verdict else "",
    ]
    return Sheet(
        _("Score sheet"), rows, (Column(), *columns), notes=[each for each in notes if each != ""]
    )


def stacks(view: View, *, ended: bool) -> Sheet:
    """The covered cards were played in the open, so anybody may look."""
    kitties = view.ending.kitties if ended and view.ending else [seat.kitty for seat in view.seats]
    rows = [
        Row(
            (
                heading(narration.who(view, seat)),
                joined(map(_stack, kitty), SEMICOLON) or _("no cards yet"),
            )
        )
        for seat, kitty in enumerate(kitties)
    ]
    left = narration.unseen_cards(view)
    unseen = [
        commas((CardName(card), " ×", Figure(left[card])) for card in cards)
        for cards in NUMBERS.values()
    ]
    notes: list[Words] = [] if ended else [_("Still in the deck or in other hands:"), *unseen]
    return Sheet(_("Unseen cards, and the stacks"), rows, (Column(), Column()), notes=notes)


def moves(log: MoveLog, recent: int) -> Sheet:
    return Sheet(_("Moves"), figure=Journal(log.lines, _("No moves yet."), recent))


def _stack(stack: Stack) -> Words:
    top, *covered = reversed(stack)
    if not covered:
        return CardName(top)
    return _("{card} on {cards}", card=CardName(top), cards=joined(covered))
