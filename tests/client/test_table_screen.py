import pytest

from nox_client.tui import settling
from nox_protocol.game.move import Move
from nox_protocol.wire.events import Error
from nox_protocol.wire.requests import Leave, Play
from tests.support.positions import game_with
from tests.support.views import view_of

GAME = game_with((15, 14), (11, 12, 13, 7, 4), hand=(1, 7, 13))
ENDED = GAME.play(Move(1, 1))


async def test_a_move_by_keyboard_is_previewed_and_then_sent(showing):
    async with showing(view_of(GAME)) as north:
        await north.press("3")
        await north.sees("▲13 starts a stack in your kitty: 0 → 42")
        await north.press("1", "down")
        await north.sees("●1 covers East's ●11: 47 → 37", "worth 47 → 37")
        await north.press("right", "right")
        await north.sees("Ends the round: you +0, East +48")
        assert north.sent == []
        await north.press("left", "enter", "enter", "enter")
        assert north.sent == [Play(0, 1, 1, 4)]


async def test_a_move_by_mouse_needs_a_preview_first(showing):
    async with showing(view_of(GAME)) as north:
        await north.pilot.click(offset=(north.place_of("─ 2 ─")[0] + 2, north.place_of("─ 2 ─")[1]))
        await north.sees("■7 starts a stack")
        await north.click("●11")
        await north.sees("covers only its own colour")
        await north.pilot.hover(offset=(14, 10))
        await north.sees("■7 covers East's ■12 and the 7s merge: 47 → 35")
        await north.pilot.click(offset=(14, 10))
        assert north.sent == [Play(0, 7, 1, 12)]


async def test_only_legal_targets_stay_lit(showing):
    async with showing(view_of(GAME)) as north:
        await north.press("2")
        await north.sees("●15", "●11", "▲13", "● 4")
        assert not any(faded in north.text for faded in ("■14", "■12"))


async def test_a_move_can_be_planned_but_not_sent_out_of_turn(showing):
    async with showing(view_of(GAME, seat=1)) as east:
        await east.press("1", "enter")
        await east.sees("not your turn yet")
        await east.press("left")
        east.app.take(view_of(GAME.play(Move(13, 0)), seat=1))
        await east.sees("YOUR TURN", "North added ▲13: 0 → 42", "Enter plays it")
        assert east.sent == []


async def test_covered_cards_can_be_inspected(showing):
    async with showing(view_of(GAME.play(Move(1, 1, 11)))) as north:
        await north.click("i stacks")
        await north.sees("●1 on 11")
        await north.press("escape")
        await north.stops_seeing("●1 on 11")


async def test_the_summary_explains_the_points_and_ignores_keys_on_their_way(showing, monkeypatch):
    monkeypatch.setattr(settling, "SETTLE_SECONDS", 3600)
    async with showing(view_of(GAME, seat=1), view_of(ENDED, seat=1)) as east:
        await east.press("1", "enter", "enter", "escape")
        await east.sees("11+12+13+7+4+1 = 48", "no ▲: 0", "your kitty reached six stacks")
        assert east.sent == []
        monkeypatch.setattr(settling, "SETTLE_SECONDS", 0)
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
        await north.sees("Leave this game?")
        await north.press("enter")
        await north.stops_seeing("Leave this game?")
        assert north.sent == []
        await north.press(key)
        await north.click("Go to the lobby")
        await north.stops_seeing("Leave this game?")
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
