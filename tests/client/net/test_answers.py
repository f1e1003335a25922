import pytest

from nox_client.errors import OfflineError
from nox_client.net.answers import Answers
from nox_protocol.game.move import Move
from nox_protocol.wire import requests
from nox_protocol.wire.archive import Ladder
from nox_protocol.wire.events import Error
from nox_protocol.wire.message import Ping, Pong
from tests.support.positions import game_with
from tests.support.views import view_of

GAME = game_with((), (), hand=(1, 2, 3))
BEFORE, AFTER, LADDER = view_of(GAME), view_of(GAME.play(Move(1, 0))), Ladder(())
START, PLAY = requests.Start(), requests.Play(0, 1, 0)


def error(code):
    return Error(code, "No.")


@pytest.mark.parametrize(
    ("request_", "arrivals", "outcome", "unclaimed"),
    [
        (START, [BEFORE, Pong()], None, [BEFORE]),
        (START, [BEFORE, error("not_allowed"), Pong()], "not_allowed", [BEFORE]),
        (START, [error("removed"), Pong()], None, [error("removed")]),
        (START, [error("too_fast")], "too_fast", []),
        (PLAY, [BEFORE, AFTER], None, [BEFORE, AFTER]),
        (PLAY, [BEFORE, error("illegal_move")], "illegal_move", [BEFORE]),
        (PLAY, [AFTER, error("stale_turn")], None, [AFTER, error("stale_turn")]),
    ],
)
async def test_each_request_gets_its_own_answer(request_, arrivals, outcome, unclaimed):
    answers = Answers(lambda _: None)
    first, second = answers.ask(request_), answers.ask(requests.AskForLadder())
    assert [each for each in [*arrivals, LADDER] if not answers.claim(each)] == unclaimed
    assert (first.exception() and first.exception().code, second.result()) == (outcome, LADDER)


async def test_a_move_takes_no_ping_and_a_lost_link_fails_all_that_waits():
    sent = []
    answers = Answers(sent.append)
    waiting = [answers.ask(PLAY), answers.ask(START)]
    answers.abandon()
    assert sent == [PLAY, START, Ping()]
    assert [type(each.exception()) for each in waiting] == [OfflineError] * 2
