"""The full screen among other people, on a real server."""

import asyncio

from msgspec.structs import replace

from nox_client.profile.profile import Profile
from nox_client.session import onlooker
from tests.support.screens import client, plain_client
from tests.support.views import waiting_view

WAITING = waiting_view("North", "East")


async def start_with(host, me):
    """The person at the screen hosts a game with Bob."""
    await me.sees("Play now")
    await me.press("o")
    await me.sees("waiting room")
    other = await host.player("Bob")
    await other.ask("join", "view", table=me.view.table)
    await me.sees("2 of 6")
    await me.press("enter")
    await me.sees("Round 1")
    await other.view_where(lambda view: view["phase"] == "playing")
    return other


async def test_the_clock_is_offered_when_it_becomes_possible(host, profile):
    await host.start(grace=1)
    (ann,) = await host.table("Ann", start=False)
    async with client(host.address, profile, "Bob", table=ann.view["table"]) as bob:
        await bob.sees("Ann is keeping the table waiting", "t calls the clock")
        await bob.press("t")
        await ann.view_where(lambda view: view.get("called") == 0)
        await bob.sees("Start the game")


async def test_the_clock_is_not_offered_early_or_to_the_one_awaited(showing):
    for view in (replace(WAITING, host=1, clock_in=3600), replace(WAITING, clock_in=0)):
        async with showing(view) as north:
            assert "clock" not in north.text
            await north.press("t")
            assert north.sent == []


async def test_the_clock_rings_for_the_one_called(showing, monkeypatch):
    async with showing(WAITING) as north:
        rings = []
        monkeypatch.setattr(north.app, "bell", lambda: rings.append(True))
        await north.gets(replace(WAITING, called=1, host=1, seconds_left=30))
        await north.sees("East must start the game")
        assert not rings
        await north.gets(replace(WAITING, called=0, seconds_left=30))
        await north.sees("The clock has been called on you")
        assert len(rings) == 1


async def test_any_key_takes_the_seat_back_from_the_stand_in(host, profile, tmp_path):
    await host.start(grace=0.4)
    async with (
        client(host.address, profile, "Ann") as ann,
        plain_client(host.address, Profile(tmp_path / "b"), "Bob") as bob,
    ):
        await ann.sees("Play now")
        await ann.press("o")
        await ann.sees("waiting room")
        bob.type(f"join {ann.view.table}")
        await ann.sees("2 of 6")
        await ann.press("enter")
        await bob.hears("Round 1")
        while (
            "A bot plays"
            not in (heard := await bob.hears(r"Your hand: \w+ (\d+)|Ann is keeping|A bot plays"))[0]
        ):
            bob.type(heard[1] or "clock")
        await ann.sees("A BOT PLAYS", "Press any key")
        await ann.press("z")
        await bob.hears("Ann is back")
        await ann.stops_seeing("A BOT PLAYS")


async def test_the_host_sets_the_timer_and_removes_a_player(host, profile):
    async with client(host.address, profile, "Ann") as ann:
        bob = await start_with(host, ann)
        await ann.press("o")
        await ann.click("Turn timer: 60 seconds")
        await bob.view_where(lambda view: view.get("timer") == 60)
        await ann.press("o")
        await ann.click("Remove Bob")
        await ann.confirm()
        assert (await bob.expect("error"))["code"] == "removed"
        await ann.sees("removed")
        await ann.press("o")
        await ann.click("Let Bob back")
        await ann.sees("lets Bob come back")
        assert (await bob.ask("join", "view", table=ann.view.table))["you"] == 1


async def test_somebody_who_was_removed_while_away_is_told_and_can_be_let_back(host, profile):
    (ann,) = await host.table("Ann", start=False)
    async with client(host.address, profile, "Bob", table=ann.view["table"]) as bob:
        await bob.sees("waiting room")
    await ann.view_where(lambda view: view["seats"][-1].get("away"))
    ann.send("remove", name="Bob")
    await ann.view_where(lambda view: view.get("removed"))
    async with client(host.address, profile, "Bob") as bob:
        await bob.sees("The host has removed you", "Play now: open a table")
        ann.send("readmit", name="Bob")
        await bob.stops_seeing("Play now: open a table")


