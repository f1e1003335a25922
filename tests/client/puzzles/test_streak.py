from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nox_client.exercises.puzzles import Puzzles
from nox_client.language import ENGLISH
from nox_client.profile.guest import GuestProfile
from nox_client.profile.profile import Profile
from nox_client.puzzles.progress import Progress
from nox_client.puzzles.streak import Streak

CALIFORNIA, TOKYO = ZoneInfo("America/Los_Angeles"), ZoneInfo("Asia/Tokyo")
MONDAY = datetime(2026, 3, 2)  # California's clocks go forward on the Sunday after.
ZONES = st.sampled_from(
    [CALIFORNIA, TOKYO, *map(ZoneInfo, ["Pacific/Kiritimati", "Asia/Kathmandu", "Etc/GMT+12"])]
)
HOURS = st.lists(st.integers(0, 23), min_size=1, max_size=3).map(sorted)


def at(day, hour, zone=CALIFORNIA, *, told=True):
    """The moment and the offset of a local time."""
    local = (MONDAY + timedelta(days=day, hours=hour)).replace(tzinfo=zone)
    return int(local.timestamp()), int(local.utcoffset().total_seconds()) if told else None


def lengths(*solutions, streak=None):
    streak, after_each = streak or Streak(), []
    for now, zone in solutions:
        streak = streak.solved(now - 60, now, zone)
        after_each.append(streak.length(now, zone))
    return after_each


@pytest.mark.parametrize("told", [True, False])
def test_an_afternoon_in_california_is_one_day(told):
    assert lengths(at(0, 15, told=told), at(1, 17, told=told)) == [1, 2]
    assert lengths(at(0, 15, told=told), at(0, 17, told=told)) == [1, 1]


@pytest.mark.parametrize("told", [True, False])
def test_it_lapses_after_a_day_without_a_solution(told):
    assert lengths(*(at(day, 12, told=told) for day in (0, 1, 3.1, 4))) == [1, 2, 1, 2]


@given(ZONES, st.lists(HOURS, min_size=1, max_size=10))
def test_it_is_the_number_of_local_days(zone, days):
    times = [(day, hour) for day, hours in enumerate(days) for hour in hours]
    assert lengths(*(at(*each, zone) for each in times)) == [day + 1 for day, _ in times]


@given(ZONES, st.lists(HOURS, min_size=1, max_size=10))
def test_with_no_zone_it_never_breaks_and_is_at_most_one_day_out(zone, days):
    times = [(day, hour) for day, hours in enumerate(days) for hour in hours]
    counted = lengths(*(at(*each, zone, told=False) for each in times))
    assert all(abs(count - day - 1) <= 1 for count, (day, _) in zip(counted, times, strict=True))


@given(st.lists(st.tuples(ZONES, st.integers(0, 23)), min_size=1, max_size=8))
def test_a_traveller_who_solves_on_each_date_loses_none(days):
    solutions = [at(day, hour, zone) for day, (zone, hour) in enumerate(days)]
    if solutions == sorted(solutions):
        assert lengths(*solutions)[-1] >= len(days)


@given(ZONES, st.lists(st.tuples(st.integers(0, 23), st.booleans()), max_size=8))
def test_a_device_that_tells_no_zone_uses_that_of_one_that_did(zone, days):
    solutions = [at(day + 7, hour, zone, told=told) for day, (hour, told) in enumerate(days, 1)]
    assert lengths(at(7, 12, zone), *solutions)[-1] == len(days) + 1


def test_a_flight_that_skips_or_stretches_a_date_misses_none():
    assert lengths(at(0, 8, TOKYO), at(1, 20)) == [1, 2]
    assert lengths(at(0, 22), at(2, 9, TOKYO)) == [1, 2]


@pytest.mark.parametrize("wrong_by", [-20_000, -365, -3, 3, 365])
def test_a_day_with_a_wrong_clock_counts_once_it_is_put_right(wrong_by):
    days = (0, 1, 2 + wrong_by, 3, 4)
    assert lengths(*(at(day, 12) for day in days))[-2:] == [4, 5]


def test_the_streak_of_release_0_2_0_goes_on():
    old = Progress(solved_on=date(2026, 3, 2), days=7).streak
    assert lengths(at(1, 17), at(2, 9), streak=old) == [8, 9]
    assert old.length(*at(4, 12)) == 0


@pytest.fixture
def clock(monkeypatch):
    return lambda *when: monkeypatch.setattr("time.time", lambda: at(*when)[0])


def puzzles_in(zone):
    profile = GuestProfile()
    profile.zone = zone
    return Puzzles(profile, ENGLISH)


def solve(puzzles):
    puzzles.play(puzzles._puzzle.best)
    return ENGLISH.plain(puzzles.standing)


def test_a_window_that_stays_open_counts_each_day(clock):
    clock(0, 15)
    puzzles = puzzles_in(CALIFORNIA)
    for day in range(3):
        clock(day, 16)
        assert f"Streak: {day + 1} day" in solve(puzzles)
        puzzles.set_next()


def test_a_puzzle_begun_before_midnight_saves_the_streak(clock):
    clock(0, 15)
    solve(puzzles := puzzles_in(CALIFORNIA))
    clock(1, 23.9)
    puzzles.set_next()
    clock(2, 0.1)
    assert "Streak: 2 days" in solve(puzzles)


def test_over_ssh_the_machines_zone_is_not_taken_for_the_persons(tmp_path, monkeypatch):
    monkeypatch.delenv("TZ", raising=False)
    assert Profile(tmp_path, "10.0.0.7").offset(0) is None
    assert Profile(tmp_path).offset(0) is not None
