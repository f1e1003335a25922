from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nox_server.feed import FEW, Feed
from tests.support.simulated import Cable, SimulatedClock
from tests.support.world import Visitor, World


class Listener:
    feeds, heard, owed = (), b"", b""

    def write(self, frames):
        self.heard += frames


@given(st.lists(st.tuples(st.sampled_from(["tell", "add", "remove", "turn"]), st.integers(0, 249))))
def test_each_listener_gets_just_what_was_told_while_they_listened(steps):
    turns = []
    clock = SimulatedClock()
    clock.after = lambda _, callback: turns.append(callback)
    feed, people = Feed(clock), [Listener() for _ in range(250)]
    for person in people[::2]:
        feed.add(person)
    for step, number in steps:
        if step == "tell":
            for person in feed:
                person.owed += bytes([number])
            feed.tell(bytes([number]))
        elif step != "turn":
            getattr(feed, step)(people[number])
        elif turns:
            turns.pop()()
    while turns:
        turns.pop()()
    assert [each.heard for each in people] == [each.owed for each in people]


def crowd_at_a_table(count):
    world = World()
    players = world.table("Ann", "Bob")
    crowd = [Visitor(world) for _ in range(count)]
    for number, person in enumerate(crowd):
        person.send("hello", protocol=1, name=f"Guest {number}")
        person.send("watch", table=players[0].view["table"])
    world.wait(2)
    return world, players, crowd


def views(person):
    return [message for message in person.received if message["type"] == "view"]


def test_a_crowd_is_counted_truly_without_a_view_to_all_for_each_arrival():
    world, (ann, _), crowd = crowd_at_a_table(300)
    for person in (ann, *crowd):
        assert len(person.view["watchers"]) + person.view["more_watchers"] == 300
        assert len(views(person)) <= FEW + 5
    for person in crowd[100:]:
        person.cable.hang_up()
    world.wait(2)
    assert len(ann.view["watchers"]) + ann.view["more_watchers"] == 100


def test_a_crowd_sees_every_move_in_order_and_nothing_after_leaving():
    world, players, (leaver, *crowd) = crowd_at_a_table(150)
    for player in players:
        player.eager = True
    players[players[0].view["active"]].play()
    leaver.send("leave")
    world.wait()
    assert leaver.received[-1]["type"] == "left"
    for person in crowd:
        turns = [view["turn"] for view in views(person)]
        assert turns[-1] > 20
        assert {later - earlier for earlier, later in pairwise(turns)} <= {0, 1}


@pytest.mark.parametrize("where", [{}, {"lobby": True}], ids=["table", "lobby"])
def test_a_line_from_each_of_a_crowd_takes_a_few_writes_to_each(monkeypatch, where):
    world, _, crowd = crowd_at_a_table(100)
    for person in crowd * bool(where):
        person.send("leave")
        person.send("list", follow=True)
    world.wait(2)
    writes, write = [], Cable.write
    monkeypatch.setattr(Cable, "write", lambda *both: (writes.append(1), write(*both)))
    for person in crowd:
        person.send("chat", text="Hello", **where)
    world.wait()
    for person in crowd:
        assert sum(message["type"] == "chat" for message in person.received) == 100
    assert len(writes) <= 5 * len(crowd)


def test_chat_is_refused_while_the_crowd_is_far_behind():
    world, (ann, _), _ = crowd_at_a_table(30)
    (table,) = world.server.lobby.tables.values()
    # Its own clock, which never runs.
    table.presence.watchers._clock = SimulatedClock()
    table.presence.watchers.tell(bytes(300_000))
    assert ann.ask("chat", text="Hello")["code"] == "too_fast"


def test_an_answer_does_not_overtake_what_the_crowd_was_told_before_it():
    world, _, (fan, *_) = crowd_at_a_table(FEW + 5)
    fan.received.clear()
    fan.send("chat", text="Hello")
    fan.send("ping")
    world.wait()
    assert [message["type"] for message in fan.received] == ["chat", "pong"]
