from nox_client.profile.results import Result, keep
from nox_protocol.wire.requests import Practise
from tests.support.screens import client


async def test_a_game_is_set_up_stopped_continued_and_abandoned(profile, no_search):
    async with client(None, profile) as ann:
        await ann.sees("New game", "Tutorial", "Your results")
        assert "Continue" not in ann.text
        await ann.press("down", "enter")
        await ann.sees("Start the game")
        await ann.press("down", "right", *["down"] * 3, "left", "down", "left", "right", "s")
        await ann.sees("Round 1", "harsh", "Medium bot 2")
        game = ann.view.commitment
        await ann.press("q")
        await ann.click("Stop for now")
        await ann.click("New game")
        await ann.confirm()
        await ann.sees("harsh", "Opponents  2")
        await ann.press("escape")
        await ann.click("New game")
        await ann.sees("throws away your unfinished game")
        await ann.press("enter")
        await ann.click("Continue your game")
        await ann.sees("Round 1")
        assert ann.view.commitment == game
        await ann.press("o")
        await ann.click("Abandon it")
        await ann.confirm()
        await ann.sees("Your results", "Finish a game")
        await ann.press("q")
        await ann.sees("Where to play")
        assert "Continue" not in ann.text
    assert profile.preferences().plan == Practise("harsh", ("medium", "medium"))


async def test_damaged_results_are_named(profile, no_search):
    keep(profile, Result("ab" * 32, 0, "standard", "easy", 2, won=True))
    next(profile.folder.glob("results/*")).write_text("{")
    async with client(None, profile, size=(200, 24)) as ann:
        await ann.click("Your results")
        await ann.sees(".json cannot be read")


async def test_the_comma_on_the_key_bar_opens_the_settings(profile, no_search):
    async with client(None, profile) as ann:
        await ann.sees(", settings")
        await ann.press(",")
        await ann.sees("Colours", "Motion")
