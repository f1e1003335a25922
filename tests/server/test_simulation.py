import pytest

from nox_protocol.game.game import Game
from nox_protocol.game.move import pack_move
from nox_protocol.wire.codec import REQUESTS
from nox_server.lobby.lobby import Lobby
from nox_server.state.credit import credits_of
from nox_server.state.table import Header, Ousting, TableState
from nox_server.state.tournament import DrawnTable
from nox_server.storage import chat, games, results
from nox_server.tables import actions, hosting
from nox_server.tables.autoplay import Autoplay
from nox_server.tournaments import attendance
from tests.support.club import DOINGS
from tests.support.pub import HAPPENINGS
from tests.support.simulated import SimulatedStore
from tests.support.simulation import FAULTS, simulate

SEEN = {"adjourned", "called", "renamed", "gone home"}


@pytest.mark.parametrize("first", range(0, 60, 20))
def test_evenings_of_faults(first):
    evenings = [simulate(seed) for seed in range(first, first + 20)]
    assert {fault for evening in evenings for fault in evening.faults} == set(FAULTS)
    assert {thing for evening in evenings for thing in evening.seen} == SEEN


def test_regulars_and_the_operator_do_all_that_changes_who_plays():
    pubs = [simulate(seed).pub for seed in range(62, 152, 3)]
    assert {thing for pub in pubs for thing in pub.done} == HAPPENINGS


def search(seeds, first):
    """Until one raises. `first` showed a rare fault when it was last looked for."""
    for seed in (first, *seeds):
        # Run with -s to see which one does now, if a search has become slow.
        print("seed", seed)
        simulate(seed)


def with_credits(**changes):
    return lambda state: [each._replace(**changes) for each in credits_of(state)]


@pytest.mark.parametrize(
    ("owner", "name", "fault", "broken"),
    [
        (results, "credits_of", with_credits(won=True), "a gain was not earned"),
        (results, "credits_of", with_credits(earned=True), "a gain was not earned"),
        (results, "credits_of", with_credits(at_stake=False), "a result was dodged"),
        (actions, "pack_move", lambda move, **_: pack_move(move), "wrong mover"),
        (hosting, "Ousting", lambda *_, ahead: Ousting(0, 0, 0, False), "removal was forgotten"),
        (Lobby, "_shares_a_removal", lambda *_: False, "came back after their removal"),
        (TableState, "with_names", lambda state, _: state, "under an old name"),
    ],
)
def test_it_catches_a_wrong_story_of_who_played(monkeypatch, owner, name, fault, broken):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(AssertionError, match=broken):
        [simulate(seed) for seed in range(2, 300, 3)]


def test_outsiders_try_every_request_on_all_that_a_club_does():
    clubs = [simulate(seed).club for seed in range(61, 121, 3)]
    assert all(club.tried.keys() == REQUESTS.keys() for club in clubs)
    assert {doing for club in clubs for doing in club.done} == DOINGS


@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    ("owner", "name", "fault", "leak", "first"),
    [
        (Lobby, "_send_spectators_away", lambda *_: None, "learned a code", 10),
        (Header, "may_follow", lambda *_: True, "learned a code", 496),
        (Header, "has_played", lambda *_: True, "private game's record", 4),
        (chat, "clear", lambda *_: None, "read private chat", 40),
    ],
)
def test_it_catches_a_leak_from_a_private_table(monkeypatch, owner, name, fault, leak, first):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(AssertionError, match=leak):
        search(range(1, 1200, 3), first)


def test_an_evening_replays_from_its_seed():
    one, other = simulate(6), simulate(6)
    assert (one.clock.time, one.referee.moves) == (other.clock.time, other.referee.moves)


class ForgetfulStore(SimulatedStore):
    """Reports success whatever the disk said."""

    def _report(self, batch, results):
        failed = [getattr(result, "code", None) == "not_saved" for result in results]
        saves = [getattr(job, "func", None) is games.save for job, _ in batch]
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
    monkeypatch.setattr(DrawnTable, "gains", lambda heat: [(heat.players[0], 1, True, 1)])
    with pytest.raises(AssertionError, match="do not follow"):
        simulate(0)


def test_it_catches_a_bot_that_never_tries_again(monkeypatch):
    monkeypatch.setattr(Autoplay, "_settled", lambda *_: None)
    with pytest.raises(AssertionError, match="could not finish"):
        search(range(20), first=14)


@pytest.mark.parametrize(
    ("name", "first"), [("_GRACES_FOR_ONE_ALONE", 156), ("_GRACES_FOR_AN_ORGANISER", 30)]
)
def test_it_catches_a_tournament_that_waits_for_ever(monkeypatch, name, first):
    monkeypatch.setattr(attendance, name, 10_000)
    with pytest.raises(AssertionError, match="could not finish"):
        search(range(0, 600, 3), first)
