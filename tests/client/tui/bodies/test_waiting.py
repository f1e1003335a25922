import pytest

from tests.support.screens import client
from tests.support.views import waiting_view
from tests.support.waiting import until


async def test_arrows_change_an_option_both_ways(showing):
    async with showing(waiting_view("North")) as north:
        await north.press(*["down"] * 4, "left", "right")
        assert [each.target for each in north.sent] == [100, 200]


async def test_a_table_is_set_up_by_mouse_alone(host, profile):
    async with client(host.address, profile, "Ann") as ann:
        await ann.click("Play now")
        await ann.click("Start the game")
        await ann.sees("A game needs two players")
        await ann.click("Variant")
        await ann.click("Add a bot")
        await ann.sees("Medium bot", "only the best kitty scores")
        await ann.click("remove")
        await ann.stops_seeing("Medium bot")
        await ann.click("Seats  ")
        await ann.sees("1 of 2")
        await ann.click("b add a bot")
        await ann.sees("2 of 2")
        await ann.click("Start the game")
        await ann.sees("Round 1 · first to 100")


@pytest.mark.parametrize(("end", "key"), [(50, "left"), (300, "right")])
async def test_the_target_does_not_wrap(showing, end, key):
    async with showing(waiting_view("North", target=end)) as north:
        await north.press(*["down"] * 4, key)
        assert {each.target for each in north.sent} <= {end}


async def test_a_double_press_counts_twice_before_the_server_has_answered(showing):
    async with showing(waiting_view("North")) as north:
        north.server.slow = True
        await north.press(*["down"] * 4, "left", "left")
        assert [each.target for each in north.sent] == [100, 50]


async def test_the_arrows_on_the_key_bar_can_be_clicked(showing):
    async with showing(waiting_view("North")) as north:
        await north.press(*["down"] * 4)
        await north.click("→ more")
        assert [each.target for each in await until(lambda: north.sent)] == [200]
