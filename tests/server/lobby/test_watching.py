from tests.support.world import World


def test_players_see_who_is_watching():
    world = World()
    ann, _ = world.table("Ann", "Bob")
    cy = world.visitor("Cy")
    cy.ask("watch", table=ann.view["table"])
    assert ann.view["watchers"] == ["Cy"]
    cy.hang_up()
    assert "watchers" not in ann.view


def test_a_waiting_room_closes_on_its_spectators_when_its_last_person_leaves():
    world = World()
    (ann,), cy = world.table("Ann", start=False), world.visitor("Cy")
    cy.ask("watch", table=ann.view["table"])
    ann.ask("leave")
    assert [each["type"] for each in cy.received] == ["welcome", "view", "left"]
    assert cy.ask("list")["tables"] == []


def test_a_player_cannot_also_watch():
    ann, _ = World().table("Ann", "Bob")
    assert ann.ask("watch", table=ann.view["table"])["code"] == "not_allowed"


async def test_a_spectator_sees_no_hand_and_hears_the_chat(host):
    ann, _ = await host.table("Ann", "Bob")
    cy = await host.player("Cy")
    view = await cy.ask("watch", "view", table=ann.view["table"])
    assert (view["you"], view["hand"]) == (None, [])
    assert await cy.refusal("play", turn=0, card=1, seat=0) == "not_your_turn"
    ann.send("chat", text="hello\nthere")
    assert (await cy.expect("chat")).items() >= {"name": "Ann", "text": "hello there"}.items()
    await cy.ask("leave", "left")
