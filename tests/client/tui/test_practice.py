import pytest
from msgspec.structs import replace

from nox_protocol.wire import requests
from tests.support.scenes import ON_TURN, PRACTICE
from tests.support.waiting import until


async def test_only_the_first_move_that_is_taken_back_is_asked_about(showing):
    moved = replace(PRACTICE, turn=2)
    async with showing(moved) as north:
        await north.press("u")
        await north.sees("left out of your results")
        await north.confirm()
        await north.gets(replace(moved, game=2, altered=True))
        await north.sees("· unrated")
        await north.press("u")
        assert north.sent == [requests.TakeBack()] * 2


async def test_a_restart_keeps_the_settings(showing):
    async with showing(replace(PRACTICE, speed="fast")) as north:
        await north.press("o")
        await north.click("Restart")
        await north.confirm()
        assert north.sent == [requests.Practise("standard", ("easy",), PRACTICE.target, "fast")]


@pytest.mark.parametrize(
    ("key", "taps"),
    [("o", ["Restart"]), ("o", ["Abandon"]), ("o", ["New game"]), ("q", ["Abandon"])],
)
async def test_no_game_is_lost_to_one_tap_or_a_second_enter(showing, key, taps):
    async with showing(replace(PRACTICE, private=True)) as north:
        await north.press(key)
        for tap in taps:
            await north.click(tap)
        await north.sees("throws away your unfinished game")
        await north.press("enter")
        await north.stops_seeing("throws away")
        assert north.sent == []


async def test_the_second_tap_of_a_double_one_does_not_agree(showing, monkeypatch):
    async with showing(PRACTICE) as north:
        await north.press("o")
        monkeypatch.setattr("nox_client.tui.key_guards.GRACE_SECONDS", 1000)
        await north.click("Abandon")
        await north.click("Throw this game away")
        assert ("throws away" in north.text, north.sent) == (True, [])
        monkeypatch.setattr("nox_client.tui.key_guards.GRACE_SECONDS", 0)
        await north.click("Throw this game away")
        await until(lambda: north.sent == [requests.Abandon()])


async def test_other_games_and_spectators_are_offered_none_of_it(showing):
    for view in (ON_TURN, replace(PRACTICE, you=None, hand=())):
        async with showing(view, size=(120, 40)) as north:
            await north.sees("q leave")
            assert "undo" not in north.text
            assert "options" not in north.text
