"""The addresses at which others can reach this machine."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple

# Reserved for documentation, so only a default route leads to them.
_FAR_AWAY = ("203.0.113.1", "2001:db8:ffff::1")


class OwnAddress(NamedTuple):
    host: str
    tunnel: bool = False


def reachable_addresses(bound: str) -> list[OwnAddress]:
    """Where a server bound to `bound` can be reached, likeliest first. Never empty."""
    if not ip_address(bound).is_unspecified:
        return [OwnAddress(bound)]
    # A server on every interface is bound to 0.0.0.0 first, so this one has only IPv6.
    only_ipv6 = ip_address(bound).version == 6
    outgoing, unlikeliness = set(filter(None, map(address_towards, _FAR_AWAY))), {}
    for host, tunnel in (dict.fromkeys(outgoing, False) | _connected()).items():
        ip = ip_address(host)
        # An IPv6 link-local address works only with the name of the caller's own interface.
        if not ip.is_loopback and not (ip.is_link_local if ip.version == 6 else only_ipv6):
            unlikeliness[OwnAddress(host, tunnel)] = (
                tunnel,
                ip.is_link_local,
                ip.version,
                host not in outgoing,
                # A router's address, which a machine has on its own bridge to containers.
                host.endswith(".1"),
                not ip.is_private,
            )
    alone = OwnAddress("::1" if only_ipv6 else "127.0.0.1")
    return sorted(unlikeliness, key=unlikeliness.__getitem__) or [alone]


def _connected() -> dict[str, bool]:
    """For each address, whether it is a tunnel's."""
    # Imported here, because a server on one address, such as a solo game's, has no use for it.
    import psutil  # type: ignore[import-untyped]

    try:
        links, addresses = psutil.net_if_stats(), psutil.net_if_addrs()
    except OSError:
        # A sandbox may forbid asking, and the server works all the same.
        return {}
    return {
        each.address: "pointopoint" in link.flags
        for name in addresses
        # Linux lists an alias of eth0 as eth0:1.
        if (link := links.get(name.partition(":")[0])) and link.isup
        for each in addresses[name]
        if each.family in (socket.AF_INET, socket.AF_INET6)
    }


def address_towards(host: str) -> str | None:
    """Which of its addresses this machine would use to reach `host`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        # This sends nothing, but has the system choose a route.
        probe.connect((host, 9))
        return str(probe.getsockname()[0])
    return None
