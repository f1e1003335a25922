"""What each network interface leads to, as the system tells it. A name says nothing of that."""

import socket
import sys
from enum import IntEnum
from typing import NamedTuple

from nox_server.net import netlink

# These look like Ethernet. Other tunnels give themselves away by having no broadcast.
_ETHERNET_TUNNELS = {"tun", "vxlan", "geneve", "gretap", "ip6gretap"}
# What containers and virtual machines are plugged into a bridge with.
_GUEST_PORTS = {"veth", "tun", "netkit", "dummy"}


class Reach(IntEnum):
    """Best first."""

    NETWORK = 0
    TUNNEL = 1
    THIS_MACHINE = 2


class Network(NamedTuple):
    reach: Reach = Reach.NETWORK
    route: int = sys.maxsize
    """Its place among the default routes."""


def connected_networks() -> dict[int, Network]:
    """By interface index. Raises OSError."""
    return _from_netlink() if sys.platform == "linux" else _from_flags()


def _from_netlink() -> dict[int, Network]:
    links, routes = netlink.links(), netlink.default_routes()
    leading_out = {link.master for link in links.values() if link.kind not in _GUEST_PORTS}
    networks = {}
    for index, link in links.items():
        if link.kind in _ETHERNET_TUNNELS or not link.broadcasts:
            reach = Reach.TUNNEL
        elif link.kind in ("bridge", "dummy") and index not in {*leading_out, *routes}:
            reach = Reach.THIS_MACHINE
        else:
            reach = Reach.NETWORK
        if link.connected:
            networks[index] = (
                Network(reach, routes.index(index)) if index in routes else Network(reach)
            )
    return networks


def _from_flags() -> dict[int, Network]:
    """Windows has no flags, and its names are not those of the indexes."""
    import psutil  # type: ignore[import-untyped]

    known, networks = psutil.net_if_stats(), {}
    for index, name in socket.if_nameindex():
        if name not in known:
            networks[index] = Network()
        elif known[name].isup:
            tunnel = "pointopoint" in known[name].flags
            networks[index] = Network(Reach.TUNNEL if tunnel else Reach.NETWORK)
    return networks
