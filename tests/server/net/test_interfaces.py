import socket

from nox_server.net.interfaces import rank
from nox_server.net.listening import listen


def test_the_lan_address_comes_before_tunnels_containers_and_ipv6():
    found = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("wlan0", "fe80::1"),
        ("wlan0", "fd00::5"),
        ("tailscale0", "100.64.0.9"),
        ("wlan0", "192.168.1.20"),
    ]
    assert rank(found) == ["192.168.1.20", "fd00::5", "172.17.0.1", "100.64.0.9"]


def test_small_frames_are_not_held_back_on_any_event_loop():
    (listener,) = listen("127.0.0.1", 0, "--port")
    with listener, socket.create_connection(listener.getsockname()), listener.accept()[0] as near:
        assert near.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
