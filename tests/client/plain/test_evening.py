"""Plain mode among other people, on a real server."""

import asyncio
import re
from contextlib import AsyncExitStack

import pytest

from nox_client.plain.console import QuitError
from nox_client.profile.profile import Profile
from nox_client.replay.importing import read_game
from nox_client.session import onlooker
from tests.support.screens import plain_client
from tests.support.waiting import until

GRACE = 0.4


@pytest.fixture
async def arrive(host, tmp_path):
    async with AsyncExitStack() as stack:

        async def arrive(name=None, home=None, **login):
            profile = Profile(tmp_path / (home or name or "screen"))
            person = await stack.enter_async_context(
                plain_client(host.address, profile, name, **login)
            )
            await person.hears("Welcome to Nox")
            return person

        yield arrive


async def seated(arrive, *, start=True):
    """Ann hosts Bob."""
    ann = await arrive("Ann")
    code = (await ann.asks("open target 10", r"Table (\w+), where"))[1]
    bob = await arrive("Bob", table=code.lower())
    await bob.hears("Ann is the host")
    if start:
        await ann.asks("start", "Round 1")
        await bob.hears("Round 1")
    return ann, bob


async def test_a_host_who_never_starts_is_rung_for_and_replaced(host, arrive):
    await host.start(grace=GRACE)
    ann, bob = await seated(arrive, start=False)
    await bob.hears("Ann is keeping the table waiting. Type clock")
    await bob.asks("clock", "Ann must start the game")
    await ann.hears("called on you.*\n\aYou have 1 second\\.")
    await bob.hears("You are the host")
    await bob.asks("start", "Round 1")
    assert "Type clock" not in ann.text.partition("called on you")[0]


async def test_after_two_clocks_a_bot_plays_until_any_line_is_typed(host, arrive):
    await host.start(grace=GRACE)
    people = await seated(arrive)
    idle, keen = people if people[0].client.table.my_turn else reversed(people)
    await keen.hears("Type clock")
    keen.type("clock")
    keen.type((await keen.hears(r"Your turn. Your hand: \w+ (\d+)"))[1])
    await keen.hears("Type clock")
    keen.type("clock")
    await idle.hears("Press Enter to take your seat back")
    await idle.asks("", "(is|are) back")
    assert not any(seat.stand_in for seat in idle.view.seats)


async def test_the_host_turns_the_timer_on_and_gives_a_removed_players_seat_away(arrive):
    ann, bob = await seated(arrive)
    code = ann.view.table
    await ann.asks("set timer 60 reserve 30", "Each turn now has 60 seconds")
    await ann.asks("resume", "not paused")
    cy = await arrive("Cy", table=code)
    await cy.hears("already started. You can watch. Type yes")
    await cy.asks("yes", "Seat 2, Bob")
    await cy.asks("take", "Only a seat that a bot is playing")
    await ann.asks("remove", "Type remove Bob.\n.*Type remove Cy")
    await ann.insists("remove bob", "has removed Bob")
    await bob.hears("has removed you(.|\n)*You are in the lobby")
    await bob.asks(f"join {code}", "has removed you from that table.\n")
    await cy.asks("take ann", "Type take Bob")
    cy.type("take")
    await ann.hears("Cy asks for Bob's seat.\nType agree or decline")
    ann.type("agree")
    await cy.hears("The seat is yours.\n.*Your hand: ")
    assert "has arrived" not in bob.text


async def test_an_adjourned_game_says_who_is_missing_and_goes_on_when_asked(host, arrive):
    ann, bob = await seated(arrive)
    for person in (ann, bob):
        person.running.cancel()
    await host.start(grace=0)
    ann = await arrive("Ann")
    await ann.hears("adjourned until Bob can be here.\nType resume")
    assert "Your turn" not in ann.text
    await ann.asks("resume", "The game goes on")


