import pytest
from msgspec.structs import replace

from nox_client.errors import ClientError
from nox_client.locales import load
from nox_client.replay.replay import Replay
from tests.support.records import random_record

RECORD = random_record()


def test_a_replay_steps_both_ways_by_move_and_by_round():
    replay = Replay(RECORD)
    endings = [
        game.turn for game in list(replay.record.states())[1:] if game.turn == game.ending_turn
    ]
    replay.step_round(1)
    assert (replay.game.turn, replay.round_ended) == (endings[0], False)
    replay.step(-1)
    assert (replay.game.turn, replay.round_ended, len(replay.moves_so_far())) == (
        endings[0],
        True,
        endings[0],
    )
    replay.step_round(-1)
    replay.step(-1)
    assert replay.game.turn == 0
    for _ in endings:
        replay.step_round(1)
    assert replay.view.winners


def test_the_rule_that_a_record_breaks_is_told_in_the_language_of_the_reader():
    card, _seat, onto = RECORD.moves[0]
    with pytest.raises(ClientError) as raised:
        Replay(replace(RECORD, moves=((card, 5, onto), *RECORD.moves[1:])))
    assert str(raised.value.__cause__) in str(raised.value)
    assert str(raised.value.__cause__) not in load("de").plain(raised.value.text)
