from tests.support.world import World, finish, restart


def test_a_latecomer_takes_a_bots_seat_only_if_the_host_agrees_even_across_a_restart():
    world = World()
    ann, bob = world.table("Ann", "Bob", bots=["easy"])
    cy, dee, code = world.visitor("Cy"), world.visitor("Dee"), ann.view["table"]
    dee.ask("watch", table=code)
    assert dee.ask("ask_for_seat", seat=1)["code"] == "not_allowed"
    dee.ask("ask_for_seat", seat=2)
    ann.ask("answer_applicant", name="Dee", agree=False)
    assert dee.ask("ask_for_seat", seat=2)["code"] == "not_allowed"
    cy.ask("watch", table=code)
    cy.ask("ask_for_seat", seat=2)
    restart(world, ann, bob, cy)
    assert cy.ask("watch", table=code)["hand"] == []
    assert ann.view["applicant"] == {"name": "Cy", "seat": 2}
    assert bob.ask("answer_applicant", name="Cy", agree=True)["code"] == "not_allowed"
    ann.ask("answer_applicant", name="Cy", agree=True)
    assert (cy.view["you"], len(cy.view["hand"]), cy.view["seats"][2]["bot"]) == (2, 3, None)
    finish(ann, bob, cy)
    rated = [each["name"] for each in ann.ask("ladder")["standings"] if not each["bot"]]
    assert sorted(rated) == ["Ann", "Bob", "Cy"]


def test_somebody_whom_the_host_removes_is_told_and_stays_out():
    world = World()
    ann, bob = world.table("Ann", "Bob", start=False)
    assert ann.ask("remove", name="Ann")["code"] == "not_allowed"
    ann.ask("remove", name="bob")
    assert [each["type"] for each in bob.received[-2:]] == ["error", "left"]
    restart(world, bob)
    assert bob.ask("join", table=ann.view["table"])["code"] == "not_allowed"


def test_a_bot_gives_up_its_name_to_a_person():
    world = World()
    (ann,) = world.table("Ann", bots=["easy", "easy"], start=False)
    seats = world.visitor("EASY BOT").ask("join", table=ann.view["table"])["seats"]
    assert [seat["name"] for seat in seats] == ["Ann", "Easy bot 3", "Easy bot 2", "EASY BOT"]


async def test_a_new_table(host):
    ann = await host.player("  Ann ")
    view = await ann.ask("create", "view", variant="harsh", seats=3)
    seat = {"name": "Ann", "bot": None, "connected": True, "cards": 0, "kitty": [], "score": 0}
    expected = {"phase": "waiting", "you": 0, "hand": [], "turn": 0, "active": None, "last": None}
    assert view.items() >= (expected | {"rounds": [], "winners": [], "variant": "harsh"}).items()
    assert view["seats"][0].items() >= seat.items()
    (listing,) = (await ann.ask("list", "tables"))["tables"]
    assert (listing["table"], listing["seats"], listing["players"]) == (view["table"], 3, ["Ann"])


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


async def test_after_a_game_a_new_table_needs_no_leave(host):
    (ann,) = await host.table("Ann", bots=["medium"])
    await ann.finish()
    code = (await ann.ask("create", "view", variant="harsh", seats=2))["table"]
    await ann.ask("add_bot", "view", level="easy")
    assert [each["table"] for each in (await ann.ask("list", "tables"))["tables"]] == [code]


def test_a_seat_that_was_stored_though_refused_is_given_up_for_a_later_one():
    ann = (world := World()).visitor("Ann")
    world.database.fault = "failed sync"
    assert ann.ask("create", variant="harsh", seats=2)["code"] == "not_saved"
    world.database.fault = None
    code = ann.ask("create", variant="standard", seats=2)["table"]
    world.restart()
    assert [each["table"] for each in world.visitor("Bob").ask("list")["tables"]] == [code]
