import re
from contextlib import suppress

import pytest

from nox_client.errors import ClientError
from nox_client.exercises import lesson
from nox_client.profile.results import Result, Results, keep
from nox_client.replay.importing import read_game
from nox_client.sheets.forms import NewGame
from nox_protocol.game.record import Participant
from nox_protocol.wire.requests import Practise
from tests.support.screens import plain_client
from tests.support.waiting import until

USUAL = Practise("standard", ("easy", "hard"), 200)
LESSON_MOVES = "9", "3", "10 on 3", "1 on 15", "7 on 12", "15"


def read_plan(typed, usual):
    (form := NewGame(usual, 4)).read(typed)
    return form.plan


@pytest.mark.parametrize(
    ("typed", "plan"),
    [
        ("", USUAL),
        ("harsh", Practise("harsh", ("easy", "hard"))),
        ("50, Harsh, 2 experts and easy", Practise("harsh", ("expert", "expert", "easy"), 50)),
        ("2 strength 3, strength 6", Practise("standard", (3, 3, "medium"), 200)),
        ("suggested", Practise("standard", (4, 4), 200)),
        ("fast", Practise("standard", ("easy", "hard"), 200, "fast")),
    ],
)
def test_what_is_not_typed_stays_as_it_was(typed, plan):
    assert read_plan(typed, USUAL) == plan


@pytest.mark.parametrize("typed", ["6 easy", "0 easy", "501", "3", "tricky", "strength 9"])
def test_settings_that_cannot_be_are_explained(typed):
    with pytest.raises(ClientError, match="The settings are"):
        read_plan(typed, USUAL)


async def test_only_a_game_with_no_move_taken_back_is_among_the_results(host, profile):
    async with plain_client(host.address, profile, "Ann") as ann:
        await ann.asks("new easy 10", "Your turn")
        await ann.move()
        await ann.insists("undo", r"goes on from move \d, unrated")
        await ann.asks("speed fast", "Speed: fast")
        await ann.play_out()
        await ann.asks("results", "Finish a game")
        await ann.asks("rematch", "Round 1")
        await ann.play_out()
        await ann.asks(
            "results", r"strength 1 .easy.: won \d of 1.*\nYour error per move is lately \d"
        )
        await ann.asks("new", "Round 1")
        await ann.asks("leave", "Type abandon")
        await ann.insists("abandon", "lobby")
    assert "waiting" not in ann.text.lower()
    assert profile.preferences().plan == Practise("standard", ("easy",), 10, "fast")


@pytest.mark.parametrize("damage", ['{"games": [', '{"version": 99}'])
async def test_results_that_cannot_be_read_are_named_and_kept(host, profile, damage):
    keep(profile, Result("ab" * 32, 0, "standard", "easy", 2, won=True))
    (path,) = profile.folder.glob("results/*")
    path.write_text(damage)
    async with plain_client(host.address, profile, "Ann") as ann:
        await ann.asks("new easy 10", "Your turn")
        await ann.play_out()
        await ann.asks("results", path.name)
    assert path.read_text() == damage


async def test_a_spectator_follows_a_move_that_is_taken_back(host, profile):
    async with (
        plain_client(host.address, profile, "Ann") as ann,
        plain_client(host.address, profile, "Bob") as bob,
    ):
        await ann.asks("new easy 10", "Your turn")
        await bob.asks(f"watch {ann.view.table}", "Round 1")
        await bob.asks("restart", "somebody else's game")
        await ann.move()
        await ann.insists("undo", "unrated")
        await ann.play_out()
        await bob.hears("(?s)unrated.*Final scores")


async def test_the_tutorial_leads_to_a_first_game_under_ones_own_name(profile, monkeypatch):
    monkeypatch.setattr(lesson, "REPLY_SECONDS", 0)
    profile.prefer(name="Ann")

    async def learn():
        async with plain_client(None, profile, mode="tutorial") as ann:
            ann.type(*LESSON_MOVES)
            offer = (await ann.hears("Next is (.*) Press Enter"))[1]
            await ann.asks("", "(?s)Welcome to Nox, Ann.*Round 1")
            return offer, ann.view

    offer, first = await learn()
    assert ("easy bots" in offer, [s.bot for s in first.seats]) == (True, [None, "easy", "easy"])
    offer, second = await learn()
    assert ("your saved game" in offer, second.commitment) == (True, first.commitment)


async def test_a_game_alone_is_told_without_repeats_or_doubts(host, profile):
    async with plain_client(host.address, profile, "Ann") as ann:
        await ann.asks("new harsh easy 10", r"(?s)A harsh game to 10\..*Your turn")
        await ann.move()
        await until(lambda: ann.client.table.my_turn)
        await ann.move()
        await until(lambda: ann.client.table.my_turn)
        said = await ann.insists("undo", "(?s)(.*)The game goes on.*Your turn")
        assert "Easy bot" not in said[1]
        await ann.play_out()
        await ann.hears(", new, review")
        await ann.asks("puzzles", "Puzzles works in the lobby")
    assert not any(each in ann.text for each in ("It is your turn", "Shuffle"))