async def test_an_adjourned_game_shows_who_is_missing_and_goes_on_with_p(host, profile):
    async with client(host.address, profile, "Ann") as ann:
        await start_with(host, ann)
    await host.start(grace=0)
    async with client(host.address, profile, "Ann") as ann:
        await ann.sees("ADJOURNED", "until Bob can be here", "Press p")
        await ann.press("p")
        await ann.sees("YOUR TURN")


async def test_a_latecomer_is_offered_to_watch_and_takes_a_seat_that_was_left(host, profile):
    ann, bob = await host.table("Ann", "Bob")
    await bob.ask("leave", "left")
    async with client(host.address, profile, "Cy", table=ann.view["table"]) as cy:
        await cy.sees("already started", "Watch")
        await cy.confirm()
        await cy.sees("Round 1")
        await cy.press("t")
        await ann.view_where(lambda view: view.get("applicant"))
        ann.send("answer_applicant", name="Cy", agree=True)
        await cy.sees("Your hand")
        assert cy.view.you == 1
        await cy.press("s")
        await cy.sees("Bob/Cy")


async def test_the_code_of_a_full_table_offers_to_watch_it(host, profile):
    ann, _ = await host.table("Ann", "Bob", seats=2, start=False)
    async with client(host.address, profile, "Cy") as cy:
        await cy.sees("Play now")
        await cy.press("j")
        await cy.sees("Join by code")
        await cy.press(*ann.view["table"].lower(), "enter")
        await cy.confirm()
        await cy.sees("waiting room", "Cy watching")


async def test_a_spectator_sees_the_end_and_the_rematch_with_no_key(host, profile, monkeypatch):
    monkeypatch.setattr("nox_client.sheets.situation.table._GLANCE_SECONDS", 0.1)
    (ann,) = await host.table("Ann", bots=["easy"], target=10)
    async with client(host.address, profile, "Bob", table=ann.view["table"]) as bob:
        await bob.confirm()
        await bob.sees("Round 1")
        await ann.finish()
        await bob.sees("Final scores")
        await ann.ask("rematch", "view")
        ann.send("start")
        await bob.sees("Round 1")
        assert (bob.view.phase, bob.view.you) == ("playing", None)


async def test_the_lobby_keeps_up_with_who_is_where(host, profile):
    async with client(host.address, profile, "Ann") as ann:
        bob = await host.player("Bob")
        await ann.sees("2 here")
        view = await bob.ask("create", "view", variant="standard", seats=4)
        await ann.sees(f"At {view['table']}: Bob")
        bob.close()
        await ann.stops_seeing("2 here")


async def test_the_big_screen_follows_games_and_standings_with_no_key(host, profile, monkeypatch):
    monkeypatch.setattr("nox_client.sheets.situation.table._GLANCE_SECONDS", 0.1)
    monkeypatch.setattr(onlooker, "_RESULT_SECONDS", 0)
    async with client(host.address, profile, watch=True) as screen:
        await screen.sees("To join", f"nox-client 127.0.0.1:{host.address.port}")
        ann, bob = await host.player("Ann"), await host.player("Bob")
        opened = await ann.ask(
            "open_tournament", "tournament", variant="standard", games=2, seats=2, target=10
        )
        code, people = (
            opened["tournament"],
            [ann, bob, await host.player("Cy"), await host.player("Di")],
        )
        for each in people[1:]:
            await each.ask("enter", "tournament", tournament=code)
        await screen.sees("4 entered")
        assert (await ann.ask("who", "people"))["people"] == [
            {"name": n} for n in ("Ann", "Bob", "Cy", "Di")
        ]
        ann.send("begin", tournament=code)
        views = [await each.view_where(lambda view: view["hand"]) for each in people]
        await screen.sees(*(f"{view['table']} · Round 1" for view in views), "To play: nox-client")
        await asyncio.gather(*(each.finish_tournament() for each in people))
        await screen.sees("Standings", "over after 2 games", "To join")


