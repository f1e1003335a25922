from tests.support.world import World, restart


def test_chat_stays_in_its_room_and_its_latest_lines_survive_a_restart():
    world = World()
    ann, bob = world.table("Ann", "Bob")
    cy = world.visitor("Cy")
    cy.ask("list", follow=True)
    for number in range(55):
        ann.ask("chat", text=f"line {number}")
    assert cy.ask("chat", text="anyone?", lobby=True)["text"] == "anyone?"
    assert [each["text"] for each in cy.received if each["type"] == "chat"] == ["anyone?"]
    restart(world, bob, cy)
    assert [line["text"] for line in bob.ask("recall")["lines"]] == [
        f"line {n}" for n in range(5, 55)
    ]
    assert [line["text"] for line in cy.ask("recall")["lines"]] == ["anyone?"]
