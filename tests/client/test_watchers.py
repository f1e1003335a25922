"""A view names twenty watchers at most, and counts the rest."""

import pytest
from msgspec.structs import replace

from nox_client.wording.news import news
from tests.support.scenes import ON_TURN, UNDER_WAY
from tests.support.screens import client, plain_client

NAMES = tuple(f"Fan {number}" for number in range(25))
CROWDED = replace(ON_TURN, watchers=NAMES[:20], more_watchers=5)
IN_TOURNAMENT = replace(CROWDED, table=UNDER_WAY.tables[0], tournament=UNDER_WAY.tournament)


async def test_both_interfaces_count_every_watcher(host, profile):
    (ann,) = await host.table("Ann", bots=["easy"])
    code = ann.view["table"]
    for name in NAMES[1:]:
        await (await host.player(name)).ask("watch", "view", table=code)
    async with client(host.address, profile, "Bob", table=code) as bob:
        await bob.confirm()
        await bob.sees("· 25 watching")
        await bob.press("s")
        await bob.sees("5 more")
        async with plain_client(host.address, profile, "Cy") as cy:
            await cy.asks(f"watch {code}", "Watching: Fan 1, .*Fan 20 and 6 more")


async def test_watchers_are_counted_beside_the_progress_of_a_tournament(showing):
    async with showing(IN_TOURNAMENT, UNDER_WAY) as north:
        await north.sees("47 left · game 3 of 3 · 25 watching", "YOUR TURN")


@pytest.mark.parametrize("width", [44, 46, 54])
async def test_no_figure_in_the_status_line_is_cut_short(showing, width):
    async with showing(IN_TOURNAMENT, UNDER_WAY, size=(width, 36)) as north:
        await north.sees("47 left")
        assert "…" not in north.text.splitlines()[0]


def test_a_watcher_who_moves_up_among_the_named_has_not_just_come():
    after = replace(CROWDED, watchers=NAMES[1:21], more_watchers=4)
    assert not list(news(CROWDED, after, returned=False))


async def test_a_guest_at_a_private_game_is_offered_no_replay_and_shown_no_error(host, profile):
    (ann,) = await host.table("Ann", bots=["easy"], private=True, target=10)
    code = ann.view["table"]
    async with (
        client(host.address, profile, "Bob", table=code) as bob,
        plain_client(host.address, profile, "Cy") as cy,
    ):
        await bob.confirm()
        await bob.sees("Round 1")
        await cy.asks(f"watch {code}", "Watching")
        await ann.finish()
        await bob.sees("Game over")
        await bob.app.client.catch_up()
        assert not any(text in bob.text for text in ("finished game", "replay", "review"))
        await cy.hears("won|wins")
        await cy.asks("replay", "Only its players can replay a private game")


@pytest.mark.parametrize("fans", [25, 60])
async def test_the_host_removes_a_spectator_whom_no_view_names(host, profile, fans):
    async with client(host.address, profile, "Ann") as ann:
        await ann.click("o open table")
        await ann.sees("waiting room")
        for name in (*(f"Fan {number}" for number in range(fans - 1)), "Zoë"):
            await (last := await host.player(name)).ask("watch", "view", table=ann.view.table)
        await ann.sees(f"{fans} watching")
        await ann.press("x", "end", "enter")
        if fans > 50:
            await ann.sees("part of their name")
            await ann.press(*"zoe", "enter")
        await ann.stops_seeing("another spectator")
        await ann.sees("Who should leave", "Remove ")
        await ann.press("end", "enter")
        await ann.confirm()
        assert (await last.expect("error"))["code"] == "removed"


async def test_a_second_asker_is_told_to_wait_and_then_the_answer(host, profile):
    (ann,) = await host.table("Ann", bots=["easy"])
    await (bob := await host.player("Bob")).ask("watch", "view", table=ann.view["table"])
    await bob.ask("ask_for_seat", "view", seat=1)
    await ann.view_where(lambda view: view.get("applicant"))
    async with plain_client(host.address, profile, "Cy") as cy:
        await cy.asks(f"watch {ann.view['table']}", "Watching")
        await cy.asks("take", "waits its turn, behind Bob's")
        ann.send("answer_applicant", name="Bob", agree=True)
        await cy.hears("Bob is now playing the seat that you asked for")
