"""The addresses at which others can reach this machine, read from its network interfaces."""

import sys
from collections.abc import Iterable
from ipaddress import ip_address
from pathlib import Path

import ifaddr

# Bridges to containers and virtual machines, and tunnels: real, but not where friends are.
_VIRTUAL = ("docker", "br-", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "cni", "podman", "tun")
_TUNNELS = ("utun", "tap", "wg", "tailscale", "zt")


def reachable_addresses(bound: str) -> list[str]:
    """Where a server bound to `bound` can be reached, likeliest first. Never empty."""
    if not ip_address(bound).is_unspecified:
        return [bound]
    found = [
        (adapter.nice_name, address.ip if isinstance(address.ip, str) else address.ip[0])
        for adapter in ifaddr.get_adapters()
        if _is_up(adapter.name)
        for address in adapter.ips
    ]
    return rank(found) or ["127.0.0.1"]


def rank(found: Iterable[tuple[str, str]]) -> list[str]:
    """Sort (interface, address) pairs, without those that no other machine could use."""
    unlikeliness = {}
    for interface, text in found:
        ip, virtual = ip_address(text), interface.startswith(_VIRTUAL + _TUNNELS)
        # An IPv6 link-local address works only with the name of the caller's own interface.
        if not ip.is_loopback and not (ip.version == 6 and ip.is_link_local):
            unlikeliness[text] = virtual, ip.is_link_local, ip.version == 6, not ip.is_private
    return sorted(unlikeliness, key=unlikeliness.__getitem__)


def _is_up(interface: str) -> bool:
    if sys.platform != "linux":
        return True
    try:
        return Path("/sys/class/net", interface, "operstate").read_text().strip() != "down"
    except OSError:
        return True
