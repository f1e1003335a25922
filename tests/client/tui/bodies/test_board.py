import re

import pytest
from msgspec.structs import replace

from nox_client.backends.backend import Disconnected
from nox_client.profile.profile import Profile
from nox_client.tui import key_guards
from nox_protocol.game.move import Move
from nox_protocol.wire.events import Chat, Error, Hint
from nox_protocol.wire.requests import AskForHint, Leave, Play
from tests.support.positions import game_with
from tests.support.relay import Relay
from tests.support.scenes import MY_TURN, STATES, moves_up_to
from tests.support.screens import client
from tests.support.views import NAMES, view_of

GAME = game_with((15, 14), (11, 12, 13, 7, 4), hand=(1, 7, 13))


ENDED = GAME.play(Move(1, 1))


async def test_aiming_needs_nothing_from_the_server(host, profile):
    (ann,) = await host.table("Ann", bots=["easy"])
    async with (
        Relay(host.address, delay=0.075) as relay,
        client(relay.address, profile, "Ann") as seat,
    ):
        await seat.sees("belongs to someone else")
        await seat.press(*ann.welcome["code"], "enter")
        await seat.sees("YOUR TURN")
        relay.swallowing = {"up", "down"}
        await seat.press("2", "down")
        await seat.sees("Easy bot's")


async def test_one_key_aims_at_the_hint_and_says_why(showing):
    async with showing(view_of(GAME)) as north:
        await north.press("h")
        await north.gets(Hint(0, Move(1, 1, 11)))
        await north.sees("Hint: Covering East's ●11 with ●1 is the best move.")
        await north.press("enter")
        assert north.sent == [AskForHint(0), Play(0, 1, 1, 11)]


async def test_the_turn_timer_counts_down_and_warns(showing):
    async with showing(replace(view_of(GAME), timer=90, seconds_left=89.0)) as north:
        await north.sees("YOUR TURN 1:")
        await north.gets(replace(view_of(GAME), timer=90, seconds_left=2.0))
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
            await ann.click("y agree  ")
            await cy.sees("Your hand", "(you)")
            await ann.click("p pause")
            await cy.sees("PAUSED")


async def test_a_move_made_by_the_timer_is_told_as_such_and_puts_the_card_back(showing):
    async with showing(replace(view_of(GAME), timer=15, seconds_left=0.0)) as north:
        await north.press("3")
        await north.gets(replace(view_of(GAME.play(Move(13, 0))), last_by_stand_in=True))
        await north.sees("Time ran out", "added ▲13", "Waiting for East")


async def test_the_key_bar_offers_to_resume_a_paused_game(showing):
    async with showing(replace(view_of(GAME), paused=True)) as north:
        await north.sees("p resume")


async def test_a_spectator_has_no_empty_hand(showing):
    async with showing(replace(view_of(GAME), you=None, hand=())) as watcher:
        await watcher.sees("You are watching", "╭─ Moves")
        assert "Your hand" not in watcher.text


async def test_after_a_restart_the_others_are_not_said_to_have_lost_their_connection(showing):
    view = view_of(GAME)
    seats = (view.seats[0], replace(view.seats[1], connected=False, away="dropped"))
    async with showing(view, Disconnected(), replace(view, seats=seats)) as north:
        await north.sees("East is not back yet")


async def test_covered_cards_can_be_inspected(showing):
    async with showing(view_of(GAME.play(Move(1, 1, 11)))) as north:
        await north.click("i unseen")
        await north.sees("●1 on 11")
        await north.press("escape")
        await north.stops_seeing("●1 on 11")


async def test_the_summary_explains_the_points_and_ignores_keys_on_their_way(showing, monkeypatch):
    monkeypatch.setattr(key_guards, "GRACE_SECONDS", 3600)
    async with showing(view_of(GAME, seat=1), view_of(ENDED, seat=1)) as east:
        await east.press("1", "enter", "enter", "escape")
        await east.sees("11+12+13+7+4+1 = 48", "no ▲: 0", "your kitty reached six stacks")
        assert east.sent == []
        monkeypatch.setattr(key_guards, "GRACE_SECONDS", 0)
        await east.press("enter")
        await east.sees("Round 2", "Pick a card")


async def test_the_last_summary_leads_to_the_ending(showing):
    won = game_with((1, 2, 3, 4, 5), (), hand=(6,), totals=(140, 90)).play(Move(6, 0))
    async with showing(view_of(won)) as north:
        await north.click("Space go on")
        await north.sees("You win with 161 points", "Final scores")


