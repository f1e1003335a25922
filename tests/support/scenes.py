"""Every screen of the client: what it is told, the steps after that, and what it must show."""

from itertools import islice
from random import Random

from msgspec.structs import replace

from nox_client.backends.backend import Disconnected, Login
from nox_client.replay.views import local_view
from nox_protocol.game.move import Move
from nox_protocol.wire.address import Address
from nox_protocol.wire.archive import (
    GameRecord,
    History,
    Ladder,
    Mistake,
    Opponent,
    PlayerPage,
    Review,
    Standing,
    Summary,
)
from nox_protocol.wire.events import Chat, Hint, Listing, Tables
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


def finished(record):
    """What the first player is told at its end."""
    view = local_view(list(record.states())[-1], record.players, 0)
    return [replace(view, game=1, commitment=record.commitment), GameRecord(1, record)]


LADDER = Ladder(
    (Standing("Hard bot", 1650, bot=True), Standing("North", 1540, 4, True, False, 2, 1.25, 36))
)
PAGE = PlayerPage(
    LADDER.standings[1], 5, 2, 61, (1560, 1490, 1510, 1540), (Opponent("East", 5, 3, 1),), (), 1
)
RECORD = random_record(seats=6)
FINISHED = finished(RECORD)
ENDED = FINISHED[0]
_STATES = list(RECORD.states())
_COSTLY = next(game for game in _STATES[6:] if game.round.active == 0)
_BETTER = _COSTLY.seen_from(0).legal_moves()[0]
REVIEW = Review(
    RECORD.commitment,
    0,
    ((300, 100, 200, 100, 200, 100),) * len(RECORD.moves),
    (Mistake(_COSTLY.turn, _BETTER, 200, 350),),
)
HISTORY = History(
    (Summary(1, RECORD.date, "standard", NAMES[:2], (150, 90), won=(True, False)),),
    1,
    (TournamentListing("LMNPQ", "over", "harsh", 3, 3, 9, ("East",)),),
)

GUESTS = (*NAMES, "Attic", "Cellar", "Porch")
CROWD = Crowd(
    len(GUESTS),
    tuple(Person(name, "GHJK" if name in NAMES[1:] else None) for name in GUESTS),
    (TournamentListing("LMNPQ", "waiting", "standard", 3, 0, 3, ()),),
)
ENTERED = Tournament(
    "LMNPQ",
    "waiting",
    3,
    0,
    tuple(Placing(name, 0, 0, 0, False) for name in GUESTS),
    organiser="North",
)
PLACINGS = tuple(
    Placing(
        name, points, points // 24, 5 * points, name == "Porch", "away" * (name == "Porch") or None
    )
    for name, points in zip(
        GUESTS[1:] + GUESTS[:1], (48, 40, 30, 26, 24, 18, 14, 10, 6), strict=True
    )
)
UNDER_WAY = replace(
    ENTERED, phase="playing", played=2, standings=PLACINGS, tables=("GHJK",), last_game=True
)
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
_LISTED = replace(CROWD, tournaments=(replace(CROWD.tournaments[0], phase="playing"),))
_ON_THE_WALL = [
    replace(view, table=code, tournament="LMNPQ", you=None, hand=())
    for code, view in [("BCDF", ON_TURN), ("GHJK", _DUEL)]
]

