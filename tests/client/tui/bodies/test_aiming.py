import pytest

from nox_client.tui import key_guards
from nox_protocol.game.move import Move
from nox_protocol.wire.requests import AskForHint, Play
from tests.support.positions import game_with
from tests.support.views import view_of
from tests.support.waiting import until

GAME = game_with((15, 14), (11, 12, 13, 7, 4), hand=(1, 7, 13))
EASTS_TURN = view_of(GAME.play(Move(13, 0)), seat=1)


def key_under(seat, kitty, index):
    slot = seat.app.page.body.table_layout.slot(kitty, index)
    return seat.text.splitlines()[slot.bottom + 1][slot.x : slot.right].strip("─ ")


@pytest.mark.parametrize("size", [(46, 19), (80, 24), (200, 55)])
async def test_an_attack_is_a_card_the_key_on_the_place_and_enter(showing, size):
    async with showing(view_of(GAME), size=size) as north:
        await north.press("2")
        assert [bool(key_under(north, 1, index)) for index in range(6)] == [0, 1, 0, 1, 0, 1]
        await north.press(key_under(north, 1, 1))
        assert north.sent == []
        await north.press("enter")
        assert north.sent == [Play(0, 7, 1, 12)]


async def test_a_move_by_arrows_is_previewed_and_then_sent_once(showing):
    async with showing(view_of(GAME)) as north:
        await north.press("3")
        await north.sees("▲13 starts a stack in your kitty: 0 → 42")
        await north.press("1", "left", "up")
        await north.sees("●1 covers East's ●11: 47 → 37")
        await north.press("right", "right")
        await north.sees("Ends the round: you +0, East +48")
        assert north.sent == []
        await north.press("left", "enter", "enter", "enter")
        assert north.sent == [Play(0, 1, 1, 4)]


async def test_the_tables_keys_keep_their_meaning_while_a_card_is_held(showing):
    async with showing(view_of(GAME)) as north:
        await north.press("1", "c")
        await north.sees("Enter sends")
        await north.press("escape", "1", "h")
        await until(lambda: north.sent)
        assert north.sent == [AskForHint(0)]


async def test_a_key_that_is_on_no_place_puts_the_card_back(showing):
    async with showing(view_of(GAME)) as north:
        await north.press("1", "z")
        await north.sees("the card is back in your hand")
        await north.press("enter")
        assert north.sent == []


async def test_places_that_a_card_cannot_go_are_dimmed_and_keep_their_faces(showing):
    def looks():
        cells = [north.app.screen.get_style_at(*north.place_at(1, index)) for index in range(5)]
        return [cell.bgcolor for cell in cells]

    async with showing(view_of(GAME)) as north:
        lit, rows = looks(), north.text.splitlines()
        await north.press("2")
        assert [old == new for old, new in zip(lit, looks(), strict=True)] == [0, 1, 0, 1, 0]
        x, y = north.place_at(1, 4)
        assert north.text.splitlines()[y][: x + 2] == rows[y][: x + 2]


async def test_a_move_by_taps_needs_a_preview_first(showing, monkeypatch):
    monkeypatch.setattr(key_guards, "GRACE_SECONDS", 0)
    async with showing(view_of(GAME)) as north:
        await north.click_at(*north.card_at(1))
        await north.sees("■7 starts a stack")
        await north.click_at(*north.place_at(1, 0))
        await north.sees("covers only its own colour")
        await north.click_at(*north.place_at(1, 1))
        await north.sees("■7 covers East's ■12 and the 7s merge: 47 → 35")
        await north.click_at(*north.place_at(1, 1))
        await north.press("down", "up")
        await north.click_at(*north.place_at(1, 1))
        assert north.sent == []
        await north.click(" play ")
        assert await until(lambda: north.sent) == [Play(0, 7, 1, 12)]


async def test_a_dragged_card_is_played_only_where_it_may_go(showing):
    async with showing(view_of(GAME)) as north:
        await north.drag(north.card_at(1), north.place_at(1, 0))
        await north.drop(north.place_at(1, 0))
        await north.sees("Pick a card")
        await north.drag(north.card_at(1), north.place_at(1, 1))
        await north.sees("■7 covers East's ■12")
        assert north.sent == []
        await north.drop(north.place_at(1, 1))
        assert await until(lambda: north.sent) == [Play(0, 7, 1, 12)]


async def test_a_finger_that_slides_onto_a_kittys_edge_only_aims(showing):
    async with showing(view_of(GAME), size=(46, 19)) as north:
        edge = north.place_at(0, 2)[0], north.app.page.body.table_layout.kitties[0].bottom
        await north.drag(north.card_at(1), edge)
        await north.drop(edge)
        await north.sees("■7 starts a stack in your kitty")
        assert north.sent == []


async def test_a_move_set_up_while_waiting_is_sent_only_by_a_key_on_your_turn(showing):
    async with showing(view_of(GAME, seat=1)) as east:
        await east.press("1", "enter")
        await east.sees("not your turn yet")
        await east.press("left")
        await east.gets(EASTS_TURN)
        await east.sees("YOUR TURN", "North added ▲13", "Enter plays it")
        assert east.sent == []
        await east.press("enter")
        assert east.sent == [Play(1, 1, 1, 4)]


async def test_a_drag_begun_while_waiting_only_sets_the_move_up(showing):
    async with showing(view_of(GAME, seat=1)) as east:
        await east.drag(east.card_at(0), east.place_at(0, 0))
        await east.sees("●1 covers North's ●15")
        await east.gets(EASTS_TURN)
        await east.drop(east.place_at(0, 0))
        await east.sees("YOUR TURN", "●1 covers North's ●15")
        assert east.sent == []


async def test_a_card_whose_place_has_been_covered_is_put_back_and_not_aimed_elsewhere(showing):
    game = game_with((15,), (11,), hand=(4, 5, 6))
    async with showing(view_of(game, seat=1)) as east:
        await east.press("1", "left", "up")
        await east.sees("●1 covers North's ●15")
        await east.gets(view_of(game.play(Move(4, 0, 15)), seat=1))
        await east.press("enter")
        assert east.sent == []