async def test_the_big_screen_lets_go_of_an_abandoned_tournament(host, profile, monkeypatch):
    monkeypatch.setattr(onlooker, "_UNLISTED_SECONDS", 1)
    await host.start(grace=0.05)
    async with client(host.address, profile, watch=True) as screen:
        ann = await host.player("Ann")
        await ann.ask("open_tournament", "tournament", variant="standard", games=1)
        await screen.sees("1 entered")
        ann.close()
        await screen.sees("Waiting for a game")


async def test_an_entrant_is_called_from_a_puzzle(host, profile):
    ann = await host.player("Ann")
    opened = await ann.ask("open_tournament", "tournament", variant="standard", games=1)
    async with client(host.address, profile, "Bob") as bob:
        await bob.sees("Play now: enter the tournament")
        await bob.press("t")
        await bob.sees("is gathering", "Enter it", "Open another")
        await bob.press("down", "enter")
        await bob.sees("Ann (organiser)", "It takes")
        await bob.press("z")
        await bob.sees("Find the best move")
        ann.send("begin", tournament=opened["tournament"])
        await ann.view_where(lambda view: view["hand"])
        await bob.sees("Round 1", "Your tournament game begins")


async def test_the_big_screen_leaves_its_user_their_seat_and_name(host, profile):
    async with client(host.address, profile, "Ann") as ann:
        await start_with(host, ann)
        async with client(host.address, profile, watch=True) as screen:
            await screen.sees("Round 1")
            assert screen.view.you is None
            assert all(seat.connected for seat in screen.view.seats)
        assert ann.view.you == 0
    assert profile.preferences().name == "Ann"


async def test_the_end_and_the_history_name_both_who_had_a_seat(host, profile):
    ann, bob = await host.table("Ann", "Bob", target=40)
    await asyncio.gather(*(each.play_until(lambda view: view["turn"] >= 8) for each in (ann, bob)))
    await bob.ask("leave", "left")
    async with client(host.address, profile, "Cy", table=ann.view["table"]) as cy:
        await cy.confirm()
        await cy.sees("Round 1")
        await cy.press("t")
        await ann.view_where(lambda view: view.get("applicant"))
        ann.send("answer_applicant", name="Cy", agree=True)
        await cy.sees("Your hand", "Bob/Cy (you)")
        finishing = asyncio.create_task(ann.finish())
        await cy.play_out()
        await finishing
        await cy.sees("Press Space")
        await cy.press("space")
        await cy.sees("Final scores", "Bob/Cy")
        await cy.press("q")
        await cy.sees("Play now")
        await cy.press("g")
        await cy.sees("Bob/Cy")


async def test_a_latecomer_enters_is_handed_the_job_and_hears_of_the_next_one(host, profile):
    ann, cy = await host.player("Ann"), await host.player("Cy")
    wish = {"variant": "standard", "games": 2, "name": "Cup"}
    code = (await ann.ask("open_tournament", "tournament", **wish))["tournament"]
    await cy.ask("enter", "tournament", tournament=code)
    table = (await ann.ask("begin", "view", tournament=code))["table"]
    async with client(host.address, profile, "Bob") as bob:
        await bob.click("Play now: enter Cup")
        await bob.click(f"Watch  {table}")
        await bob.sees("Round 1")
        ann.send("hand_over", tournament=code, name="Bob")
        await bob.sees("You organise the tournament now")
        await bob.press("o")
        await bob.click("End the tournament")
        await bob.sees("End it")
        await bob.press("end", "enter")
        await bob.sees("This game goes on as an ordinary one")
        await bob.press("q")
        await bob.sees("ended before a game was finished")
        ann.send("open_tournament", **wish | {"name": "Plate"})
        await bob.sees("Plate is gathering")
        await bob.press("e")
        await bob.sees("Plate", "2 entered")
