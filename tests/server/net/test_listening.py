import socket

from nox_server.net.listening import listen


def test_small_frames_are_not_held_back_on_any_event_loop():
    (listener,) = listen("127.0.0.1", 0, "--port")
    with listener, socket.create_connection(listener.getsockname()), listener.accept()[0] as near:
        assert near.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