SCENES = {
    "replay": (FINISHED, ["space", "w", *["right"] * 8], ["move 8 of", "West gave Downstairs ●4"]),
    "ladder": ([Tables(())], ["l", LADDER], ["1540", "2/4", "yardstick"]),
    "player": ([Tables(())], ["l", LADDER, "enter", PAGE], ["1540 (provisional)", "best kitty 61"]),
    "chat": ([*moves_up_to(MY_TURN), Chat("East", "Nice one!")], ["c", "h", "i"], ["East: Nice"]),
    "lobby": ([Tables(LISTINGS)], [], ["Play now: join East, [b"]),
    "crowd": ([Tables(LISTINGS[1:]), CROWD], [], ["9 here", "Lobby: North", "LMNPQ"]),
    "entrants": ([Tables(()), ENTERED], [], ["9 entered", "Porch", "Begin the tournament"]),
    "standings": ([Tables(LISTINGS), UNDER_WAY], [], ["game 3 of 3", "North", "Watch  GHJK"]),
    "podium": ([Tables(()), DECIDED], [], ["East wins the tournament", "North"]),
    "big-screen": (
        [WATCHING, Tables(()), replace(CROWD, tournaments=())],
        [],
        ["nox-client attic", "9 here"],
    ),
    "big-standings": (
        [WATCHING, Tables(()), _LISTED, UNDER_WAY],
        [],
        ["nox-client attic", "Standings", "last game"],
    ),
    "big-tables": (
        [WATCHING, Tables(()), _LISTED, replace(UNDER_WAY, tables=("BCDF", "GHJK")), *_ON_THE_WALL],
        [],
        ["BCDF", "GHJK", "Standings"],
    ),
    "new-game": ([Tables(()), CROWD], ["b"], ["Start the game", "Opponents  3", "bot 3"]),
    "practice": ([PRACTICE], ["o"], ["Speed: normal (now)", "Restart", "Abandon it"]),
    "adjourned": ([ADJOURNED], [], ["ADJOURNED", "until East, West"]),
    "called": ([CALLED], [], ["HURRY", "called on you"]),
    "waiting": ([WAITING], [], ["Start the game", "Easy bot"]),
    "table": (moves_up_to(MY_TURN), [], [*NAMES, "YOUR TURN", "Round 1", "Your hand"]),
    "aiming": (moves_up_to(MY_TURN), ["2", "down"], [*NAMES, "▲3 starts a stack", " play "]),
    "help": (moves_up_to(MY_TURN), ["?"], ["How to play", "blue 1 4 9 11 15"]),
    "unseen": (moves_up_to(MY_TURN), ["i"], ["Unseen cards", "●15 ×"]),
    "moves": (moves_up_to(MY_TURN), ["m"], ["Moves", "West gave Upstairs ■2"]),
    "settings": ([Tables(())], [","], ["Colours", "Motion", "Bell", "seat code"]),
    "summary": (moves_up_to(ROUND_END), [], ["Round 1 is over"]),
    "ending": (moves_up_to(len(STATES) - 1), ["space"], ["Final scores"]),
    "scores": (moves_up_to(len(STATES) - 1), ["space", "s"], ["Score sheet", "Total"]),
}

_TO_REVIEW = ["space", PAGE, "v", REVIEW]
_LOBBY = [Tables(LISTINGS[:1])]
_WATCHED = replace(ON_TURN, watchers=("Attic",), more_watchers=0)
_VACANT = tuple(replace(seat, stand_in=seat.name in ("East", "West")) for seat in ON_TURN.seats)

OTHER_SCENES = {
    "review": (FINISHED, _TO_REVIEW, ["Chance of winning", "1.  Round"]),
    "mistake": (FINISHED, [*_TO_REVIEW, "enter"], ["Made 20%, best 35%"]),
    "second-try": (FINISHED, [*_TO_REVIEW, "enter", "t"], ["Find the best move"]),
    "tried": (FINISHED, [*_TO_REVIEW, "enter", "t", "1", "enter"], ["SECOND TRY"]),
    "awards": (FINISHED, ["space", PAGE], ["Best kitty", "now rated"]),
    "verdict": (FINISHED, ["space", "s"], ["Shuffle checked"]),
    "history": (_LOBBY, ["g", HISTORY], ["Finished games", "Older games"]),
    "lesson": (_LOBBY, ["down", "enter"], ["Lesson 1 of"]),
    "puzzle": (_LOBBY, ["z"], ["Find the best move"]),
    "answered": (_LOBBY, ["z", "h"], ["Why"]),
    "code": (_LOBBY, ["j"], ["Join by code", "Only watch"]),
    "name": (_LOBBY, ["n"], ["new name", "OK"]),
    "seat-code": (_LOBBY, ["k"], ["K7QF-2M9X"]),
    "new-tournament": (_LOBBY, ["t"], ["New tournament"]),
    "reconnecting": (_LOBBY, [Disconnected()], ["Connection lost"]),
    "ending-it": ([Tables(()), ENTERED], ["x"], ["for everyone"]),
    "invite": ([WAITING], ["i"], ["nox-client attic", "Esc close"]),
    "remove": ([WAITING], ["x"], ["Who should leave"]),
    "guest": ([replace(WAITING, you=None)], [], ["is the host"]),
    "commands": ([ON_TURN], ["f2"], ["Commands", "settings"]),
    "leaving": ([ON_TURN], ["q"], ["Leave for good"]),
    "stopping": ([PRACTICE], ["q"], ["Keep playing"]),
    "host": ([_WATCHED], ["o"], ["As host", "Remove Attic"]),
    "hint": ([_DUEL], ["h", Hint(0, Move(7, 1, 12))], ["Hint:"]),
    "take-seat": ([replace(_WATCHED, you=None, hand=(), seats=_VACANT)], ["t"], ["which seat"]),
}
"""The places and dialogs of which no picture is kept."""
