import pytest

from nox_protocol.game.game import Game
from nox_server.tables.autoplay import Autoplay
from tests.support.simulated import SimulatedStore
from tests.support.simulation import simulate


@pytest.mark.parametrize("first", range(0, 60, 20))
def test_evenings_of_faults(first):
    faults = {fault for seed in range(first, first + 20) for fault in simulate(seed).faults}
    assert faults == {"crash", "disk", "cut", "close", "reconnect", "leave", "absence"}


def test_an_evening_replays_from_its_seed():
    one, other = simulate(7), simulate(7)
    assert (one.clock.time, one.referee.moves) == (other.clock.time, other.referee.moves)


class ForgetfulStore(SimulatedStore):
    """Reports success whatever the disk said."""

    def _report(self, batch, results):
        failed = [getattr(result, "code", None) == "not_saved" for result in results]
        saves = [getattr(job, "func", None) is not None for job, _ in batch]
        hidden = zip(results, failed, saves, strict=True)
        super()._report(batch, [None if bad and save else result for result, bad, save in hidden])


def test_it_catches_a_move_shown_but_not_stored():
    with pytest.raises(AssertionError, match="shown before it was stored"):
        [simulate(seed, ForgetfulStore) for seed in range(10)]


def test_it_catches_a_leaked_hand(monkeypatch):
    monkeypatch.setattr(Game, "hand_of", lambda game, _: game.round.hands[game.round.active])
    with pytest.raises(AssertionError, match="hidden card"):
        simulate(0)


def test_it_catches_a_bot_that_never_tries_again(monkeypatch):
    monkeypatch.setattr(Autoplay, "_settled", lambda *_: None)
    with pytest.raises(AssertionError, match="could not finish"):
        [simulate(seed) for seed in range(20)]
