import re
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace

from nox_client.cli import main
from nox_client.exercises import puzzles
from nox_client.language import ENGLISH, Percent
from nox_client.locales import NAMES, load
from nox_client.profile.profile import Profile
from nox_client.puzzles.book import Book
from nox_client.puzzles.missed import Missed
from nox_client.puzzles.progress import Progress
from nox_client.sheets.comparison import comparison_of
from nox_client.tui.playfield.aim import Place
from nox_client.wording.coach import main_reason
from nox_client.wording.puzzles import THEMES
from nox_client.wording.typed_moves import spell
from tests.support.screens import client, plain_client
from tests.support.waiting import until

BOOK = Book.read()
RELEASES = Path(__file__).parents[2] / "releases"
# The first whose answer is not on the solver's own kitty, so that a move there misses it.
DAY = date(2026, 12, 1) + timedelta(next(n for n, p in enumerate(BOOK.puzzles) if p.best.seat))
DAILY = BOOK.of_the_day(DAY)


@pytest.fixture(autouse=True)
def _one_day(monkeypatch):
    monkeypatch.setattr(puzzles, "today", lambda: DAY)


async def test_a_puzzle_is_solved_by_keys_from_the_lobby(host, profile):
    async with client(host.address, profile, "Ann") as ann:
        await ann.sees("Play now")
        await ann.press("z")
        await ann.sees("Puzzle of the day", "Find the best move")
        await ann.press(str(DAILY.hand.index(DAILY.best.card) + 1))
        keys = {at: key for key, at in ann.app.page.body.aiming.aim.keys(DAILY.position).items()}
        await ann.press(keys[Place(DAILY.best.seat, DAILY.best.onto)], "enter")
        await ann.sees("SOLVED", "Right:", "Streak: 1 day.")
        await ann.press("space")
        await ann.sees("Puzzle, rated", "Find the best move")
        await ann.press("q")
        await ann.sees("Play now", "You are Ann")
    assert Progress.of(profile).solved == 1


async def test_a_puzzle_is_missed_by_taps_on_a_phone(profile):
    async with client(None, profile, size=(46, 36), mode="puzzles") as ann:
        await ann.sees("Puzzle of the day")
        await ann.click_at(*ann.card_at(0))
        await ann.click_at(*ann.place_at(0, len(DAILY.kitties[0])))
        await ann.click("  play")
        await ann.sees("MISSED", "Not that one", "made")
        assert [mark for _, mark in ann.app.client.here.compared] == ["made"]
        await ann.click("h answer")
        await ann.sees("MISSED", "Best: ", "made", "best")
        await ann.click_at(*ann.card_at(1))
        assert ann.app.page.body.aiming.aim.place is None
        await until(ann.app.page.uncovered.is_over)
        await ann.click("  next  ")
        await ann.sees("Puzzle, rated")


async def test_plain_mode_takes_more_tries_and_remembers_the_first(profile):
    async with plain_client(None, profile, mode="puzzles") as ann:
        await ann.hears("Puzzle of the day(?s:.*)Your turn")
        await ann.asks("hint", "Hint works during a game")
        await ann.asks(str(spell(DAILY.runner_up)), r"Not that one: it costs \d+%")
        await ann.asks(str(spell(DAILY.best)), r"Right(?s:.*)rating is \d+ \(-")
        await ann.asks(str(spell(DAILY.best)), "puzzle is over")
    async with plain_client(None, profile, mode="puzzles") as ann:
        await ann.hears(r"Puzzle, rated \d+\.\nYour rating is [89]")


async def test_going_on_too_early_says_how_to_in_plain_mode(profile):
    async with plain_client(None, profile, mode="puzzles") as ann:
        await ann.hears("choose a theme")
        for line in "next", "", "puzzles":
            await ann.asks(line, "Answer this puzzle first.* why for the answer")
        await ann.asks("why", "Best: ")
        await ann.asks("next", "Puzzle, rated")


async def test_going_on_too_early_says_how_to_on_the_full_screen(profile):
    async with client(None, profile, mode="puzzles") as ann:
        await ann.sees("Find the best move")
        await ann.press("space")
        await ann.sees("Answer this puzzle first", "Puzzle of the day", "h answer")
        assert "Space next" not in ann.text


async def test_any_wrong_move_has_its_cost_and_only_the_first_try_counts(profile):
    worst = max(DAILY.position.legal_moves(), key=DAILY.cost_of)
    async with plain_client(None, profile, mode="puzzles") as ann:
        await ann.hears("Your turn")
        cost = ENGLISH.plain(Percent(max(DAILY.costs)))
        await ann.asks(str(spell(worst)), f"it costs {cost} of a win(?s:.*)next puzzle")
        first = Progress.of(profile)
        await ann.asks(str(spell(DAILY.runner_up)), "Not that one")
        assert "Best" not in ann.text
        await ann.asks("why", "Best: ")
    assert (first.tries, first.solved, first.themes) == (1, 0, {DAILY.theme: (0, 1)})
    assert Progress.of(profile) == first


async def test_asking_for_the_answer_at_once_is_a_miss(profile):
    async with plain_client(None, profile, mode="puzzles") as ann:
        await ann.hears("Your turn")
        await ann.asks("why", r"Best: (?s:.*)rating is \d+ \(-")
    assert (Progress.of(profile).tries, Progress.of(profile).solved) == (1, 0)


