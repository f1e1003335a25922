import re

import pytest

from nox_client.profile.profile import Profile
from nox_client.tui import key_guards
from nox_protocol.wire.events import Listing, TableChanged, Tables
from nox_protocol.wire.requests import OpenTournament
from tests.support.screens import client
from tests.support.waiting import until


async def test_a_guest_plays_against_bots_on_the_server(host, profile):
    async with client(host.address, profile, "Ann") as ann:
        ann.app.client.guest = True
        await ann.click("Play against bots")
        await ann.click("Start the game")
        await ann.sees("Round 1", "Hard bot", "u undo")
        assert ann.app.client.login.mode == "server"


async def test_a_private_table_is_joined_by_its_code(host, profile):
    (ann,) = await host.table("Ann", start=False, private=True)
    async with client(host.address, profile, "Bob") as bob:
        await bob.sees("No tables yet")
        await bob.press("j")
        await bob.sees("Join by code")
        await bob.press(*ann.view["table"].lower(), "enter")
        await bob.sees("private, code")


async def test_play_now_does_not_turn_from_joining_into_opening_under_the_finger(
    showing, monkeypatch
):
    monkeypatch.setattr(key_guards, "GRACE_SECONDS", 3600)
    waiting = Listing("BCDF", "standard", "waiting", 6, ("East",))
    async with showing(Tables((waiting,)), TableChanged("BCDF")) as north:
        await north.press("enter")
        await north.sees("has just changed")
        assert north.sent == []


async def test_help_lists_the_keys_of_the_page_that_it_opens_on(showing):
    async with showing(Tables(())) as north:
        await north.press("?")
        await north.sees("How to play")
        for line in ("o +open table", "l +ladder", "q +quit"):
            assert re.search(f"│.* {line} .*│", north.text)
        assert "pick a card" not in north.text


async def test_a_host_who_started_too_soon_is_not_left_waiting_for_a_friend(host, profile):
    async with client(host.address, profile, "Ann") as ann:
        await ann.sees("Play now: open a table")
        await ann.press("enter")
        await ann.sees("1 of 6")
        await ann.press("enter")
        await ann.sees("A game needs two players")
        await (await host.player("Bob")).ask("join", "view", table=ann.view.table)
        await ann.sees("2 of 6")
        await ann.stops_seeing("A game needs two players")


async def test_an_organiser_who_began_too_soon_is_not_left_waiting_either(host, profile):
    async with client(host.address, profile, "Ann") as ann:
        await ann.sees("Play now: open a table")
        await ann.press("t")
        await ann.click("Open it")
        await ann.click("Begin the tournament")
        await ann.sees("It takes two entrants")
        await (await host.player("Bob")).ask(
            "enter", "tournament", tournament=ann.app.client.room.code
        )
        await ann.sees("2 entered")
        await ann.stops_seeing("It takes two entrants")


async def test_two_newcomers_need_only_enter(host, tmp_path):
    async with client(host.address, Profile(tmp_path / "a"), "Ann") as ann:
        await ann.sees("Play now: open a table")
        async with client(host.address, Profile(tmp_path / "b"), "Bob") as bob:
            await bob.sees("Play now: open a table")
            await ann.press("enter")
            await bob.sees("Play now: join Ann")
            await bob.press("enter")
            await ann.sees("2 of 6")
            await ann.press("enter")
            await ann.sees("Round 1")
            await bob.sees("Round 1")
            assert [seat.name for seat in bob.view.seats] == ["Ann", "Bob"]


async def test_play_now_passes_over_a_table_that_removed_you(host, profile):
    (ann,) = await host.table("Ann", start=False)
    async with client(host.address, profile, "Bob") as bob:
        await bob.click("Play now: join Ann")
        await bob.sees("waiting room")
        ann.send("remove", name="Bob")
        await bob.sees("The host has removed you", "Play now: open a table")


async def test_your_own_table_comes_first_and_dead_ones_last(showing):
    listings = (
        Listing("BBBB", "standard", "waiting", 6, ("Gone",), idle=True),
        Listing("CCCC", "standard", "playing", 2, ("East", "West")),
        Listing("DDDD", "standard", "waiting", 6, ("South",)),
        Listing("FFFF", "standard", "playing", 2, ("North", "Upstairs")),
    )
    async with showing(Tables(listings)) as north:
        await north.sees("nobody there")
        codes = [each.table for each in listings]
        assert sorted(codes, key=north.text.index) == ["FFFF", "DDDD", "CCCC", "BBBB"]


@pytest.mark.parametrize(("keys", "games"), [(["enter"], 3), (["down", "right", "s"], 4)])
async def test_a_tournament_has_three_games_unless_that_is_changed(showing, keys, games):
    async with showing(Tables(())) as north:
        await north.press("t")
        await north.sees("New tournament", "3 games")
        await north.press(*keys)
        await until(lambda: north.sent)
        assert north.sent == [OpenTournament("standard", games, 150, seats=6, timer=0)]


async def test_a_guest_who_was_removed_from_a_game_is_not_offered_to_rejoin_it(host, profile):
    (ann,) = await host.table("Ann", start=False)
    code = ann.view["table"]
    async with client(host.address, profile, "Bob", table=code) as bob:
        await bob.sees("waiting room")
        ann.send("start")
        await bob.sees("Round 1")
        ann.send("remove", name="Bob")
        await bob.sees("The host has removed you", f"{code}  standard")
        assert not re.search("Rejoin|Watch", bob.text)
    # A client that did not see it happen hears of it from the server.
    async with client(host.address, profile, "Bob") as bob:
        await bob.sees(f"{code}  standard")
        assert not re.search("Rejoin|Watch", bob.text)
