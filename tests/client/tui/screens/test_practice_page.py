from msgspec.structs import replace

from nox_protocol.wire import requests
from tests.support.scenes import ON_TURN, PRACTICE


async def test_only_the_first_move_that_is_taken_back_is_asked_about(showing):
    async with showing(PRACTICE) as north:
        await north.press("u")
        await north.click("then unrated")
        await north.stops_seeing("then unrated")
        await north.gets(replace(PRACTICE, game=2, altered=True))
        await north.sees("· unrated")
        await north.press("u")
        assert north.sent == [requests.TakeBack()] * 2


async def test_a_restart_keeps_the_settings(showing):
    async with showing(replace(PRACTICE, speed="fast")) as north:
        await north.press("o")
        await north.click("Restart")
        await north.stops_seeing("Restart")
        assert north.sent == [requests.Practise("standard", ("easy",), PRACTICE.target, "fast")]


async def test_other_games_and_spectators_are_offered_none_of_it(showing):
    for view in (ON_TURN, replace(PRACTICE, you=None, hand=())):
        async with showing(view, size=(120, 40)) as north:
            await north.sees("q leave")
            assert "undo" not in north.text
            assert "options" not in north.text
