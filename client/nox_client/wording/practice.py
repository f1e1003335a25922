"""Games against bots in words."""

from collections.abc import Iterator
from statistics import fmean

from nox_client.profile.results import Results, Tally

NO_RESULTS = "Finish a game against bots without taking a move back, and it counts here."
THROWS_AWAY = "This throws away your unfinished game"
_RECENT_GAMES = 5


def after_tutorial(*, saved_game: bool) -> str:
    return "your saved game" if saved_game else "a first game, against easy bots"


def of_tally(tally: Tally) -> str:
    if not tally.games:
        return "not played yet"
    return f"won {tally.wins} of {tally.games}; a fair share is {tally.even:.1f}"


def of_loss(thousandths: float) -> str:
    """In the review's unit."""
    return f"{thousandths / 10:.1f}%"


def of_losses(results: Results) -> Iterator[str]:
    earlier, recent = results.losses[:-_RECENT_GAMES], results.losses[-_RECENT_GAMES:]
    if recent:
        before = f"; earlier it was {of_loss(fmean(earlier))}" if earlier else ""
        yield f"Your loss per move is lately {of_loss(fmean(recent))} of a win{before}."
