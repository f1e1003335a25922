import time

from nox_protocol.wire.events import Tables
from nox_protocol.wire.requests import AskForPlayer
from tests.support.archive import fill
from tests.support.scenes import LADDER, PAGE, SCENES
from tests.support.screens import client


async def test_the_ladder_leads_with_people_and_its_chart_is_a_line(showing):
    async with showing(Tables(())) as north:
        await north.go_through(["l", LADDER])
        await north.sees("1.  North", "Hard bot")
        assert north.text.index("1.  North") < north.text.index("Hard bot")
        await north.go_through(["enter", PAGE])
        await north.sees("•")
        assert north.sent[-1] == AskForPlayer("North", part=True)
        assert "█" not in north.text


async def test_the_rows_are_fitted_again_when_a_phone_is_turned_upright(showing):
    happenings, steps, _ = SCENES["ladder"]
    async with showing(*happenings, size=(100, 20)) as north:
        await north.go_through(steps)
        await north.sees("2/4", "provisional")
        await north.resize(44, 36)
        await north.stops_seeing("prov")
        await north.sees("1540", "2/4")


async def test_periods_replace_each_other_and_a_search_leads_to_a_page(host, profile):
    await host.stop()
    fill(host.data, 8, date=time.time() - 400 * 86_400)
    await host.start()
    async with client(host.address, profile, "Cy") as cy:
        await cy.click("l ladder")
        await cy.sees("Ladder: All time", "P15")
        await cy.click("This year")
        await cy.sees("Ladder: This year", "No public game without hints")
        await cy.click("Find a player")
        await cy.sees("part of their name")
        await cy.press("5", "enter")
        await cy.sees("Which player?", "P5")
        await cy.click("P15")
        await cy.sees("P15: ", "P11", "2 games")
        await cy.press("q")
        await cy.sees("Ladder: This year")
        await cy.press("q")
        await cy.sees("Play now")
