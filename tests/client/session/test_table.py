import asyncio
from random import Random

import pytest

from nox_client.backends.backend import Connected, Disconnected
from nox_client.wording.narration import tell_move
from nox_protocol.wire.archive import Fortune, Luck
from nox_protocol.wire.events import Error, Moves
from tests.support.peer import any_move
from tests.support.positions import new_game, random_game
from tests.support.screens import client, plain_client
from tests.support.views import view_of
from tests.support.waiting import until

STATES, MOVES = zip(*random_game(new_game(3), Random(0)), strict=True)
VIEWS = [view_of(game) for game in STATES[:9]]
TOLD = [tell_move(view, view.last) for view in VIEWS]
BACK = Disconnected(), Connected("North", table_follows=True), VIEWS[-1]


def logged_moves(seat):
    return [line for line in seat.app.client.table.log.lines if line in TOLD]


async def test_the_log_is_whole_after_a_reconnection(showing):
    async with showing(*VIEWS[:2]) as north:
        north.server.moves = Moves(tuple((m.card, m.seat, m.onto) for m in MOVES[: len(VIEWS)]))
        await north.gets(*BACK)
        await until(lambda: logged_moves(north) == TOLD)


@pytest.mark.parametrize(
    "answer",
    [Error("not_allowed", "Not now."), Moves(((1, 5, None),)), Moves(((1, 0, 2),))],
    ids=["a refusal", "an empty seat", "an illegal move"],
)
async def test_play_goes_on_with_a_gap_if_the_server_cannot_fill_it(showing, answer):
    async with showing(*VIEWS[:2]) as north:
        north.server.moves = answer
        await north.gets(*BACK)
        await north.press("m")
        await north.sees("7 moves were made while you were away")
        assert logged_moves(north) == [*TOLD[:2], TOLD[-1]]
        assert north.app.page.notice is None


@pytest.mark.parametrize("by_bot", [False, True])
async def test_after_a_reconnection_only_ones_own_move_is_told_as_such(showing, by_bot):
    turn = next(n for n, view in enumerate(VIEWS) if view.active == view.you)
    async with showing(VIEWS[turn]) as north:
        table = north.app.client.table
        made = tuple((m.card, m.seat, m.onto) for m in MOVES[: turn + 3])
        north.server.moves = Moves(made, (turn + 2,) if by_bot else ())
        await north.gets(*BACK[:2], VIEWS[turn + 2])
        await until(lambda: not table.log.has_gaps)
        subjects = [str(line).split()[:2] for line in table.log.lines]
    assert (["A", "bot"] in subjects) == by_bot
    assert any(first == "You" for first, _ in subjects) != by_bot


async def test_somebody_who_comes_late_gets_the_log_from_a_real_server(host, profile):
    (ann,) = await host.table("Ann", bots=["easy"])
    for _ in range(3):
        view = await ann.view_where(lambda view: view["active"] == view["you"])
        await ann.ask("play", "view", **any_move(view))
    async with client(host.address, profile, "Cy") as cy:
        await cy.click("Watch ")
        await cy.sees("You are watching")
        table = cy.app.client.table
        await until(lambda: len(table.log.steps) == table.view.turn >= 5)


async def test_the_luck_of_one_game_is_not_told_of_the_next(host, profile, monkeypatch):
    asked = []
    monkeypatch.setattr(host.server._services.bots, "luck", lambda _, done: asked.append(done))
    players = await host.table("Ann", "Bob", target=10)
    async with plain_client(host.address, profile, "Cy") as cy:
        await cy.asks(f"watch {players[0].view['table']}", "Round 1")
        await asyncio.gather(*(each.finish() for each in players))
        await until(lambda: asked)
        for each in players:
            each.send("rematch")
            view = await each.view_where(lambda view: view["phase"] == "waiting")
            each.send("contribute", commitment=view["commitment"], randomness="0" * 64)
        await until(lambda: cy.client.where == "playing")
        asked[0](Luck((Fortune(0, 0, 0, 0),) * 2))
        await cy.client.catch_up()
        assert "played best" not in cy.text
