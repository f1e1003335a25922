from nox_server.lobby import listings, lobby
from tests.support.world import World, finish, restart


def test_a_private_table_needs_its_code_and_its_game_is_shown_only_to_its_players():
    world = World()
    (ann,) = world.table("Ann", start=False, target=20)
    bob, cy, public_code = world.visitor("Bob"), world.visitor("Cy"), ann.view["table"]
    cy.ask("list", follow=True)
    code = ann.ask("configure", private=True)["table"]
    assert bob.ask("join", table=public_code)["code"] == "no_table"
    bob.ask("join", table=code)
    ann.ask("start")
    assert cy.ask("list")["tables"] == []
    game = finish(ann, bob)["game"]
    assert code not in str(cy.received)
    restart(world, bob, cy)
    bob.ask("leave")
    assert (cy.ask("history")["games"], cy.ask("record", game=game)["code"]) == ([], "not_allowed")
    assert [each["game"] for each in bob.ask("history")["games"]] == [game]
    assert bob.ask("record", game=game)["record"]["target"] == 20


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


def test_tables_are_capped(monkeypatch):
    monkeypatch.setattr(lobby, "_MOST_TABLES", 1)
    world = World()
    world.table("Ann", start=False)
    assert world.visitor("Bob").ask("create", variant="harsh", seats=2)["code"] == "server_full"
