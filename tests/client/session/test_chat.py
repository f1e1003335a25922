import asyncio

from nox_client.profile.profile import Preferences
from nox_client.session.chat import ChatRoom
from nox_protocol.wire.events import Chat
from nox_server.moderation.orders import Order
from nox_server.startup.operator_commands import carry_out
from tests.support.screens import client


def test_muting_says_when_the_name_may_be_mistyped(profile):
    room = ChatRoom(profile)
    room.hear(Chat("East", "hello"))
    assert str(room.set_muted("east", muted=True)) == "east is muted."
    assert "nobody of that name" in str(room.set_muted("Eats", muted=True))
    assert str(room.set_muted("West", muted=False)) == "West was not muted."


def test_a_mute_holds_the_person_and_not_their_name(profile):
    ChatRoom(profile).set_muted("Bob", muted=True)
    assert not ChatRoom(profile).hear(Chat("Bob", "rude", person=2))
    room = ChatRoom(profile)
    assert not room.hear(Chat("Zed", "rude", person=2))
    assert room.hear(Chat("Bob", "I am new", person=3))
    assert str(room.set_muted("Zed", muted=False)) == "You hear Zed again."
    assert [line.name for line in room.lines] == ["Zed", "Bob"]
    assert profile.preferences() == Preferences()


def test_a_number_means_somebody_else_on_another_server(profile):
    here, there = ChatRoom(profile), ChatRoom(profile)
    here.server, there.server = "here", "there"
    here.hear(Chat("Bob", "rude", person=2))
    here.set_muted("Bob", muted=True)
    there.read_mutes()
    assert there.hear(Chat("Cy", "hello", person=2))
    assert not there.hear(Chat("Bob", "rude", person=7))


async def test_the_operators_orders_reach_a_chat_that_is_on_the_screen(host, profile):
    async def order(verb):
        await asyncio.to_thread(carry_out, host.data, Order(verb, "Bob"))

    bob = await host.player("Bob")
    async with client(host.address, profile, "Ann", size=(120, 40)) as ann:
        await ann.sees("You are Ann")
        await bob.ask("chat", "done", text="Rude", lobby=True, id=1)
        await ann.sees("Bob: Rude")
        await order("ban")
        await ann.stops_seeing("Rude")
        await order("unban")
        await ann.sees("Bob: Rude")
        await ann.press("c", *"/mute Bob", "enter")
        await ann.stops_seeing("Rude")
        await order("release")
        new = await host.player("Bob")
        await new.ask("chat", "done", text="Hello", lobby=True, id=1)
        await ann.sees("Bob: Hello")
        assert "Rude" not in ann.text
