from nox_server.net.interfaces import rank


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
