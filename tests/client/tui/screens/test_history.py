import pytest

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
        await cy.sees("after move 0 of", "no player added to it")
        await cy.press("right", "right", "left", "e")
        await cy.sees("after move 1 of", "Saved as")
        await until(lambda: list(tmp_path.glob("nox-*.txt")))
        await cy.press("v")
        await cy.click("1. Round")
        await cy.sees("Made ", "%, best ", "made", "t try again")
        await cy.press("q", "q", "q", "q", "l")
        await cy.click("1 game")
        await cy.sees("Expert bot", "Ann: ", "games 1", "Rating")


@pytest.mark.parametrize(("key", "answer"), [("g", "No game has been"), ("l", "Expert bot")])
async def test_a_page_opened_while_the_link_is_down_fills_when_it_is_back(
    host, profile, key, answer
):
    async with client(host.address, profile, "Ann") as ann:
        await ann.sees("Play now")
        await host.stop()
        await ann.sees("Connection lost")
        await ann.press(key)
        await ann.sees("Asking the server")
        await host.start()
        await ann.sees(answer)
