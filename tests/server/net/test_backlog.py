import asyncio

from nox_server.net.backlog import Backlog
from tests.support.peer import any_move
from tests.support.waiting import until


async def test_steps_keep_their_order_and_leave_the_loop_a_turn_between_them():
    backlog, done = Backlog(), []
    for number in range(100):
        backlog.add(lambda number=number: done.append(number))
    await asyncio.sleep(0)
    assert 0 < len(done) < 100
    await until(lambda: len(done) == 100)
    assert done == list(range(100))


async def test_a_move_does_not_wait_for_the_backlog(host, monkeypatch):
    people = await host.table("Ann", "Bob")
    stranger, held = await host.player("Cy"), []
    monkeypatch.setattr(Backlog, "add", lambda _, step: held.append(step))
    stranger.send("ping")
    await until(lambda: held)
    mover = people[people[0].view["active"]]
    assert (await mover.ask("play", "view", **any_move(mover.view)))["turn"] == 1
    monkeypatch.undo()
    held.pop()()
    assert await stranger.expect("pong")