async def test_only_a_command_for_the_table_closes_a_replay(host, profile):
    async with plain_client(host.address, profile, "Ann") as ann:
        await ann.asks("new easy 10", "Your turn")
        await ann.play_out()
        await ann.asks("replay", "A replay of")
        await ann.asks("hint", "Hint works during a game")
        await ann.asks("results", "Against strength 1")
        await ann.asks("next", "after move 1 ")
        await ann.asks("rematch", "(?s)That is closed.*Your turn")


async def test_the_tutorial_speaks_of_no_keys(profile, monkeypatch):
    monkeypatch.setattr(lesson, "REPLY_SECONDS", 0)
    async with plain_client(None, profile, mode="tutorial") as ann:
        await ann.asks("3", "not this lesson's move. Type 9\n")
        ann.type(*LESSON_MOVES)
        await ann.hears("Press Enter for")
    assert "letter" not in ann.text
    assert tuple(re.findall(r"(?m)^Type (\d.*)\.$", ann.text)) == LESSON_MOVES


@pytest.mark.parametrize("mode", ["tutorial", "puzzles"])
async def test_the_help_of_a_lesson_lists_only_what_works_there(profile, mode):
    async with plain_client(None, profile, mode=mode) as ann:
        await ann.asks("help", "(?s)try MOVE: .*quit: ")
        if mode == "puzzles":
            await ann.asks(str(ann.view.hand[0]), "next puzzle")
        listed = (await ann.asks("help", "(?s).*quit: "))[0]
        assert ("puzzles [" in listed) == (mode == "puzzles")
    assert not any(each in ann.text for each in ("hint: ", "undo: ", "tournament", "your seat"))


async def test_new_leads_from_the_puzzles_to_a_game_with_the_usual_settings(profile):
    profile.prefer(plan=USUAL)
    async with plain_client(None, profile, mode="puzzles") as ann:
        await ann.asks("new", "(?s)A standard game to 200.*Hard bot")
    assert profile.preferences().plan == USUAL


@pytest.mark.parametrize("line", ["new", "new harsh", "restart", "abandon"])
async def test_a_game_is_thrown_away_only_by_a_yes_on_the_next_line(host, profile, line):
    async with plain_client(host.address, profile, "Ann") as ann:
        await ann.asks("new easy", "Your turn")
        game = ann.view.game
        for other, reply in ("no", "Nothing was"), ("", "Nothing was"), ("hand", "Your hand"):
            await ann.asks(line, "throws away your unfinished game. Type yes")
            await ann.asks(other, reply)
            await ann.asks("yes", "no question")
        assert (ann.view.game, profile.preferences().plan.variant) == (game, "standard")
        ann.type(line, "YES")
        await until(lambda: ann.client.table is None or ann.view.game != game)


@pytest.mark.parametrize("mode", ["solo", "puzzles", "tutorial"])
async def test_a_script_that_never_agrees_ends_and_keeps_the_saved_game(profile, mode):
    async with plain_client(None, profile, mode="solo") as ann:
        await ann.hears("Round 1")
        deal = ann.view.commitment
    with suppress(EOFError):
        async with plain_client(None, profile, mode=mode) as script:
            script.type("new easy")
            script.close_input()
            await until(script.running.done)
    assert "Type yes to go ahead" in script.text
    async with plain_client(None, profile, mode="solo") as ann:
        await ann.hears("Round 1")
        assert ann.view.commitment == deal


async def test_a_strength_is_kept_in_the_results_and_the_game_file(
    host, profile, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    async with plain_client(host.address, profile, "Ann") as ann:
        await ann.asks("new suggested", "once you have finished a game")
        await ann.asks("open target 10", "Ann")
        await ann.asks("bot 9", "a strength from 1 to 8")
        await ann.asks("bot 3", "Strength 3 bot")
        await ann.asks("start", "Your turn")
        await ann.play_out()
        await until(lambda: Results.of(profile).games)
        await ann.asks("results", "(?s)Against strength 3: won.*call for strength")
        await ann.asks("export", "Saved as")
        assert read_game(*tmp_path.glob("nox-*.txt")).players[1] == Participant(
            "Strength 3 bot", "easy", strength=3
        )


def test_one_field_sets_the_strength_of_every_bot():
    form = NewGame(USUAL)
    field = next(each for each in form.fields() if each.name == "strength")
    assert (field.value, len(set(map(field.wording, field.values)))) == ("mixed", 9)
    form.change("strength", "mixed")
    assert form.plan == USUAL
    form.change("strength", 4)
    assert form.plan.bots == (4, 4)


async def test_a_puzzle_tells_the_totals_on_which_its_answer_may_turn(profile):
    async with plain_client(None, profile, mode="puzzles") as ann:
        await ann.hears(r"Totals, playing to \d+: ")
        told = (await ann.asks("table", "Totals, playing to .*"))[0]
        assert all(f"{seat.name} {seat.score}" in told for seat in ann.client.here.view.seats)
