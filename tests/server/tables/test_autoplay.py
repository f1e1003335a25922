import pytest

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


def pause(world, ann):
    ann.ask("pause", paused=True)
    world.wait(100)
    ann.ask("pause", paused=False)


def reconnect(world, ann):
    ann.hang_up()
    world.wait(100)
    ann.come_back()


def leave_and_return(world, ann):
    code = ann.view["table"]
    ann.ask("leave")
    ann.ask("join", table=code)


def switch_the_timer(world, ann):
    for timer in (0, 60, 5):
        ann.ask("configure", timer=timer)


def change_the_reserve(world, ann):
    for reserve in (15, 20):
        ann.ask("configure", reserve=reserve)


def on_turn(world):
    (ann,) = world.table("Ann", bots=["easy"], timer=5, reserve=20, hints=False)
    world.wait_until(lambda: ann.view["active"] == 0, step=0.01)
    return ann


@pytest.mark.parametrize(("thought", "reserve"), [(3, 20), (12.1, 12)])
@pytest.mark.parametrize(
    "trick", [pause, reconnect, leave_and_return, switch_the_timer, change_the_reserve]
)
def test_nothing_gives_back_the_time_that_a_turn_has_used(trick, thought, reserve):
    ann = on_turn(world := World())
    world.wait(thought)
    trick(world, ann)
    assert ann.view["seconds_left"] == pytest.approx(25 - thought, abs=0.4)
    assert ann.play()["seats"][0]["reserve_left"] == reserve


def test_the_reserve_that_was_used_stays_used_when_the_timer_is_switched_off():
    ann = on_turn(world := World())
    world.wait(12.5)
    ann.ask("configure", timer=0)
    world.wait(100)
    ann.play()
    assert ann.ask("configure", timer=5)["seats"][0]["reserve_left"] == 12


def test_a_shorter_timer_counts_the_time_used_and_takes_none_from_the_reserve():
    ann = on_turn(world := World())
    world.wait(4)
    assert ann.ask("configure", timer=2)["seconds_left"] == 20


def test_leaving_and_returning_does_not_wind_a_called_clock_back():
    world = World(grace=60)
    people = world.table("Ann", "Bob")
    slow, other = people[:: -1 if people[0].view["active"] else 1]
    world.wait(31)
    other.ask("call_clock")
    world.wait(20)
    leave_and_return(world, slow)
    assert other.view["seconds_left"] == pytest.approx(10, abs=0.3)
