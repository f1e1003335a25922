import pytest

from nox_protocol.game.game import Game
from nox_server.state.tournament import Heat
from nox_server.tables.autoplay import Autoplay
from tests.support.simulated import SimulatedStore
from tests.support.simulation import FAULTS, simulate


@pytest.mark.parametrize("first", range(0, 60, 20))
def test_evenings_of_faults(first):
    evenings = [simulate(seed) for seed in range(first, first + 20)]
    assert {fault for evening in evenings for fault in evening.faults} == set(FAULTS)
    assert {thing for evening in evenings for thing in evening.seen} == {"adjourned", "called"}


def test_an_evening_replays_from_its_seed():
    one, other = simulate(6), simulate(6)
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


def test_it_catches_standings_that_the_games_do_not_bear_out(monkeypatch):
    monkeypatch.setattr(Heat, "points", lambda heat: [1] * len(heat.players))
    with pytest.raises(AssertionError, match="do not follow"):
        simulate(0)


def test_it_catches_a_bot_that_never_tries_again(monkeypatch):
    monkeypatch.setattr(Autoplay, "_settled", lambda *_: None)
    with pytest.raises(AssertionError, match="could not finish"):
        [simulate(seed) for seed in range(20)]
