import pytest

from nox_client.exercises import lesson
from tests.support.relay import Relay
from tests.support.screens import plain_client


@pytest.mark.parametrize("exercise", ["puzzles", "tutorial"])
async def test_an_exercise_from_the_lobby_keeps_the_connection(
    host, profile, monkeypatch, exercise
):
    monkeypatch.setattr(lesson, "REPLY_SECONDS", 0)
    bob = await host.player("Bob")
    await bob.ask("list", "tables", follow=True, crowd=True)
    async with Relay(host.address) as relay, plain_client(relay.address, profile, "Ann") as ann:
        await ann.hears("You are in the lobby")
        await ann.asks(exercise, "Your turn")
        await ann.asks(str(ann.view.hand[0]), "next puzzle|Lesson 2")
        bob.send("chat", text="still there?", lobby=True)
        await ann.hears("Bob says: still there")
        await ann.asks("close", "Press Enter to open a table")
        await ann.asks("who", "Lobby: (Ann, Bob|Bob, Ann)")
        assert relay.from_clients.count(b"hello") == 1
