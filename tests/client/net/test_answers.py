from nox_client.errors import OfflineError
from nox_client.net.answers import Answers
from nox_protocol.wire import requests
from nox_protocol.wire.archive import Ladder
from nox_protocol.wire.events import Done, Error

START, PLAY = requests.Start(), requests.Play(0, 1, 0)


async def test_each_request_gets_the_message_with_its_id_in_any_order():
    ids = []
    answers = Answers(lambda _, request_id: ids.append(request_id))
    start, play, ladder, wrong = map(answers.ask, [START, PLAY, requests.AskForLadder(), START])
    arrivals = [Error("not_allowed", "No."), Done(), Ladder(()), Ladder(())]
    for request_id, message in reversed(list(zip(ids, arrivals, strict=True))):
        assert answers.resolve(request_id, message)
    assert (start.exception().code, wrong.exception().code) == ("not_allowed", "server_error")
    assert (play.result(), ladder.result()) == (None, Ladder(()))


async def test_nothing_else_is_sent_and_a_lost_connection_fails_all_that_waits():
    sent = []
    answers = Answers(lambda request, _: sent.append(request))
    waiting = [answers.ask(PLAY), answers.ask(START)]
    answers.abandon()
    assert sent == [PLAY, START]
    assert [type(each.exception()) for each in waiting] == [OfflineError] * 2