async def test_after_the_answer_the_moves_are_compared_by_their_costs(profile):
    async with plain_client(None, profile, mode="puzzles") as ann:
        await ann.hears("Your turn")
        await ann.asks("compare", "Ask for a hint or an answer first")
        await ann.asks("why", "Best: ")
        gap = ENGLISH.plain(Percent(DAILY.gap, 1))
        await ann.asks("compare", rf"Cost in chance of winning(?s:.*)\b0\.0%(?s:.*){gap}")


async def test_a_puzzle_shows_the_reply_to_fear_and_is_there_afterwards(profile, monkeypatch):
    def has_threat(puzzle):
        reason = main_reason(puzzle.position, puzzle.best, puzzle.runner_up)
        return reason and reason.reply

    feared = next(filter(has_threat, BOOK.puzzles))
    monkeypatch.setattr(Book, "of_the_day", lambda *_: feared)
    async with client(None, profile, mode="puzzles") as ann:
        await ann.sees("Find the best move")
        await ann.press("h")
        await ann.sees("Best: ", "h compare")
        await ann.press("h")
        await ann.sees("Cost in chance of winning", "Show the reply")
        await ann.press("enter")
        await ann.sees("WHAT IF")
        await ann.press("q")
        await ann.sees("MISSED", "Best: ")


def test_a_missed_move_of_a_release_says_which_costs_it_knows(tmp_path):
    profile = Profile(shutil.copytree(RELEASES / "0.2.0" / "alone", tmp_path / "alone"))
    profile.change(Progress, lambda was: replace(was, daily=DAY))
    exercise, missed = puzzles.Puzzles(profile, ENGLISH), Missed.of(profile).puzzles[-1]
    assert ENGLISH.plain(exercise.standing).startswith("Your rating is 982.")
    exercise.play(missed.runner_up)
    assert f"costs {ENGLISH.plain(Percent(missed.gap))}" in ENGLISH.plain(exercise.judgement.text)
    exercise.play(next(m for m in missed.position.legal_moves() if missed.cost_of(m) is None))
    assert "not measured" in ENGLISH.plain(exercise.judgement.text)
    exercise.reveal()
    assert [each.move for each in comparison_of(exercise).candidates] == [
        missed.best,
        missed.runner_up,
    ]


async def test_a_theme_is_chosen_from_the_record_and_lasts(profile):
    profile.change(Progress, lambda was: replace(was, themes={"stopping": (3, 7)}))
    async with client(None, profile, size=(46, 36), mode="puzzles") as ann:
        await ann.sees("Puzzle of the day")
        await ann.press("t")
        await ann.sees("Puzzle themes", "3 of 7 solved")
        await ann.click("Stopping")
        await ann.sees("Stopping, rated")
        await ann.press("h", "space")
        await ann.sees("Stopping, rated", "Find the best move")
        await ann.press("t")
        await ann.sees("3 of 8 solved")


@pytest.mark.parametrize("code", NAMES)
async def test_the_themes_are_explained_beside_the_record(profile, code):
    profile.prefer(language=code)
    profile.change(Progress, lambda was: replace(was, solved=3, tries=7))
    async with client(None, profile, mode="puzzles") as ann:
        await ann.sees("Ada")
        await ann.press("t")
        await ann.sees(*(load(code).plain(about) for _name, about in THEMES.values()))


async def test_plain_mode_lists_the_themes_and_takes_one_by_name(profile):
    async with plain_client(None, profile) as ann:
        await ann.asks("puzzles themes", "Type puzzles merging")
        await ann.asks("puzzles merging", "Merging, rated")
        await ann.asks("puzzles mixed", "Puzzle of the day")


async def test_plain_mode_names_only_the_puzzles_own_round(profile, monkeypatch):
    later = next(puzzle for puzzle in BOOK.puzzles if puzzle.round == 1)
    monkeypatch.setattr(Book, "of_the_day", lambda *_: later)
    async with plain_client(None, profile, mode="puzzles") as ann:
        await ann.hears("Your turn")
        await ann.asks("table", "It is your turn")
    assert re.findall(r"Round \d+", ann.text) == ["Round 2"]


async def test_puzzles_go_on_where_nothing_can_be_saved(profile):
    profile.folder.write_text("in the way")
    async with plain_client(None, profile, mode="puzzles") as ann:
        await ann.hears("Your turn")
        await ann.asks(str(spell(DAILY.best)), "Right")
        await ann.asks("", r"Puzzle, rated.*\n.*Streak: 1 day")


def test_puzzles_take_no_host(capsys):
    with pytest.raises(SystemExit):
        main(["127.0.0.1", "--puzzles"])
    assert "takes no HOST" in capsys.readouterr().err


@pytest.mark.parametrize("variant", ["standard", "harsh"])
@pytest.mark.parametrize("size", [(80, 24), (46, 36), (100, 20)])
async def test_the_question_of_six_seats_leaves_the_keys_in_sight(
    profile, monkeypatch, variant, size
):
    # The book has no such table, but a move missed in a game of six does.
    duel = next(p for p in BOOK.puzzles if len(p.kitties) == 2 and p.variant == variant)
    puzzle = replace(
        duel,
        totals=(*duel.totals, 10, 20, 30, 40),
        cards=(*duel.cards, 3, 3, 3, 3),
        kitties=(*duel.kitties, (), (), (), ()),
    )
    monkeypatch.setattr(Book, "of_the_day", lambda *_: puzzle)
    async with client(None, profile, size=size, mode="puzzles") as ann:
        await ann.sees("Find the best move", f"a {variant} game to", "q leave")
