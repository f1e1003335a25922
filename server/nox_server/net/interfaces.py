"""The addresses at which others can reach this machine."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

from nox_server.net.networks import Network, Reach, connected_networks

# Reserved for documentation, so only a default route leads to them.
_FAR_AWAY = ("203.0.113.1", "2001:db8:ffff::1")


class OwnAddress(NamedTuple):
    host: str
    reach: Reach = Reach.NETWORK


def reachable_addresses(bound: str) -> list[OwnAddress]:
    """Where a server bound to `bound` can be reached, likeliest first. Never empty."""
    if not ip_address(bound).is_unspecified:
        return [OwnAddress(bound)]
    # A server on every interface is bound to 0.0.0.0 first, so this one has only IPv6.
    only_ipv6 = ip_address(bound).version == 6
    outgoing, unlikeliness = _outgoing_addresses(), {}
    for host, network in _addresses():
        ip = ip_address(host)
        # An IPv6 link-local address works only with the name of the caller's own interface.
        if not ip.is_loopback and not (ip.is_link_local if ip.version == 6 else only_ipv6):
            unlikeliness[OwnAddress(host, network.reach)] = (
                network.reach,
                ip.is_link_local,
                ip.version,
                host not in outgoing,
                network.route,
                not ip.is_private,
            )
    alone = OwnAddress("::1" if only_ipv6 else "127.0.0.1", Reach.THIS_MACHINE)
    return sorted(unlikeliness, key=unlikeliness.__getitem__) or [alone]


def _addresses() -> list[tuple[str, Network]]:
    try:
        adapters = list(ifaddr.get_adapters())
        networks = connected_networks()
    except OSError:
        # A sandbox may forbid asking, and the server works all the same.
        return [(host, Network()) for host in _outgoing_addresses()]
    return [
        (address.ip if isinstance(address.ip, str) else address.ip[0], networks[adapter.index])
        for adapter in adapters
        if adapter.index in networks
        for address in adapter.ips
    ]


def _outgoing_addresses() -> list[str]:
    return list(filter(None, map(address_towards, _FAR_AWAY)))


def address_towards(host: str) -> str | None:
    """Which of its addresses this machine would use to reach `host`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        # This sends nothing, but has the system choose a route.
        probe.connect((host, 9))
        return str(probe.getsockname()[0])
    return None
