import pytest

from tests.support.world import World, restart


def waiting_for_bob(world, **options):
    ann, bob = world.table("Ann", "Bob", **options)
    if ann.view["active"] == 0:
        ann.play()
    return ann, bob


def run_out_the_clock(world, caller):
    world.wait(30)
    assert caller.ask("call_clock")["type"] == "view"
    world.wait(30)


def test_the_clock_can_be_called_after_half_the_grace_and_runs_for_the_other_half():
    world = World(grace=60)
    ann, bob = waiting_for_bob(world)
    turn, watcher = ann.view["turn"], world.visitor("Cy")
    assert round(watcher.ask("watch", table=ann.view["table"])["clock_in"]) == 30
    world.wait(29)
    assert ann.ask("call_clock")["code"] == "not_allowed"
    world.wait(1)
    assert bob.ask("call_clock")["code"] == watcher.ask("call_clock")["code"] == "not_allowed"
    ann.ask("call_clock")
    assert (bob.view["called"], bob.view["seconds_left"]) == (1, 30)
    world.wait(29)
    ann.ask("call_clock")
    assert ann.view["turn"] == turn
    world.wait(1)
    assert (ann.view["turn"], ann.view.get("called")) == (turn + 1, None)


def test_a_move_in_time_stops_the_clock():
    world = World(grace=60)
    ann, bob = waiting_for_bob(world)
    world.wait(30)
    ann.ask("call_clock")
    view = bob.play()
    world.wait(600)
    assert (ann.view["turn"], view.get("seconds_left")) == (view["turn"], None)


def test_a_called_clock_survives_a_crash():
    world = World(grace=60)
    ann, bob = waiting_for_bob(world)
    world.wait(30)
    turn = ann.ask("call_clock")["turn"]
    restart(world, ann, bob)
    world.wait(30)
    assert ann.view["turn"] == turn + 1


@pytest.mark.parametrize("speaks_between", [False, True])
def test_after_two_clocks_in_a_row_a_bot_stands_in_until_they_do_anything(speaks_between):
    world = World(grace=60)
    ann, bob = waiting_for_bob(world)
    run_out_the_clock(world, ann)
    assert not ann.view["seats"][1].get("stand_in")
    bob.ask("chat" if speaks_between else "recall", text="sorry")
    ann.play()
    run_out_the_clock(world, ann)
    turn = ann.play()["turn"]
    world.wait(5)
    assert ann.view["turn"] == turn + (not speaks_between)
    bob.ask("chat", text="back")
    assert not ann.view["seats"][1].get("stand_in")


@pytest.mark.parametrize(
    ("kind", "fields", "is_back"),
    [
        ("ping", {}, False),
        ("pong", {}, False),
        ("recall", {}, False),
        ("contribute", {"commitment": "0" * 64, "randomness": "0" * 64}, False),
        ("moves", {}, False),
        ("record", {"game": 1}, False),
        ("player", {"name": "Bob"}, False),
        ("invitation", {}, False),
        ("ladder", {}, True),
    ],
)
def test_what_a_client_sends_by_itself_does_not_end_a_stand_in(kind, fields, is_back):
    world = World(grace=60)
    ann, bob = waiting_for_bob(world)
    run_out_the_clock(world, ann)
    ann.play()
    run_out_the_clock(world, ann)
    assert ann.view["seats"][1]["stand_in"]
    assert bob.ask(kind, **fields, id=1).get("code") != "bad_message"
    assert ann.view["seats"][1].get("stand_in", False) is not is_back


def test_the_clock_ends_a_pause_and_the_host_cannot_pause_again_at_once():
    world = World(grace=60)
    ann, bob = waiting_for_bob(world)
    ann.ask("pause", paused=True)
    world.wait(29)
    assert bob.ask("call_clock")["code"] == "not_allowed"
    run_out_the_clock(world, bob)
    assert not bob.view.get("paused")
    assert ann.ask("pause", paused=True)["code"] == "not_allowed"


@pytest.mark.parametrize("active", [0, 2], ids=["own turn", "a bot's turn"])
def test_a_host_cannot_stall_by_pausing_over_and_over(active):
    world = World(grace=60)
    ann, bob = world.table("Ann", "Bob", bots=["easy"])
    while ann.view["active"] != active:
        world.wait(0.5) if ann.view["active"] == 2 else (ann, bob)[ann.view["active"]].play()
    turn = ann.view["turn"]
    for _ in range(12):
        ann.ask("pause", paused=True)
        world.wait(10)
        bob.ask("call_clock")
        ann.ask("pause", paused=False)
    assert bob.view["turn"] > turn


def test_the_next_person_hosts_when_the_host_does_not_start():
    world = World(grace=60)
    ann, bob, cy = world.table("Ann", "Bob", "Cy", start=False)
    assert cy.ask("call_clock")["code"] == "not_allowed"
    run_out_the_clock(world, cy)
    assert (cy.view["host"], ann.ask("start")["code"]) == (1, "not_allowed")
    run_out_the_clock(world, cy)
    assert (cy.ask("start")["phase"], bob.view["host"]) == ("playing", 2)


def test_a_host_who_is_left_alone_is_not_shown_a_clock_for_ever():
    world = World(grace=60)
    ann, bob = world.table("Ann", "Bob", start=False)
    world.wait(30)
    bob.ask("call_clock")
    bob.hang_up()
    world.wait(31)
    assert "called" not in ann.view


def test_a_call_does_not_outlast_the_last_guest():
    world = World(grace=60)
    ann, bob = world.table("Ann", "Bob", start=False)
    world.wait(30)
    bob.ask("call_clock")
    bob.ask("leave")
    assert "called" not in world.visitor("Cy").ask("join", table=ann.view["table"])


def test_the_reserve_is_used_up_over_the_game():
    world = World()
    ann, bob = waiting_for_bob(world, timer=10, reserve=20)
    world.wait(24.5)
    assert bob.play()["seats"][1]["reserve_left"] == 5
    turn = ann.play()["turn"]
    world.wait(15)
    assert ann.view["turn"] == turn
    world.wait(1)
    assert [seat["reserve_left"] for seat in ann.view["seats"]] == [20, 0]
    assert ann.play()["seconds_left"] == 10


def test_in_mid_game_the_host_can_turn_the_timer_on_and_change_nothing_else():
    world = World()
    ann, bob = waiting_for_bob(world)
    assert bob.ask("configure", timer=10)["code"] == "not_allowed"
    assert ann.ask("configure", timer=10, hints=True)["code"] == "not_allowed"
    turn = ann.ask("configure", timer=10)["turn"]
    world.wait(10)
    assert ann.view["turn"] == turn + 1
