"""Every screen of the client: what to tell it, what to press, and what it must then show."""

from itertools import islice
from random import Random

from nox_protocol.wire.events import Listing, SeatView, Tables, View
from tests.support.positions import new_game, random_game
from tests.support.views import NAMES, view_of

STATES = [game for game, _ in random_game(new_game(6, seed=1), Random(1))]
MY_TURN = next(n for n, game in enumerate(STATES) if n > 18 and game.round.active == 0)
ROUND_END = next(n for n, game in enumerate(STATES) if game.rounds)
WAITING = View(
    "BCDF",
    "harsh",
    "waiting",
    0,
    0,
    (SeatView("North"), SeatView("Easy bot", "easy")),
    4,
    100,
    0,
    host=0,
)
LISTINGS = (
    Listing("BCDF", "standard", "waiting", 6, ("East", "[b")),
    Listing("GHJK", "harsh", "playing", 6, NAMES[1:]),
)


def moves_up_to(last):
    return [view_of(game) for game in islice(STATES, last - 4, last + 1)]


SCENES = {
    "lobby": ([Tables(LISTINGS)], [], ["Play now: join East, [b"]),
    "waiting": ([WAITING], [], ["Start the game", "Easy bot"]),
    "table": (moves_up_to(MY_TURN), [], [*NAMES, "YOUR TURN", "to draw", "Your hand"]),
    "aiming": (moves_up_to(MY_TURN), ["2", "down"], [*NAMES, "Enter plays it"]),
    "help": (moves_up_to(MY_TURN), ["?"], ["six stacks", "K7QF-2M9X", "unofficial"]),
    "summary": (moves_up_to(ROUND_END), [], ["Round 1 is over"]),
    "ending": (moves_up_to(len(STATES) - 1), ["space"], ["Final scores"]),
    "scores": (moves_up_to(len(STATES) - 1), ["space", "s"], ["Score sheet", "Total"]),
}
