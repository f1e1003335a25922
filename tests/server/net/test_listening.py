import errno
import socket
import sys

import pytest

from nox_server.net.listening import listen
from nox_server.settings import StartError


def test_small_frames_are_not_held_back_on_any_event_loop():
    (listener,) = listen("127.0.0.1", 0, "--port")
    with listener, socket.create_connection(listener.getsockname()), listener.accept()[0] as near:
        assert near.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.parametrize(
    ("platform", "port", "cause"),
    [("win32", 7150, "Hyper-V"), ("linux", 7150, "policy"), ("linux", 80, "above 1023")],
)
def test_a_forbidden_port_is_explained(monkeypatch, platform, port, cause):
    def forbid(*arguments, **options):
        raise OSError(errno.EACCES, "forbidden")

    monkeypatch.setattr(socket, "create_server", forbid)
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(StartError, match=cause):
        listen("127.0.0.1", port, "--port")
