from tests.support.world import World, finish, restart


def rematch(person):
    commitment = person.ask("rematch")["commitment"]
    person.ask("contribute", commitment=commitment, randomness="ab" * 32)


def test_a_rematch_keeps_people_options_and_chat_and_tallies_the_wins():
    world = World()
    ann, bob = world.table("Ann", "Bob", bots=["easy"], variant="harsh", target=20, timer=60)
    ann.ask("chat", text="good game")
    first = finish(ann, bob)
    rematch(bob)
    assert ann.view["seats"][1]["again"]
    assert world.visitor("Cy").ask("join", table=bob.view["table"])["code"] == "table_full"
    restart(world, ann, bob)
    rematch(ann)
    view = bob.view
    assert (view["phase"], view["variant"], view["target"], view["timer"]) == (
        "playing",
        "harsh",
        20,
        60,
    )
    assert [seat["name"] for seat in view["seats"]] == ["Ann", "Bob", "Easy bot"]
    assert view["commitment"] != first["commitment"]
    assert bob.ask("recall")["lines"][0]["text"] == "good game"
    second = finish(ann, bob)
    assert sum(second["wins"].values()) == len(first["winners"]) + len(second["winners"])


def test_a_rematch_keeps_no_seat_for_somebody_who_has_gone():
    world = World()
    ann, bob, cy = world.table("Ann", "Bob", "Cy", target=10)
    finish(ann, bob, cy)
    bob.ask("leave")
    rematch(ann)
    assert ann.view["reserved"] == 1
    cy.ask("leave")
    assert "reserved" not in ann.view
    assert len(ann.ask("add_bot", level="easy")["seats"]) == 2


def test_a_bot_can_have_the_rematch_seat_of_somebody_offline():
    world = World()
    ann, bob = world.table("Ann", "Bob", target=10)
    finish(ann, bob)
    rematch(ann)
    assert ann.ask("add_bot", level="easy")["code"] == "table_full"
    bob.hang_up()
    assert [seat["name"] for seat in ann.ask("add_bot", level="easy")["seats"]] == [
        "Ann",
        "Easy bot",
    ]


def test_spectators_follow_a_rematch_with_or_without_asking():
    world = World()
    ann, bob = world.table("Ann", "Bob", target=10)
    cy, dee = watchers = [world.visitor(name) for name in ("Cy", "Dee")]
    for watcher in watchers:
        watcher.ask("watch", table=ann.view["table"])
    finish(ann, bob)
    rematch(ann)
    assert cy.ask("rematch")["table"] == ann.view["table"]
    rematch(bob)
    for watcher in watchers:
        assert (watcher.view["table"], watcher.view["you"]) == (ann.view["table"], None)
    assert (dee.view["phase"], ann.view["watchers"]) == ("playing", ["Cy", "Dee"])
