from nox_protocol.wire.events import Tables
from nox_protocol.wire.requests import AskForPlayer
from tests.support.scenes import LADDER, PAGE, SCENES


async def test_the_ladder_leads_with_people_and_its_chart_is_a_line(showing):
    async with showing(Tables(())) as north:
        await north.go_through(["l", LADDER])
        await north.sees("1.  North", "Hard bot")
        assert north.text.index("1.  North") < north.text.index("Hard bot")
        await north.go_through(["enter", PAGE])
        await north.sees("•")
        assert north.sent[-1] == AskForPlayer("North")
        assert "█" not in north.text


async def test_the_rows_are_fitted_again_when_a_phone_is_turned_upright(showing):
    happenings, steps, _ = SCENES["ladder"]
    async with showing(*happenings, size=(100, 20)) as north:
        await north.go_through(steps)
        await north.sees("4 games", "provisional")
        await north.resize(44, 36)
        await north.stops_seeing("prov")
        await north.sees("1540", "4 games")
