"""Finding the servers that announce themselves on this network."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import NamedTuple

from nox_client.errors import ClientError
from nox_client.language import Text, _
from nox_client.profile.profile import Profile
from nox_protocol.wire.address import SERVICE_TYPE, Address
from nox_protocol.wire.text import harmless

_MOST_SERVERS = 50
_MOST_RECENT = 5
_DETAILS_MILLISECONDS = 3000


class Found(NamedTuple):
    name: str
    address: Address


def recent_addresses(profile: Profile) -> list[Address]:
    with suppress(ClientError):
        return [server.address for server in profile.servers()][:_MOST_RECENT]
    return []


def servers_to_offer(found: list[Found], recent: list[Address]) -> dict[Address, Text]:
    """Likeliest first, each with a note on how it is known."""
    nearby = {each.address: _("{name}, on this network", name=each.name) for each in found}
    return nearby | {each: _("recent") for each in recent if each not in nearby}


async def search(changed: Callable[[list[Found]], None]) -> None:
    """Report the servers in order of discovery until cancelled. Quiet if multicast is blocked."""
    # Imported here, because a client that was given an address has no use for it.
    from zeroconf import Error, IPVersion, ServiceStateChange
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

    news: asyncio.Queue[tuple[str, bool]] = asyncio.Queue(_MOST_SERVERS)
    found: dict[str, Found] = {}

    def heard(name: str, state_change: ServiceStateChange, **others: object) -> None:
        with suppress(asyncio.QueueFull):
            news.put_nowait((name, state_change is not ServiceStateChange.Removed))

    async def look_up(name: str) -> None:
        info = AsyncServiceInfo(SERVICE_TYPE, name)
        await info.async_request(zeroconf.zeroconf, _DETAILS_MILLISECONDS)
        hosts = info.parsed_addresses(IPVersion.V4Only) or info.parsed_addresses()
        if hosts and info.port and len(found) < _MOST_SERVERS:
            label = harmless(name.removesuffix(f".{SERVICE_TYPE}"))
            found[name] = Found(label, Address(_nearest(hosts), info.port))

    try:
        zeroconf = AsyncZeroconf()
    except (OSError, RuntimeError, Error):
        return
    async with zeroconf, AsyncServiceBrowser(zeroconf.zeroconf, SERVICE_TYPE, handlers=[heard]):
        while True:
            name, present = await news.get()
            if present:
                with suppress(Error):
                    await look_up(name)
            else:
                found.pop(name, None)
            changed(list(found.values()))


def _nearest(hosts: list[str]) -> str:
    """A server on several networks may be heard with an address from each."""
    import psutil  # type: ignore[import-untyped]

    with suppress(OSError):
        networks = [
            ip_network(f"{each.address}/{each.netmask}", strict=False)
            for addresses in psutil.net_if_addrs().values()
            for each in addresses
            if each.family == socket.AF_INET and each.netmask
        ]
        for host in hosts:
            if any(ip_address(host) in network for network in networks):
                return host
    return hosts[0]
