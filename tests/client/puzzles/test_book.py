from collections import Counter
from datetime import date, timedelta
from random import Random
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from nox_client.errors import ClientError
from nox_client.exercises.puzzles import view_of
from nox_client.net.sanitising import sanitised
from nox_client.puzzles.book import Book
from nox_client.puzzles.missed import Missed
from nox_client.puzzles.themes import Theme, kind_of
from nox_client.wording.coach import explain
from nox_protocol.game.cards import COLOUR_OF
from nox_protocol.game.puzzle import answers
from nox_server.bots.learned.puzzles import costs, solve
from nox_server.bots.simple import medium
from scripts.puzzles import grow
from tests.client.puzzles.test_progress import sitting

BOOK = Book.read()


def test_every_puzzle_is_a_position_that_play_could_reach():
    for puzzle in BOOK.puzzles:
        position, stacks = puzzle.position, [s for kitty in puzzle.kitties for s in kitty]
        assert sanitised(view := view_of(puzzle, "Solver")).position() == position
        assert {puzzle.best, puzzle.runner_up} <= set(position.legal_moves())
        assert all(len({COLOUR_OF[card] for card in stack}) == 1 for stack in stacks)
        assert (puzzle.opener + sum(map(len, stacks))) % len(puzzle.kitties) == 0
        puzzle.check()
        assert len(puzzle.costs) == len(answers(position))
        assert sorted(puzzle.costs)[:2] == [0, puzzle.gap]
        assert (puzzle.cost_of(puzzle.best), puzzle.cost_of(puzzle.runner_up)) == (0, puzzle.gap)
        assert puzzle.gap >= 40
        assert explain(view, puzzle.best, puzzle.runner_up, puzzle.gap)


@pytest.mark.parametrize("puzzle", BOOK.puzzles[::50], ids=lambda puzzle: puzzle.key)
def test_the_search_still_finds_the_books_answer_and_figures(puzzle):
    found = solve(puzzle.position)
    assert puzzle.is_solved_by(found.best)
    assert costs(puzzle.position, found) == pytest.approx(puzzle.costs, abs=10)


def assert_varied(puzzles):
    assert max(Counter(kind_of(p.best) for p in puzzles).values()) <= 0.4 * len(puzzles)
    assert sum(p.greedy for p in puzzles) <= len(puzzles) / 2


def test_the_book_is_varied():
    puzzles, random = BOOK.puzzles, Random(0)
    assert len({puzzle.key for puzzle in puzzles}) == len(puzzles) >= 1000
    assert_varied(puzzles)
    solved = [p for p in puzzles if p.is_solved_by(medium(p.position, random))]
    assert len(solved) <= len(puzzles) / 2
    assert all(p.greedy for p in solved)
    assert sum(bool(p.position.outcome(p.best).winners) for p in puzzles) < len(puzzles) / 20
    themes = Counter(p.theme for p in puzzles)
    assert min(themes[theme] for theme in get_args(Theme)) >= 50


def test_any_ten_days_are_as_varied():
    first = date(2026, 12, 1)
    daily = [BOOK.of_the_day(first + timedelta(n)) for n in range(len(BOOK.puzzles))]
    for start in range(len(daily) - 9):
        assert_varied(daily[start : start + 10])


@pytest.mark.parametrize("results", [[True] * 10, [False] * 10, [True, False] * 5])
def test_a_newcomers_first_ten_are_as_varied(results):
    for day in range(1, 21):
        _, chosen = sitting(results, day=date(2027, 1, day))
        assert_varied([puzzle for puzzle, _ in chosen])


def test_a_book_grows_at_its_end_and_keeps_each_days_puzzle():
    short = Book(0, BOOK.puzzles[-20:])
    *_, longer = grow(short, 10)
    assert longer.games == 10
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
        msgspec.convert({"puzzles": [list(fields.values())]}, Missed)


def test_a_book_is_read_back_unless_it_is_of_another_version(tmp_path):
    path, book = tmp_path / "book", replace(BOOK, puzzles=BOOK.puzzles[:2])
    path.write_bytes(book.encoded())
    assert Book.read(path) == book
    path.write_bytes(book.encoded().replace(b'"version":2', b'"version":3'))
    with pytest.raises(ClientError, match="version 3"):
        Book.read(path)
