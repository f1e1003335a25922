from collections import Counter
from datetime import date, timedelta

import msgspec
import pytest
from msgspec.structs import replace

from nox_client.errors import ClientError
from nox_client.exercises.puzzles import view_of
from nox_client.net.sanitising import sanitised
from nox_client.puzzles.book import Book
from nox_client.puzzles.puzzle import Puzzle
from nox_client.wording.coach import explain
from nox_protocol.game.cards import COLOUR_OF
from scripts.puzzles import grow, kind_of

BOOK = Book.read()


def test_every_puzzle_is_a_position_that_play_could_reach():
    for puzzle in BOOK.puzzles:
        position, stacks = puzzle.position, [s for kitty in puzzle.kitties for s in kitty]
        assert sanitised(view := view_of(puzzle)).position() == position
        assert {puzzle.best, puzzle.runner_up} <= set(position.legal_moves())
        assert all(len({COLOUR_OF[card] for card in stack}) == 1 for stack in stacks)
        assert (puzzle.opener + sum(map(len, stacks))) % len(puzzle.kitties) == 0
        assert puzzle.gap >= 40
        assert explain(view, puzzle.best, puzzle.runner_up, puzzle.gap)


def test_the_book_is_varied():
    puzzles = BOOK.puzzles
    assert len({puzzle.key for puzzle in puzzles}) == len(puzzles) >= 300
    kinds = Counter(kind_of(puzzle.position, puzzle.best) for puzzle in puzzles)
    assert kinds["wins the game"] < len(puzzles) / 20
    assert kinds["both miss it"] > len(puzzles) / 4


def test_a_book_grows_at_its_end_and_keeps_each_days_puzzle():
    short = Book(0, BOOK.puzzles[-20:])
    longer = grow(short, 1)
    assert longer.games == 1
    assert len(longer.puzzles) > 20
    assert longer.puzzles[:20] == short.puzzles
    days = [date(2026, 12, 1) + timedelta(n) for n in range(20)]
    assert [longer.of_the_day(day) for day in days] == list(short.puzzles)


@pytest.mark.parametrize(
    "changes",
    [
        {"totals": (0,) * 6},
        {"opener": 5},
        {"target": 10},
        {"hand": ()},
        {"kitties": (((1,) * 7,), ())},
        {"moves": ((1, 5, None), (2, 5, None))},
    ],
)
def test_a_puzzle_that_contradicts_itself_is_not_read(changes):
    fields = msgspec.structs.asdict(BOOK.puzzles[0]) | changes
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(list(fields.values()), Puzzle)


def test_a_book_is_read_back_unless_it_is_of_another_version(tmp_path):
    path, book = tmp_path / "book", replace(BOOK, puzzles=BOOK.puzzles[:2])
    path.write_bytes(book.encoded())
    assert Book.read(path) == book
    path.write_bytes(book.encoded().replace(b'"version":1', b'"version":2'))
    with pytest.raises(ClientError, match="version 2"):
        Book.read(path)
