import pytest
from msgspec.structs import replace

from nox_client.backends.backend import Offline
from nox_client.profile.profile import Profile
from nox_client.session.chat import ChatRoom
from nox_client.tui import settling
from nox_protocol.game.move import Move
from nox_protocol.wire.events import Chat, Listing, TableChanged, Tables
from nox_protocol.wire.requests import AskForPlayer, Recall, Say
from tests.support.positions import game_with
from tests.support.scenes import FINISHED, PAGE
from tests.support.screens import client
from tests.support.views import view_of, waiting_view
from tests.support.waiting import until

GAME = game_with((15, 14), (11, 12, 13, 7, 4), hand=(1, 7, 13))


async def test_typing_never_plays_and_nothing_takes_the_half_typed_line(showing):
    async with showing(waiting_view("North", "East", you=1)) as east:
        await east.press("c", "1", "q")
        for game, shown in ((GAME, "North's turn"), (GAME.play(Move(1, 1)), "Press Space")):
            east.app.take(view_of(game, seat=1))
            await east.sees(shown)
            await east.press("space", "2")
        await east.press("enter", "1", "enter")
        await east.sees("Press Space")
        said = [each for each in east.sent if each != Recall()]
        assert said == [Say("1q 2 2", lobby=False), Say("1", lobby=False)]
        await east.press("escape", "space")
        await east.sees("Pick a card")


async def test_unread_chat_is_marked_and_muting_hides_it_for_good(showing, profile):
    async with showing(view_of(GAME), Chat("East", "[b]hello"), Chat("East", "again")) as north:
        await north.sees("c chat 2")
        await north.press("c")
        await north.sees("East: [b]hello")
        await north.press(*"/mute", "space", *"EAST", "enter", "escape")
        north.app.take(Chat("East", "spam"))
        await north.sees("c chat   ")
    assert profile.preferences().muted == ("east",)


async def test_the_turn_timer_counts_down_and_warns(showing):
    async with showing(replace(view_of(GAME), timer=90, seconds_left=89.0)) as north:
        await north.sees("YOUR TURN 1:")
        north.app.take(replace(view_of(GAME), timer=90, seconds_left=2.0))
        await north.sees("HURRY 0:00")


async def test_a_spectator_follows_a_restart_and_is_given_a_seat(host, tmp_path):
    async with client(host.address, Profile(tmp_path / "a"), "Ann") as ann:
        await ann.click("Play now")
        await ann.click("Add a bot")
        await ann.sees("2 of 6")
        await ann.click("Start the game")
        async with client(host.address, Profile(tmp_path / "b"), "Cy") as cy:
            await cy.click("Watch ")
            await ann.sees("Cy watching")
            await host.stop()
            await cy.sees("Connection lost")
            await host.start()
            await cy.stops_seeing("Connection lost")
            await ann.stops_seeing("Connection lost")
            await cy.click("t take a seat")
            await cy.click("Medium bot, on 0 points")
            await ann.click("y agree  ")
            await cy.sees("Your hand", "(you)")
            await ann.click("p pause")
            await cy.sees("PAUSED")


async def test_a_private_table_is_joined_by_its_code(host, profile):
    (ann,) = await host.table("Ann", start=False, private=True)
    async with client(host.address, profile, "Bob") as bob:
        await bob.sees("No tables yet")
        await bob.press("j")
        await bob.sees("Join by code")
        await bob.press(*ann.view["table"].lower(), "enter")
        await bob.sees("private, code")


async def test_history_replay_review_export_and_ladder(host, profile, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (ann,) = await host.table("Ann", bots=["medium"], hints=False)
    answer = await ann.ask("record", "record", game=(await ann.finish())["game"])
    # Starts the server's worker now, while Textual has not yet replaced standard error.
    await ann.ask("review", "review", record=answer["record"], seat=0)
    async with client(host.address, profile, "Cy") as cy:
        await cy.click("g games")
        await cy.click("Ann ")
        await cy.sees("after move 0 of", "no player added to it")
        await cy.press("right", "right", "left", "e")
        await cy.sees("after move 1 of", "Saved as")
        await until(lambda: list(tmp_path.glob("nox-*.txt")))
        await cy.press("v")
        await cy.click("1. Round")
        await cy.sees("Made (", "Best (", "made", "best")
        await cy.press("q", "q", "q", "q", "l")
        await cy.click("1 game")
        await cy.sees("Expert bot", "Ann: ", "games 1", "Rating")


async def test_a_move_made_by_the_timer_is_told_as_such_and_puts_the_card_back(showing):
    async with showing(replace(view_of(GAME), timer=15, seconds_left=0.0)) as north:
        await north.press("3")
        north.app.take(view_of(GAME.play(Move(13, 0))))
        await north.sees("Time ran out", "You added", "Waiting for East")


async def test_play_now_does_not_turn_from_joining_into_opening_under_the_finger(
    showing, monkeypatch
):
    monkeypatch.setattr(settling, "SETTLE_SECONDS", 3600)
    waiting = Listing("BCDF", "standard", "waiting", 6, ("East",))
    async with showing(Tables((waiting,)), TableChanged("BCDF")) as north:
        await north.press("enter")
        await north.sees("has just started or filled")
        assert north.sent == []


async def test_arrows_change_an_option_both_ways(showing):
    async with showing(waiting_view("North")) as north:
        await north.press(*["down"] * 4, "left", "right")
        assert [each.target for each in north.sent] == [100, 200]


async def test_the_key_bar_offers_to_resume_a_paused_game(showing):
    async with showing(replace(view_of(GAME), paused=True)) as north:
        await north.sees("p resume")


async def test_a_spectator_has_no_empty_hand(showing):
    async with showing(replace(view_of(GAME), you=None, hand=())) as watcher:
        await watcher.sees("You are watching", "\n╭─ Moves")


async def test_colours_swap_at_the_table_but_not_while_typing(showing, profile):
    async with showing(view_of(GAME)) as north:
        await north.press("d", "c", "d", "enter")
        assert profile.preferences().light
        assert north.app.screen.styles.background.hex == "#FFFFFF"
        assert north.sent == [Say("d", lobby=False)]


async def test_after_a_restart_the_others_are_not_said_to_have_lost_their_connection(showing):
    view = view_of(GAME)
    seats = (view.seats[0], replace(view.seats[1], connected=False, away="dropped"))
    async with showing(view, Offline(), replace(view, seats=seats)) as north:
        await north.sees("East is not back yet")


async def test_the_end_of_a_rated_game_shows_the_new_rating(showing):
    async with showing(*FINISHED) as north:
        await north.go_through(["space", PAGE])
        await north.sees("now rated 1540 (provisional)")
        assert north.sent == [AskForPlayer("North")]


@pytest.mark.parametrize("opener", ["question_mark", "s", "i", "q"])
async def test_colours_swap_in_a_dialog_too(showing, opener):
    async def colours(*keys):
        await north.press(*keys)
        await north.pilot.pause()
        strips = north.app.screen._compositor.render_strips()
        return {segment.style.color for strip in strips for segment in strip if segment.style}

    async with showing(view_of(GAME)) as north:
        dark, swapped = await colours(opener), await colours("d")
        assert dark != swapped == await colours("escape", opener)


def test_muting_says_when_the_name_may_be_mistyped(profile):
    room = ChatRoom(profile)
    room.hear(Chat("East", "hello"))
    assert room.set_muted("east", muted=True) == "east is muted."
    assert "nobody of that name" in room.set_muted("Eats", muted=True)
    assert room.set_muted("West", muted=False) == "West was not muted."
