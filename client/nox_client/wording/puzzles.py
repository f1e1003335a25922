"""A puzzle's question, and what is said of an answer."""

from nox_client.language import Percent, Words, _, commas, joined, ngettext
from nox_client.wording.narration import name_move, who
from nox_protocol.game.move import Move
from nox_protocol.wire.events import View

TITLES = {"day": _("Puzzle of the day"), "own": _("A move that you missed"), "book": _("Puzzle")}
THEMES = {
    "ending": (_("Ending"), _("end the round")),
    "stopping": (_("Stopping"), _("keep the round from ending")),
    "merging": (_("Merging"), _("make two stacks one")),
    "spoiling": (_("Spoiling"), _("harm a rival's kitty")),
    "building": (_("Building"), _("improve your own kitty")),
}
"""Each one's name, and what its answers do."""
WHAT_TO_TYPE = _("Type a move, why for the answer, or puzzles themes to choose a theme.")


def setting(view: View, rounds_over: int) -> Words:
    number, target = rounds_over + 1, view.target_points
    if view.variant == "harsh":
        return _(
            "Round {round} of a harsh game to {target}, where only the best kitty scores.",
            round=number,
            target=target,
        )
    return _("Round {round} of a standard game to {target}.", round=number, target=target)


def question(view: View, rounds_over: int) -> Words:
    others = commas((who(view, n), " ", seat.score) for n, seat in enumerate(view.seats) if n)
    asked = _(
        "You have {total}, {others}. Which move gives you the best chance to win it?",
        total=view.seats[0].score,
        others=others,
    )
    return joined([setting(view, rounds_over), asked])


def right(view: View, move: Move) -> Words:
    return _("Right: {move}.", move=name_move(view, move))


def wrong(cost: int | None) -> Words:
    if cost is None:
        return _("Not that one; its cost was not measured. Try again.")
    return _("Not that one: it costs {cost} of a win. Try again.", cost=Percent(cost))


def answer(view: View, best: Move) -> Words:
    return _("Best: {move}.", move=name_move(view, best))


def standing(rating: int, change: int, streak: int) -> Words:
    shown = f"{rating} ({change:+})" if change else rating
    return ngettext(
        "Your rating is {rating}. Streak: {count} day.",
        "Your rating is {rating}. Streak: {count} days.",
        streak,
        rating=shown,
    )
