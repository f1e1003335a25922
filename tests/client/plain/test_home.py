import pytest

from nox_client.net.discovery import Found
from tests.support.screens import plain_client


@pytest.fixture(autouse=True)
def nearby(monkeypatch):
    """What a search finds. Nothing is sent to this machine's network."""
    servers = []

    async def search(found):
        found(servers)

    monkeypatch.setattr("nox_client.session.home.search", search)
    return servers


async def test_help_and_the_rules_need_no_server(profile):
    async with plain_client(None, profile) as ann:
        await ann.asks("help", r"(?s)new \[SETTINGS\]: .*tutorial: .*ADDRESS.*rules: .*quit: ")
        await ann.asks("rules", "(?i)blue: blue 1, blue 4")
        await ann.asks("new sideways", "The settings are")
        await ann.asks("tutorial", "Lesson 1")
        await ann.asks("unseen", "Still in the deck.*\nblue 1")
    assert "continue" not in ann.text


async def test_enter_joins_the_first_server_that_was_found(host, profile, nearby):
    nearby.append(Found("attic", host.address))
    async with plain_client(None, profile, "Ann") as ann:
        await ann.hears("1: .*attic, on this network")
        await ann.asks("", "You are in the lobby")


async def test_a_new_game_asks_before_it_replaces_the_saved_one(profile):
    async with plain_client(None, profile) as ann:
        await ann.asks("yes", "no question")
        await ann.asks("new easy", "Round 1")
    async with plain_client(None, profile) as ann:
        await ann.hears("or continue, new")
        await ann.asks("new harsh", "throws away your unfinished game")
        await ann.asks("", "Nothing was changed")
        await ann.insists("new harsh", "A harsh game")
