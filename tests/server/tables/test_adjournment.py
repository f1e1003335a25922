import pytest

from tests.support.world import World


def away_for(world, seconds, crash=False):
    people = world.table("Ann", "Bob", "Cy", timer=30)
    for person in people:
        person.hang_up()
    if crash:
        world.crash()
    world.wait(seconds)
    if crash:
        world.start()
    people[1].come_back()
    return people


@pytest.mark.parametrize("crash", [False, True])
def test_a_forgotten_game_is_adjourned_until_all_are_back(crash):
    world = World(grace=60)
    ann, bob, cy = away_for(world, 601, crash)
    assert [seat["connected"] for seat in bob.view["seats"]] == [False, True, False]
    world.wait(900)
    world.restart()
    for person in (ann, bob):
        person.come_back()
    assert (bob.view["adjourned"], bob.view["paused"], bob.view["turn"]) == (True, True, 0)
    assert not any(seat.get("stand_in") for seat in bob.view["seats"])
    cy.come_back()
    assert not bob.view.keys() & {"adjourned", "paused"}


def test_anybody_seated_can_resume_and_the_missing_then_get_their_grace():
    world = World(grace=60)
    ann, bob, _ = away_for(world, 601)
    ann.come_back()
    watcher = world.visitor("Dee")
    watcher.ask("watch", table=ann.view["table"])
    assert watcher.ask("pause", paused=False)["code"] == "not_allowed"
    assert bob.view["host"] == 0
    view = bob.ask("pause", paused=False)
    assert (view.get("adjourned"), round(view["seats"][2]["stand_in_seconds"])) == (None, 60)


@pytest.mark.parametrize("crash", [False, True])
def test_a_shorter_absence_adjourns_nothing(crash):
    assert "adjourned" not in away_for(World(grace=60), 590, crash)[1].view


def test_time_at_the_table_without_a_move_is_no_absence():
    world = World(grace=60)
    ann, bob = world.table("Ann", "Bob")
    world.wait(900)
    ann.hang_up()
    bob.hang_up()
    ann.come_back()
    assert "adjourned" not in ann.view
