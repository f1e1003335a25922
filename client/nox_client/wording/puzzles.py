"""A puzzle's question, and what is said of an answer."""

from nox_client.wording.narration import VARIANT_RULES, Phrase, joined, name_move, who
from nox_protocol.game.move import Move
from nox_protocol.wire.events import View

TITLES = {"day": "Puzzle of the day", "own": "A move that you missed", "book": "Puzzle"}


def setting(view: View, rounds_over: int) -> str:
    rule = f", where {VARIANT_RULES['harsh']}" * (view.variant == "harsh")
    return f"Round {rounds_over + 1} of a {view.variant} game to {view.target_points}{rule}."


def question(view: View, rounds_over: int) -> Phrase:
    others = [(who(view, n), f" {seat.score}") for n, seat in enumerate(view.seats) if n]
    return (
        f"{setting(view, rounds_over)} ",
        f"You have {view.seats[0].score}, ",
        *joined(others, ", "),
        ". Which move gives you the best chance to win it?",
    )


def verdict(view: View, best: Move, *, solved: bool) -> Phrase:
    return ("Right: " if solved else "Not that one. Best: ", *name_move(view, best), ".")


def standing(rating: int, change: int, streak: int) -> str:
    moved = f" ({change:+})" * bool(change)
    return f"Your rating is {rating}{moved}. Streak: {streak} day{'s' * (streak != 1)}."
