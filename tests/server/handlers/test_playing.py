import asyncio
from itertools import pairwise

import pytest

from tests.support.peer import any_move
from tests.support.world import World


@pytest.mark.parametrize("variant", ["standard", "harsh"])
async def test_people_and_bots_play_a_whole_game(host, variant):
    ann, bob = await host.table("Ann", "Bob", bots=["easy", "medium"], variant=variant)
    mine, theirs = await asyncio.gather(ann.finish(), bob.finish())
    totals = [seat["score"] for seat in mine["seats"]]
    assert totals == [sum(column) for column in zip(*theirs["rounds"], strict=True)]
    assert max(totals) >= {"standard": 150, "harsh": 100}[variant]
    assert mine["winners"] == [seat for seat, total in enumerate(totals) if total == max(totals)]
    assert mine["active"] is None
    views = [each for each in ann.received if each.get("phase") in ("playing", "over")]
    assert [view["turn"] for view in views] == list(range(mine["turn"] + 1))
    for before, after in pairwise(views):
        if after["phase"] == "playing" and after["rounds"] != before["rounds"]:
            assert (after["deck"], after["ending"]["turn"]) == (78, after["turn"])
            assert not any(seat["kitty"] for seat in after["seats"])


async def test_many_tables_play_at_once(host):
    people = [(await host.table(f"P{n}", bots=["easy"]))[0] for n in range(12)]
    endings = await asyncio.gather(*(peer.finish() for peer in people))
    assert len({view["table"] for view in endings}) == 12


async def test_a_bad_play_is_checked_for_turn_then_seat_then_rules(host):
    people = await host.table("Ann", "Bob")
    mover, other = sorted(people, key=lambda peer: peer.view["you"] != peer.view["active"])
    absent = next(card for card in range(1, 16) if card not in mover.view["hand"])
    assert await other.refusal("play", turn=1, card=absent, seat=5) == "stale_turn"
    assert await other.refusal("play", turn=0, card=absent, seat=5) == "not_your_turn"
    assert await mover.refusal("play", turn=0, card=absent, seat=0) == "illegal_move"
    assert await mover.refusal("play", **any_move(mover.view) | {"seat": 5}) == "illegal_move"
    assert await mover.refusal("play", **any_move(mover.view), onto=3) == "illegal_move"
    assert (await mover.ask("play", "view", **any_move(mover.view)))["turn"] == 1


def test_the_moves_so_far_come_a_page_at_a_time_and_only_at_a_table(monkeypatch):
    monkeypatch.setattr("nox_server.handlers.playing.MOVES_PER_PAGE", 4)
    world = World()
    (ann,) = world.table("Ann", bots=["easy"])
    ann.play_until(lambda view: view["turn"] > 4 and view["active"] == view["you"])
    lasts = {view["turn"]: view["last"] for view in ann.received if view.get("last")}
    seen = [[last["card"], last["seat"], last["onto"]] for last in lasts.values()]
    assert ann.ask("moves")["moves"] == seen[:4]
    assert ann.ask("moves", skip=4)["moves"] == seen[4:]
    assert ann.ask("moves", skip=10**6)["moves"] == []
    assert ann.ask("moves", skip=-1)["type"] == "error"
    assert world.visitor("Bob").ask("moves")["type"] == "error"
