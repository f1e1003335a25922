from msgspec.structs import replace

from nox_protocol.wire.requests import Play
from tests.support.positions import game_with
from tests.support.views import view_of


async def test_the_next_turn_begins_with_its_view_and_does_not_wait_for_done(showing):
    view = view_of(game_with((), (), hand=(1, 2, 3)))
    async with showing(view) as north:
        north.server.slow = True
        await north.press("1", "enter", "1", "enter")
        await north.gets(replace(view, turn=view.turn + 1))
        await north.press("1", "enter")
        turns = [each.turn for each in north.sent if isinstance(each, Play)]
        assert turns == [view.turn, view.turn + 1]
