"""Every screen of the client: what it is told, the steps after that, and what it must show."""

from itertools import islice
from random import Random

from msgspec.structs import replace

from nox_client.backends.backend import Login
from nox_client.replay.views import local_view
from nox_protocol.wire.address import Address
from nox_protocol.wire.archive import GameRecord, Ladder, PlayerPage, Standing
from nox_protocol.wire.events import Chat, Listing, Tables
from nox_protocol.wire.people import Crowd, Person
from nox_protocol.wire.tournaments import Placing, Tournament, TournamentListing
from tests.support.positions import game_with, new_game, random_game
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

GUESTS = (*NAMES, "Attic", "Cellar", "Porch")
CROWD = Crowd(
    len(GUESTS),
    tuple(Person(name, "GHJK" if name in NAMES[1:] else None) for name in GUESTS),
    (TournamentListing("LMNPQ", "waiting", "standard", 3, 0, 3, ()),),
)
ENTERED = Tournament(
    "LMNPQ", "waiting", 3, 0, tuple(Placing(name, 0) for name in GUESTS), organiser="North"
)
PLACINGS = tuple(
    Placing(name, points, out=name == "Porch")
    for name, points in zip(
        GUESTS[1:] + GUESTS[:1], (48, 40, 30, 26, 24, 18, 14, 10, 6), strict=True
    )
)
UNDER_WAY = replace(ENTERED, phase="playing", played=2, standings=PLACINGS, tables=("GHJK",))
DECIDED = replace(UNDER_WAY, phase="over", played=3, tables=(), organiser=None)
ON_TURN = view_of(STATES[MY_TURN])
ADJOURNED = replace(
    ON_TURN,
    paused=True,
    adjourned=True,
    seats=tuple(
        replace(seat, connected=False, away="dropped") if seat.name in ("East", "West") else seat
        for seat in ON_TURN.seats
    ),
)
# With no seconds, which would differ from one picture to the next.
CALLED = replace(ON_TURN, called=0)
_DUEL = view_of(game_with((15, 14), (11, 12, 13), hand=(1, 7, 13)))
PRACTICE = replace(
    _DUEL,
    practice=True,
    private=True,
    seats=(_DUEL.seats[0], replace(_DUEL.seats[1], name="Easy bot", bot="easy")),
)
WATCHING = Login(Address("attic"), watch=True)

SCENES = {
    "replay": (FINISHED, ["space", "w", *["right"] * 8], ["move 8 of", "West gave Downstairs ●4"]),
    "ladder": ([Tables(())], ["l", LADDER, PAGE], ["1540 (provisional)", "best kitty 61"]),
    "chat": ([*moves_up_to(MY_TURN), Chat("East", "Nice one!")], ["c", "h", "i"], ["East: Nice"]),
    "lobby": ([Tables(LISTINGS)], [], ["Play now: join East, [b"]),
    "crowd": ([Tables(LISTINGS[1:]), CROWD], [], ["9 here", "Lobby: North", "LMNPQ"]),
    "entrants": ([Tables(()), ENTERED], [], ["9 entered", "Porch", "Begin the tournament"]),
    "standings": ([Tables(LISTINGS), UNDER_WAY], [], ["game 3 of 3", "North", "Watch table GHJK"]),
    "podium": ([Tables(()), DECIDED], [], ["East wins the tournament", "North"]),
    "big-screen": (
        [WATCHING, Tables(()), replace(CROWD, tournaments=())],
        [],
        ["nox-client attic", "9 here"],
    ),
    "big-standings": (
        [WATCHING, Tables(()), UNDER_WAY],
        [],
        ["nox-client attic", "Standings", "last game"],
    ),
    "new-game": ([Tables(()), CROWD], ["b"], ["Start the game", "Opponents 3", "bot 3"]),
    "practice": ([PRACTICE], ["o"], ["Speed: normal (now)", "Restart", "Abandon it"]),
    "adjourned": ([ADJOURNED], [], ["ADJOURNED", "until East, West"]),
    "called": ([CALLED], [], ["HURRY", "called on you"]),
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
