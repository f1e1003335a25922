from nox_client.session.chat import ChatRoom
from nox_protocol.wire.events import Chat


def test_muting_says_when_the_name_may_be_mistyped(profile):
    room = ChatRoom(profile)
    room.hear(Chat("East", "hello"))
    assert str(room.set_muted("east", muted=True)) == "east is muted."
    assert "nobody of that name" in str(room.set_muted("Eats", muted=True))
    assert str(room.set_muted("West", muted=False)) == "West was not muted."