async def test_the_lobby_says_who_is_where_and_how_to_invite(host, arrive):
    (ann,) = await host.table("Ann", start=False)
    bob = await arrive("Bob")
    await bob.hears(f"Lobby: Bob.\nAt {ann.view['table']}: Ann.")
    await host.player("Cy")
    await bob.hears("Cy has arrived")
    await bob.asks("who", "Lobby: (Bob, Cy|Cy, Bob)")
    await bob.asks("invite", f"To join: nox-client 127.0.0.1:{host.address.port}")


async def test_a_code_skips_the_lobby_unless_it_is_wrong(arrive):
    _, bob = await seated(arrive, start=False)
    assert "lobby" not in bob.text.lower()
    cy = await arrive("Cy", table="AEIO")
    await cy.hears("no table.*\nYou are in the lobby")


async def test_a_tournament_is_entered_left_begun_and_ended(arrive):
    ann, bob = await arrive("Ann"), await arrive("Bob")
    await ann.asks("standings", "You are in no tournament")
    await ann.asks("tournament 12", "1 to 9 games")
    code = (await ann.asks("tournament 2 harsh", r"Tournament (\w+), 2 games, harsh"))[1]
    await bob.hears(f"Type enter {code} .*\nPress Enter to enter the tournament")
    await bob.asks("", "(?s)Entered: Ann .organiser., Bob.*It takes: about 15 min.*Ann begins it")
    await bob.asks("", "The tournament will seat you")
    await bob.asks(f"standings {code.lower()}", "Entered: Ann .organiser., Bob")
    await bob.asks("begin", "Only the tournament's organiser")
    await bob.asks("withdraw", "in no tournament now")
    await bob.asks("tables", f"Type enter {code}")
    await bob.asks("enter", "Entered: Ann .organiser., Bob")
    await ann.asks("set timer 60, Name  Spring Cup", "Name: Spring Cup")
    await bob.hears("Turn timer: 60 seconds")
    await ann.asks("begin", f"in tournament {code}.\nRound 1")
    cy = await arrive("Cy", table=code)
    await cy.hears("game 1 of 2.\nEntered: Ann .organiser., Bob, Cy")
    await bob.does("say Hello")
    await cy.hears("Bob says: Hello")
    await cy.asks("watch", "Round 1")
    await ann.asks("end", "for everyone. Type yes")
    ann.type("end now")
    await cy.hears("ended before a game was finished.\nThe organiser ended it early")
    await bob.hears("This game goes on as an ordinary one")
    assert "Type enter" not in ann.text.partition(code)[2]


async def test_the_first_back_at_a_tournament_hears_how_long_it_waits(host, arrive):
    people = ann, bob, cy = await arrive("Ann"), await arrive("Bob"), await arrive("Cy")
    code = (await ann.asks("tournament 2", r"Tournament (\w+), 2 games"))[1]
    for person in (bob, cy):
        await person.asks(f"enter {code}", "Ann begins it")
    await ann.asks("begin", "Round 1")
    for person in people:
        person.running.cancel()
    await host.start(grace=60)
    bob = await arrive("Bob")
    await bob.hears("Waiting for 2 entrants(?s:.*)It goes on without them in about 30 min")
    await arrive("Cy")
    await bob.hears("The tournament goes on")


async def test_a_new_rating_is_told_once_though_the_link_drops(host, arrive):
    ann, bob = await seated(arrive)
    await asyncio.gather(ann.play_out(), bob.play_out())
    await until(lambda: ann.client.table.standing)
    await host.start()
    await ann.hears("The connection is back")
    await ann.asks("ladder", "Bob")
    assert ann.client.table
    assert ann.text.count("You are now rated") == 1


async def test_a_spectator_follows_a_rematch(host, arrive):
    (ann,) = await host.table("Ann", bots=["easy"], target=10)
    bob = await arrive("Bob")
    await bob.asks(f"watch {ann.view['table']}", "Round 1")
    await ann.finish()
    await bob.hears("Final scores")
    await ann.ask("rematch", "view")
    ann.send("start")
    await bob.hears("Round 1, ")


