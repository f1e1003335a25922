from random import Random

import pytest

from nox_client.backends import tutor
from nox_client.plain.console import words
from nox_client.tui.playfield.aim import Aim
from nox_client.tui.widgets.chart import Chart, Plot, Series
from nox_client.wording.hints import reason_for
from nox_protocol.game.move import Move
from nox_protocol.wire.events import Hint
from nox_protocol.wire.requests import AskForHint, Play
from tests.support.positions import game_with, new_game, random_game
from tests.support.screens import client
from tests.support.views import view_of

GAME = game_with((15, 14), (11, 12, 13, 7, 4), hand=(1, 7, 13))


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        (GAME, Move(13, 0), "it completes your colours, for a worth of 42"),
        (GAME, Move(1, 1, 11), "it takes 10 off East's kitty and saves your orange 13"),
        (
            GAME,
            Move(7, 1, 12),
            "it takes 12 off East's kitty and merges two stacks, "
            "which puts off the end of the round",
        ),
        (
            game_with((1, 2, 3, 4, 5), (), hand=(6,)),
            Move(6, 0),
            "it ends the round while you are ahead, 21 to 0",
        ),
        (
            game_with((1, 2, 3, 4, 5), (), hand=(6,), totals=(140, 0)),
            Move(6, 0),
            "it ends the game, and you win",
        ),
    ],
)
def test_a_hint_gives_the_facts(game, move, reason):
    assert words(reason_for(view_of(game), move)) == reason


def test_every_move_has_a_reason():
    for game, _ in random_game(new_game(4), Random(0)):
        view = view_of(game, game.round.active)
        assert all(len(reason_for(view, move)) > 0 for move in view.position().legal_moves())


async def test_one_key_aims_at_the_hint_and_says_why(showing):
    async with showing(view_of(GAME)) as north:
        await north.press("h")
        north.app.take(Hint(0, Move(1, 1, 11)))
        await north.sees("●1 covers East's ●11", "Hint: it takes 10 off East's kitty")
        await north.press("enter")
        assert north.sent == [AskForHint(0), Play(0, 1, 1, 11)]


async def test_the_tutorial_is_offered_once_and_played_on_the_real_table(
    host, profile, monkeypatch
):
    monkeypatch.setattr(tutor, "REPLY_SECONDS", 0)
    async with client(host.address, profile, "Ann") as ann:
        await ann.click("New to Nox?")
        await ann.sees("Lesson 1 of 6")
        await ann.press("2", "enter")
        await ann.sees("not this lesson's")
        for step in tutor.STEPS:
            await ann.sees(step.topic, step.why[0][:20])
            await ann.press(str(ann.view.hand.index(step.move.card) + 1))
            while ann.app.page._aim != Aim.at(step.move, ann.view.hand):
                await ann.press("right")
            await ann.press("enter")
        await ann.click("Space go on")
        await ann.sees("You win with 45 points", "That is all of Nox")
        await ann.press("q")
        await ann.sees("Play now", "You are Ann")
        assert "New to Nox?" not in ann.text


async def test_marks_close_together_on_a_chart_are_all_seen_and_apart(showing):
    plot = Plot("Chances", (Series("North", (1,) * 400),), marks=(399, 397, 398))
    async with showing(view_of(GAME)) as north:
        await north.app.screen.mount(chart := Chart(plot), before=1)
        await north.sees("Chances")
        assert "2─3─1" in chart.canvas.strip(chart.size.height - 1).text
