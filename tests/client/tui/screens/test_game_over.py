from msgspec.structs import replace

from nox_client.replay.views import local_view
from nox_protocol.wire.archive import GameRecord
from nox_protocol.wire.requests import AskForPlayer
from tests.support.records import random_record
from tests.support.scenes import FINISHED, PAGE


async def test_the_end_of_a_rated_game_shows_the_new_rating(showing):
    async with showing(*FINISHED) as north:
        await north.go_through(["space", PAGE])
        await north.sees("now rated 1540 (provisional)")
        assert north.sent == [AskForPlayer("North")]


async def test_the_end_shows_the_winner_the_race_and_awards_from_the_record(showing):
    record = random_record(seats=6, target=150)
    view = local_view(list(record.states())[-1], record.players, 0)
    ended = replace(view, game=1, commitment=record.commitment)
    async with showing(ended, GameRecord(1, record)) as north:
        await north.press("space")
        await north.sees(" points", "Round by round", "Meanest move", "Best kitty")
        await north.sees("Game over · shuffle ")