async def test_watching_goes_from_game_to_game_with_no_input(host, arrive, monkeypatch):
    monkeypatch.setattr(onlooker, "_RESULT_SECONDS", 0)
    screen = await arrive(watch=True)
    screen.close_input()
    await screen.hears("To join: nox-client")
    for name in ("Ann", "Bob"):
        (player,) = await host.table(name, bots=["easy"], target=10)
        await screen.hears(f"Seat 1, {name}")
        await player.finish()
        await screen.hears("Final scores")
    assert "Press Enter" not in screen.text


async def test_watching_takes_no_seat_whatever_is_typed_and_can_be_quit(arrive):
    screen = await arrive(watch=True)
    for line in ("", "join", "open", "tournament", "enter"):
        await screen.asks(line, "only watches")
    screen.type("quit")
    with pytest.raises(QuitError):
        await screen.running


async def test_a_script_can_wait_for_its_turn_in_a_tournament_yet_to_begin(host, arrive):
    ann, bob = await host.player("Ann"), await arrive("Bob")
    opened = await ann.ask("open_tournament", "tournament", variant="standard", games=1)
    await bob.asks(f"enter {opened['tournament']}", "Ann begins it")
    bob.type("wait", "hand")
    ann.send("begin", tournament=opened["tournament"])
    view = await ann.view_where(lambda view: view["hand"])
    if view["active"] == view["you"]:
        await ann.move()
    await bob.hears("\nYour hand: ")


async def test_a_removal_holds_for_a_guest_who_has_left_and_for_their_other_names(arrive):
    ann, bob = await seated(arrive, start=False)
    code = ann.view.table
    await bob.asks("leave", "You are in the lobby")
    await ann.hears("Bob left")
    await ann.asks("remove", "Keep Bob out")
    await ann.asks("remove Bob", "Bob cannot rejoin")
    await ann.does("yes")
    await bob.asks("name Rob", "You are now Rob")
    await bob.asks(f"join {code}", "removed you")
    await bob.does("switch")
    await bob.asks("Cy", "Welcome to Nox, Cy")
    await bob.asks(f"join {code}", "somebody who plays on this device")
    await ann.asks("readmit Rob", "lets Rob come back")
    await bob.asks(f"join {code}", "Ann is the host")


async def test_the_end_the_history_the_replay_and_the_file_tell_who_played(
    host, arrive, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    ann, bob = await host.table("Ann", "Bob", target=10)
    await asyncio.gather(*(each.play_until(lambda view: view["turn"] >= 2) for each in (ann, bob)))
    await bob.ask("leave", "left")
    await ann.play_until(lambda view: view["turn"] >= 4)
    cy = await arrive("Cy")
    await cy.asks(f"watch {ann.view['table']}", "Round 1")
    await cy.does("take")
    await ann.view_where(lambda view: view.get("applicant"))
    ann.send("answer_applicant", name="Cy", agree=True)
    await cy.hears("Cy took over from Bob")
    await cy.asks("table", "Seat 2, Bob/Cy")
    await asyncio.gather(ann.finish(), cy.play_out())
    assert re.search("Final scores: .*Bob/Cy", cy.text)
    await cy.asks("log 99", "Bob added(.|\n)*Bob's bot")
    await cy.asks("replay", "A replay of Ann, Bob/Cy")
    await cy.does("export")
    (file,) = tmp_path.glob("*.txt")
    record = read_game(file)
    assert record == cy.client.table.record
    assert (record.players[1].earlier[0].name, record.stand_ins[0]) in (("Bob", 3), ("Bob", 4))
    await cy.does("close")
    await cy.asks("leave", "You are in the lobby")
    await cy.asks("games", "Bob/Cy")


async def test_a_removal_made_in_private_can_be_lifted_once_the_table_is_public(arrive):
    ann, bob = await seated(arrive, start=False)
    await ann.does("set private")
    await until(lambda: ann.view.private)
    await ann.asks("remove Bob", "Bob cannot rejoin")
    await ann.does("yes")
    await ann.does("set public")
    await until(lambda: ann.view.more_removed)
    await ann.asks("readmit", "Type their name")
    await ann.does("Bob")
    await until(lambda: not ann.view.more_removed)
    await bob.asks(f"join {ann.view.table}", "Ann is the host")
