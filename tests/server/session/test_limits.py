import pytest

from tests.support.peer import any_move, framed
from tests.support.waiting import until
from tests.support.world import World


def test_hello_is_due_in_ten_seconds_even_from_a_client_that_pings():
    world = World()
    shy = world.visitor()
    world.wait(9.4)
    assert shy.ask("ping") == {"type": "pong"}
    assert shy.ask("list")["code"] == "bad_message"
    world.wait(1)
    assert (shy.open, shy.errors()[-1]) == (False, "timed_out")


@pytest.mark.parametrize("drip", [b"", b"x"], ids=["half a frame", "a byte a second"])
def test_silence_gets_a_ping_after_five_seconds_and_the_end_after_fifteen(drip):
    world = World()
    slow, sent = world.visitor("Slow"), []
    slow.cable.write = sent.append
    slow.cable.send(b"\x00\x00\x01\x00half")
    for second in range(1, 17):
        slow.cable.send(drip)
        world.wait(1)
        assert (framed({"type": "ping"}) in sent) == (second >= 6)
        assert slow.open == (second < 16)


def test_a_burst_of_a_hundred_then_twenty_a_second():
    world = World()
    ann = world.visitor("Ann")
    world.wait(1)
    for expected in (100, 20):
        ann.received.clear()
        for _ in range(expected + 1):
            ann.send("ping")
        world.wait(1.06)
        assert (len(ann.received), ann.errors()) == (expected + 1, ["too_fast"])
    for _ in range(300):
        ann.send("play", turn=0, card=1, seat=0)
    world.wait()
    assert not ann.open


def test_legal_moves_are_never_limited():
    world = World()
    people = world.table("Ann", "Bob")
    mover = people[people[0].view["active"]]
    for _ in range(150):
        mover.send("ping")
    turn = mover.view["turn"]
    mover.play()
    assert (set(mover.errors()), mover.view["turn"]) == ({"too_fast"}, turn + 1)


async def test_a_full_server_says_so_and_takes_people_again_when_one_goes(host):
    await host.start(connections=2)
    ann, _, third = await host.player("Ann"), await host.player("Bob"), await host.connect()
    assert (await third.expect("error"))["code"] == "server_full"
    assert await third.receive() is None
    ann.close()
    await until(lambda: len(host.server.lobby.online) == 1)
    assert await host.player("Cy")


def test_waiting_for_a_slow_disk_does_not_count_as_silence():
    world = World()
    ann = world.visitor("Ann")
    world.server._services.store._delay = lambda: 20
    ann.send("create", variant="harsh", seats=2)
    ann.cable.write = lambda frame: None
    world.wait(54)
    assert ann.open
    world.wait(2)
    assert not ann.open


def test_requests_that_pile_up_behind_a_slow_one_are_left_in_the_kernel():
    world = World()
    ann, reading = world.visitor("Ann"), []
    ann.cable.set_reading = reading.append
    ann.send("create", variant="harsh", seats=2)
    for _ in range(3):
        ann.send("ping", padding=bytes(60_000))
    world.wait()
    assert (reading, ann.received[-3:]) == ([False, True], [{"type": "pong"}] * 3)


def test_a_legal_move_uses_none_of_the_allowance():
    world = World()
    people = world.table("Ann", "Bob")
    mover = people[people[0].view["active"]]
    world.wait(1)
    mover.send("play", **any_move(mover.view))
    for _ in range(100):
        mover.send("ping")
    world.wait()
    assert (mover.errors(), mover.view["turn"]) == ([], 1)


@pytest.mark.parametrize("name", ["Ann", " "], ids=["taken", "bad"])
def test_a_refused_name_leaves_time_to_think_of_another(name):
    world = World()
    world.visitor("Ann")
    slow = world.visitor(name)
    world.wait(60)
    assert slow.hello("Bob")["type"] == "welcome"


@pytest.mark.parametrize("delay", ["a stall", "its backlog"])
def test_nobody_is_timed_out_for_the_servers_own_delay(delay):
    world = World()
    people = world.visitor("Ann"), world.visitor()
    for person in people:
        person.cable.up = False
    if delay == "a stall":
        world.clock.stall(60)
    else:
        for person in people:
            person.cable.backlogged = 1
        world.wait(60)
    for person in people:
        person.cable.backlogged = 0
    world.wait(2)
    assert [person.cable.session.stage for person in people] == ["welcomed", "connected"]
    world.wait(15)
    assert [person.cable.session.stage for person in people] == ["closed", "closed"]
