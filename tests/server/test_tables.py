import asyncio
from itertools import pairwise

import pytest

from nox_server.lobby import listings
from tests.support.peer import any_move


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


async def test_a_new_table(host):
    ann = await host.player("  Ann ")
    view = await ann.ask("create", "view", variant="harsh", seats=3)
    seat = {"name": "Ann", "bot": None, "connected": True, "cards": 0, "kitty": [], "score": 0}
    expected = {"phase": "waiting", "you": 0, "hand": [], "turn": 0, "active": None, "last": None}
    assert view.items() >= (expected | {"rounds": [], "winners": [], "variant": "harsh"}).items()
    assert view["seats"][0].items() >= seat.items()
    (listing,) = (await ann.ask("list", "tables"))["tables"]
    assert (listing["table"], listing["seats"], listing["players"]) == (view["table"], 3, ["Ann"])


async def test_requests_sent_without_waiting_are_answered_in_order(host):
    ann = await host.connect()
    ann.send("hello", protocol=1, name="Ann")
    ann.send("create", variant="standard", seats=4)
    ann.send("start")
    ann.send("add_bot", level="easy")
    ann.send("ping")
    kinds = [(await ann.receive())["type"] for _ in range(5)]
    assert kinds == ["welcome", "view", "error", "view", "pong"]


async def test_who_may_do_what_before_the_start(host):
    ann, bob = await host.table("Ann", "Bob", seats=2, start=False)
    cy, code = await host.player("Cy"), ann.view["table"]
    assert await cy.refusal("join", table="none") == "no_table"
    assert await cy.refusal("join", table=f" {code.lower()} ") == "table_full"
    assert await cy.refusal("start") == "not_allowed"
    assert await bob.refusal("start") == "not_allowed"
    assert await bob.refusal("add_bot", level="easy") == "not_allowed"
    assert await bob.refusal("create", variant="harsh", seats=2) == "not_allowed"
    assert await ann.refusal("add_bot", level="easy") == "table_full"
    await ann.ask("start", "view")
    assert await cy.refusal("join", table=code) == "not_allowed"
    assert await ann.refusal("start") == "not_allowed"


async def test_the_host_changes_the_table(host):
    (ann,) = await host.table("Ann", bots=["easy", "easy"], start=False)
    assert [seat["name"] for seat in ann.view["seats"]] == ["Ann", "Easy bot", "Easy bot 2"]
    assert await ann.refusal("configure", seats=2) == "not_allowed"
    await ann.ask("remove", "view", name="easy BOT")
    view = await ann.ask("configure", "view", seats=2, variant="harsh")
    assert (view["capacity"], view["target"], view["seats"][1]["name"]) == (2, 100, "Easy bot 2")


async def test_a_table_closes_when_its_last_person_leaves_the_waiting_room(host):
    ann, bob = await host.table("Ann", "Bob", bots=["easy"], start=False)
    await ann.ask("leave", "left")
    assert ((await bob.expect("view"))["you"], bob.view["host"]) == (0, 0)
    await bob.ask("leave", "left")
    assert (await bob.ask("list", "tables"))["tables"] == []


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


async def test_a_spectator_sees_no_hand_and_hears_the_chat(host):
    ann, _ = await host.table("Ann", "Bob")
    cy = await host.player("Cy")
    view = await cy.ask("watch", "view", table=ann.view["table"])
    assert (view["you"], view["hand"]) == (None, [])
    assert await cy.refusal("play", turn=0, card=1, seat=0) == "not_your_turn"
    ann.send("chat", text="hello\nthere")
    assert (await cy.expect("chat")).items() >= {"name": "Ann", "text": "hello there"}.items()
    await cy.ask("leave", "left")


async def test_after_a_game_a_new_table_needs_no_leave(host):
    (ann,) = await host.table("Ann", bots=["medium"])
    await ann.finish()
    code = (await ann.ask("create", "view", variant="harsh", seats=2))["table"]
    await ann.ask("add_bot", "view", level="easy")
    assert [each["table"] for each in (await ann.ask("list", "tables"))["tables"]] == [code]


async def test_the_lobby_is_told_of_each_change_and_of_nothing_else(host):
    cy = await host.player("Cy")
    await cy.ask("list", "tables", follow=True)
    (ann,) = await host.table("Ann", bots=["easy"])
    await ann.finish()
    await ann.ask("leave", "left")
    await cy.catch_up()
    changes = [each["listing"] for each in cy.received if each["type"] == "table_changed"]
    assert [each and each["phase"] for each in changes[:4]] == ["waiting"] * 2 + ["playing", "over"]
    assert changes[-1] is None
    assert len(changes) <= 6


async def test_a_long_list_is_paged_with_waiting_tables_first(host, monkeypatch):
    monkeypatch.setattr(listings, "TABLES_PER_PAGE", 2)
    for number in range(3):
        (peer,) = await host.table(f"P{number}", bots=["easy"], start=number != 1)
    first = await peer.ask("list", "tables")
    second = await peer.ask("list", "tables", after=first["next"])
    phases = [each["phase"] for each in first["tables"] + second["tables"]]
    assert (phases, second["next"]) == (["waiting", "playing", "playing"], None)
