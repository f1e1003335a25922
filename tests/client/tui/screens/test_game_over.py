from nox_protocol.wire.requests import AskForPlayer
from tests.support.scenes import FINISHED, PAGE


async def test_the_end_of_a_rated_game_shows_the_new_rating(showing):
    async with showing(*FINISHED) as north:
        await north.go_through(["space", PAGE])
        await north.sees("now rated 1540 (provisional)")
        assert north.sent == [AskForPlayer("North")]
