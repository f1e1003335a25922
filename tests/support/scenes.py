"""Every screen of the client: what it is told, the steps after that, and what it must show."""

from itertools import islice
from random import Random

from msgspec.structs import replace

from nox_client.replay.views import local_view
from nox_protocol.wire.archive import GameRecord, Ladder, PlayerPage, Standing
from nox_protocol.wire.events import Chat, Listing, Tables
from tests.support.positions import new_game, random_game
from tests.support.records import random_record
from tests.support.views import NAMES, view_of, waiting_view

STATES = [game for game, _ in random_game(new_game(6, seed=1), Random(1))]
MY_TURN = next(n for n, game in enumerate(STATES) if n > 18 and game.round.active == 0)
ROUND_END = next(n for n, game in enumerate(STATES) if game.rounds)
WAITING = waiting_view("North", ("Easy bot", "easy"), variant="harsh", capacity=4)
LISTINGS = (
    Listing("BCDF", "standard", "waiting", 6, ("East", "[b")),
    Listing("GHJK", "harsh", "playing", 6, NAMES[1:]),
)


def moves_up_to(last):
    return [view_of(game) for game in islice(STATES, last - 4, last + 1)]


LADDER = Ladder((Standing("Hard bot", 1650, bot=True), Standing("North", 1540, 4, True)))
PAGE = PlayerPage(LADDER.standings[1], 5, 2, 61, (1560, 1490, 1510, 1540))
RECORD = random_record(seats=6)
ENDED = replace(
    local_view(list(RECORD.states())[-1], RECORD.players, 0), game=1, commitment=RECORD.commitment
)
FINISHED = [ENDED, GameRecord(1, RECORD)]

SCENES = {
    "replay": (FINISHED, ["space", "w", *["right"] * 8], ["move 8 of", "West gave Downstairs ●4"]),
    "ladder": ([Tables(())], ["l", LADDER, PAGE], ["1540 (provisional)", "best kitty 61"]),
    "chat": ([*moves_up_to(MY_TURN), Chat("East", "Nice one!")], ["c", "h", "i"], ["East: Nice"]),
    "lobby": ([Tables(LISTINGS)], [], ["Play now: join East, [b"]),
    "waiting": ([WAITING], [], ["Start the game", "Easy bot"]),
    "table": (moves_up_to(MY_TURN), [], [*NAMES, "YOUR TURN", "Round 1", "Your hand"]),
    "aiming": (moves_up_to(MY_TURN), ["2", "down"], [*NAMES, "▲3 starts a stack", " play "]),
    "help": (moves_up_to(MY_TURN), ["?"], ["How to play", "blue 1 4 9 11 15"]),
    "unseen": (moves_up_to(MY_TURN), ["i"], ["Unseen cards", "●15 ×"]),
    "moves": (moves_up_to(MY_TURN), ["m"], ["Moves", "West gave Upstairs ■2"]),
    "settings": ([Tables(())], [","], ["Colours", "Motion", "Bell", "Seat code"]),
    "summary": (moves_up_to(ROUND_END), [], ["Round 1 is over"]),
    "ending": (moves_up_to(len(STATES) - 1), ["space"], ["Final scores"]),
    "scores": (moves_up_to(len(STATES) - 1), ["space", "s"], ["Score sheet", "Total"]),
}
