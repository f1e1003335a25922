from tests.support.world import World, restart


def test_when_time_runs_out_a_bot_makes_that_one_move():
    world = World()
    people = world.table("Ann", "Bob", timer=30)
    ann = people[0]
    assert ann.view["seconds_left"] == 30
    world.wait(20)
    assert 9 < world.visitor("Cy").ask("watch", table=ann.view["table"])["seconds_left"] < 10
    world.wait(10)
    assert (ann.view["turn"], ann.view["seconds_left"]) == (1, 30)
    people[ann.view["active"]].play()
    restart(world, *people)
    world.wait(29)
    assert ann.view["turn"] == 2
    assert not any(seat.get("stand_in") for seat in ann.view["seats"])


def test_only_the_host_pauses_and_a_pause_stops_people_bots_and_timers():
    world = World()
    ann, bob = people = world.table("Ann", "Bob", timer=15)
    assert bob.ask("pause", paused=True)["code"] == "not_allowed"
    ann.ask("pause", paused=True)
    restart(world, ann, bob)
    world.wait(100)
    assert people[ann.view["active"]].play()["code"] == "not_allowed"
    ann.ask("pause", paused=False)
    assert people[ann.view["active"]].play()["turn"] == 1
