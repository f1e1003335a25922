from datetime import date

from nox_client.puzzles.book import Book
from nox_client.puzzles.progress import Progress

BOOK, DAY = Book.read(), date(2027, 1, 5)


def sitting(answers, progress=None, book=BOOK, own=(), day=DAY):
    progress, puzzles = progress or Progress(), []
    for solved in answers:
        puzzles.append(chosen := progress.choose(book, own, day))
        progress = progress.after(*chosen, day, solved=solved)
    return progress, puzzles


def test_the_days_puzzle_comes_first_and_once_whatever_the_rating():
    for rating in (600, 2000):
        _, (first, second) = sitting([False, False], Progress(rating))
        assert first == (BOOK.of_the_day(DAY), "day")
        assert second[1] == "book"


def test_puzzles_follow_the_rating_and_do_not_repeat():
    good, climbing = sitting([True] * 20)
    poor, falling = sitting([False] * 20)
    assert poor.rating < Progress().rating < good.rating
    assert falling[-1][0].rating < climbing[1][0].rating < climbing[-1][0].rating
    assert len(set(good.seen)) == 20


def test_a_book_that_is_used_up_goes_round_again_unrated():
    book = Book(0, BOOK.puzzles[:3])
    once, first = sitting([True] * 3, book=book)
    twice, again = sitting([True] * 3, once, book)
    assert [puzzle for puzzle, _ in again] == [puzzle for puzzle, _ in first]
    assert twice.rating == once.rating


def test_missed_moves_take_turns_with_the_book_and_are_unrated():
    book, own = Book(0, BOOK.puzzles[2:]), BOOK.puzzles[:2]
    _, puzzles = sitting([True] * 6, book=book, own=own)
    assert [source for _, source in puzzles] == ["day", "own", "book", "own", "book", "book"]
    assert Progress().after(own[0], "own", DAY, solved=True).rating == Progress().rating


def test_a_theme_skips_the_day_and_missed_moves_and_keeps_a_record_of_rated_tries():
    progress, own = Progress(), BOOK.puzzles[:2]
    for solved in (True, False, True):
        puzzle, source = progress.choose(BOOK, own, DAY, "merging")
        assert (puzzle.theme, source) == ("merging", "book")
        progress = progress.after(puzzle, source, DAY, solved=solved)
    assert progress.themes == {"merging": (2, 3)}
    assert progress.after(puzzle, "book", DAY, solved=True).themes == progress.themes
    assert progress.after(own[0], "own", DAY, solved=True).themes == progress.themes


def test_records_from_two_places_add_up_once():
    here = Progress(tries=3, seen=("a", "b", "c"), themes={"ending": (1, 2), "merging": (1, 1)})
    there = Progress(tries=2, seen=("d", "e"), themes={"ending": (1, 1), "spoiling": (0, 1)})
    both = here.merged(there)
    assert both.themes == {"ending": (2, 3), "merging": (1, 1), "spoiling": (0, 1)}
    assert both.merged(there).themes == both.themes
