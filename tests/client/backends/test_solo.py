import shutil
from pathlib import Path

from nox_client.profile.profile import Key, Profile
from nox_protocol.wire.requests import Create, Practise
from tests.support.screens import client, plain_client

RELEASE = Path(__file__).parents[2] / "releases" / "0.1.0"


def seat_in_release(tmp_path):
    """As that release left a solo game: a database, a key, and no note of the server."""
    profile = Profile(shutil.copytree(RELEASE / "profile", tmp_path / "old"))
    assert not profile.has_solo_game()
    shutil.rmtree(profile.folder / "servers")
    profile.solo_folder.mkdir(parents=True)
    shutil.copy(RELEASE / "nox.sqlite3", profile.solo_folder)
    return profile


async def test_a_game_that_the_first_release_saved_is_continued(tmp_path, no_search):
    async with client(None, seat_in_release(tmp_path)) as north:
        await north.click("Continue your game")
        await north.sees("North", "(you)", "Your hand")
        assert north.view.turn > 0
        await north.press("q")
        await north.click("Stop for now")
        await north.sees("Continue your game")


async def test_a_new_game_takes_the_place_of_the_saved_one_unseen(profile):
    async with plain_client(None, profile, mode="solo") as first:
        await first.hears("Seat 4, Hard bot")
    assert profile.has_solo_game()
    async with plain_client(None, profile, mode="solo", plan=Practise("harsh", ("easy",))) as ann:
        await ann.hears("Seat 2, Easy bot")
        await ann.asks("help", "(?s)undo: .*quit: ")
        assert not any(each in ann.text for each in ("Hard bot", "friend", "tournament"))
        await ann.insists("abandon", "Type new")
    profile.save_key("a server that is forgotten", Key("Ann", "token", seated=True))
    assert not profile.has_solo_game()


async def test_a_table_that_was_saved_before_its_start_gives_way_to_a_game(profile):
    async with plain_client(None, profile, mode="solo") as first:
        await first.insists("abandon", "Type new")
        # Earlier releases let a person open a table there.
        await first.client.ask(Create("standard", 2))
        await first.hears("Table")
    async with plain_client(None, profile, mode="solo") as ann:
        await ann.hears("Round 1")
        assert "Table" not in ann.text


async def test_a_lost_key_costs_neither_a_question_nor_the_saved_game(profile):
    async with plain_client(None, profile, mode="solo") as first:
        await first.hears("Round 1")
        name, deal = first.client.name, first.view.commitment
    for lost in ("keys", "secrets"):
        shutil.rmtree(profile.folder / lost)
    assert profile.has_solo_game()
    async with plain_client(None, profile, mode="solo") as again:
        await again.hears("Round 1")
        assert (again.client.name, again.view.commitment) == (name, deal)
        assert "seat code" not in again.text
    assert profile.has_solo_game()
