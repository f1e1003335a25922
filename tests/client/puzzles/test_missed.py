import pytest
from msgspec.structs import replace

from nox_client.puzzles.missed import Missed, keep_missed_moves
from nox_client.replay.replay import Replay
from nox_protocol.game.move import Move
from nox_protocol.game.puzzle import Solution
from nox_protocol.wire.archive import Mistake, Review
from nox_server.bots.learned.review import review
from tests.support.records import random_record
from tests.support.screens import plain_client

RECORD = random_record()


def answered(seat, best=None):
    game = next(g for g in RECORD.states() if g.round.active == seat)
    card = game.hand_of(seat)[0]
    solution = Solution(best or Move(card, seat), Move(card, 0 if seat else 1), 60, 1200)
    mistake = Mistake(game.turn, solution.best, 300, 400, puzzle=solution)
    return Review(RECORD.commitment, seat, (), (mistake, replace(mistake, turn=9, puzzle=None)))


def test_a_missed_move_is_kept_once_and_turned_to_the_first_seat(profile):
    for _ in range(2):
        keep_missed_moves(answered(1), RECORD, RECORD.players[1].name, profile)
    (puzzle,) = Missed.of(profile).puzzles
    assert (puzzle.best.seat, puzzle.runner_up.seat) == (0, 2)


@pytest.mark.parametrize(
    ("seat", "name", "best"),
    [
        (1, "North", None),
        (2, "Easy bot", None),
        (0, "North", Move(1, 5)),
        (0, "North", Move(1, 0, 2)),
    ],
)
def test_other_peoples_moves_and_unsound_solutions_are_not_kept(profile, seat, name, best):
    keep_missed_moves(answered(seat, best), RECORD, name, profile)
    assert not Missed.of(profile).puzzles


async def test_a_servers_review_leads_to_a_puzzle(host, profile):
    records = (random_record(2, seed) for seed in range(10))
    record = next(r for r in records if any(m.puzzle for m in review(r, 0).mistakes))
    async with plain_client(host.address, profile, "North") as north:
        await north.hears("Press Enter to")
        north.client.open("replay", Replay(record, "North"))
        await north.asks("review", "Costliest moves of North")
        await north.asks("puzzles", "Your turn")
        await north.asks(str(north.view.hand[0]), "next puzzle")
        await north.asks("", "A move that you missed")
        await north.asks("leave", "Press Enter to open a table")