@pytest.mark.parametrize("key", ["q", "Q", "ctrl+c"])
async def test_leaving_a_running_game_asks_first(showing, key):
    async with showing(view_of(GAME)) as north:
        await north.press(key)
        await north.sees("a bot gets your seat")
        await north.press("enter")
        await north.stops_seeing("a bot gets your seat")
        assert north.sent == []
        await north.press(key)
        await north.sees("Quit, and keep my seat")
        await north.press("up", "enter")
        await north.stops_seeing("a bot gets your seat")
        assert north.sent == [Leave()]


async def test_a_refusal_is_shown_until_the_next_key(showing):
    async with showing(view_of(GAME), Error("new_code", "No [b]way.")) as north:
        await north.sees("No [b]way.")
        await north.press("1")
        await north.stops_seeing("No [b]way.")


async def test_names_are_text_on_every_part_of_the_table(showing):
    names = ["[b", "[/]", "[@click=app.quit]x"]
    view = view_of(game_with((), (), (), hand=(1,)), names=names)
    async with showing(view) as north:
        for key in ("escape", "s", "i"):
            await north.press("escape", key)
            await north.sees(*names)


async def test_what_changed_stays_marked_until_you_move(showing):
    game = game_with((15, 14, 13), (), (), hand=(2, 5, 7), others=(1, 8, 9))
    states = [game := game.play(move) for move in (Move(2, 1), Move(1, 0, 15), Move(8, 2))]
    async with showing(*map(view_of, states)) as north:
        await north.press("1", "escape")
        await north.sees("YOUR TURN", "28 −14")
        assert re.search("●·? +♥", north.text)
        assert re.search("▲ +♪", north.text)
        await north.gets(view_of(game.play(Move(5, 1))))
        await north.stops_seeing("−14")
        assert not re.search("[●▲]·? +[♥♪]", north.text)


async def test_an_incomplete_kitty_says_what_it_waits_for(showing):
    async with showing(view_of(GAME)) as north:
        await north.sees("0 (29 with ▲)")


async def test_the_summary_shows_the_last_move_and_never_says_your_turn(showing):
    async with showing(view_of(GAME, seat=1), view_of(ENDED, seat=1)) as east:
        assert east.view.active == east.view.you
        await east.sees("ROUND OVER", "North gave you ●1: 47 → 48. You are next. Press Space")
        assert "your turn" not in east.text.lower()
        await east.press("space")
        await east.sees("YOUR TURN")


async def test_a_dropped_player_has_a_countdown_to_the_stand_in(showing):
    view = view_of(GAME)

    def dropped(**changes):
        east = replace(view.seats[1], connected=False, away="dropped", **changes)
        return replace(view, seats=(view.seats[0], east))

    async with showing(view, dropped(stand_in_seconds=600.0)) as north:
        await north.sees("East lost the connection", "East (bot in 9:")
        await north.gets(dropped(stand_in=True))
        await north.stops_seeing("(bot in")


async def test_unseen_cards_leave_out_the_hand_and_all_that_was_played(showing):
    game = game_with((15,), (11,), hand=(1, 4, 4)).play(Move(1, 1, 11))
    async with showing(view_of(game)) as north:
        await north.press("i")
        await north.sees("●1 ×5", "●4 ×4", "●9 ×6", "●11 ×5", "●15 ×5", "■7 ×5")


async def test_the_moves_show_a_whole_lap_and_scroll(showing):
    async with showing(*map(view_of, STATES[: MY_TURN + 1])) as north:
        await north.press("m")
        await north.sees("Esc close", *(f" {name} " for name in NAMES[1:]))
        latest = north.text
        await north.press("pageup")
        assert north.text != latest
        await north.press("pagedown")
        assert north.text == latest


async def test_chat_scrolls(showing):
    said = [Chat("East", f"line {number}.") for number in range(30)]
    async with showing(*moves_up_to(MY_TURN), *said) as north:
        await north.press("c")
        await north.sees("♥ East: line 29.")
        await north.press(*["pageup"] * 4)
        await north.sees("line 0.")


async def test_the_end_of_a_round_shows_the_totals_once(showing):
    def races():
        return re.findall("─ (?:Totals|First to 150) ", north.text)

    game = game_with((15, 14), (11, 12, 13, 7, 4), (), (), hand=(1, 7, 13))
    async with showing(view_of(game), size=(120, 36)) as north:
        assert len(races()) == 1
        await north.gets(view_of(game.play(Move(1, 1))))
        await north.sees("Round 1 is over")
        await north.pilot.pause()
        assert len(races()) == 1
