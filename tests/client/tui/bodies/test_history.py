import pytest

from nox_client.errors import OfflineError
from nox_client.language import ENGLISH
from tests.support.archive import fill
from tests.support.screens import client
from tests.support.waiting import until


async def test_history_replay_review_export_and_ladder(host, profile, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (ann,) = await host.table("Ann", bots=["medium"], hints=False)
    answer = await ann.ask("record", "record", game=(await ann.finish())["game"])
    # Starts the server's worker now, while Textual has not yet replaced standard error.
    await ann.ask("review", "review", record=answer["record"], seat=0)
    async with client(host.address, profile, "Cy") as cy:
        await cy.click("g games")
        await cy.click("Ann ")
        await cy.sees("after move 0 of")
        await cy.press("s")
        await cy.sees("no player added to it")
        await cy.press("escape")
        await cy.press("right", "right", "left", "e")
        await cy.sees("after move 1 of", "Saved as")
        await until(lambda: list(tmp_path.glob("nox-*.txt")))
        await cy.press("v")
        await cy.click("1.  Round")
        await cy.sees("Made ", "%, best ", "made", "t try again")
        await cy.press("q", "q", "q", "q", "l")
        await cy.sees("Expert bot")
        await cy.click("/1 ")
        await cy.sees("Ann: ", "games 1", "Rating")


@pytest.mark.parametrize(("key", "answer"), [("g", "No game has been"), ("l", "Expert bot")])
async def test_a_list_asked_for_while_the_link_is_down_says_so_and_opens_once_it_is_back(
    host, profile, key, answer
):
    async with client(host.address, profile, "Ann") as ann:
        await ann.sees("Play now")
        await host.stop()
        await ann.sees("Connection lost")
        await ann.press(key)
        await ann.sees(ENGLISH.plain(OfflineError().text))
        await host.start()
        await ann.stops_seeing("Connection lost")
        await ann.press(key)
        await ann.sees(answer)


async def test_every_past_tournament_is_reached_and_leads_back_to_its_list(host, profile):
    await host.stop()
    fill(host.data, 4, tournaments=23)
    await host.start()
    async with client(host.address, profile, "Cy") as cy:
        await cy.click("g games")
        await cy.click("All past tournaments")
        await cy.sees("Past tournaments", "Jan 1970")
        await cy.press("end", "enter")
        await until(lambda: len(cy.app.client.here().rows) == 3)
        await cy.press("end", "enter")
        await cy.sees("T0000", "share the tournament")
        assert cy.app.client.room.tournament is None
        for title in ("Past tournaments", "Finished games", "Play now"):
            await cy.press("q")
            await cy.sees(title)
