"""Tells the local network that this server is here, so that nobody has to type an address."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import ip_address

from nox_protocol.wire.address import SERVICE_TYPE, Address
from nox_server.net.interfaces import reachable_addresses

# A laptop moves between networks, and a server may start before its network is up.
_RECHECK_SECONDS = 15


async def keep_announcing(bound: Address, server_id: str) -> None:
    """Runs until cancelled. Quiet where multicast is blocked, and on loopback."""
    while not ip_address(bound.host).is_loopback:
        host = reachable_addresses(bound.host)[0]
        if not ip_address(host).is_loopback:
            await _announce(bound, host, server_id)
        await _until_moved(bound, host)


async def _announce(bound: Address, host: str, server_id: str) -> None:
    # Imported here, because a server that does not announce has no use for it.
    from zeroconf import Error, ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    machine = socket.gethostname().partition(".")[0].encode()[:40].decode(errors="ignore")
    info = ServiceInfo(
        SERVICE_TYPE,
        f"{machine or 'nox'} {server_id[:4]}.{SERVICE_TYPE}",
        port=bound.port,
        parsed_addresses=[host],
        server=f"nox-{server_id[:12]}.local.",
    )
    with suppress(OSError, RuntimeError, Error):
        async with AsyncZeroconf(interfaces=[host]) as zeroconf:
            # The id makes the name unique, so there is no need to spend a second asking.
            await zeroconf.async_register_service(info, cooperating_responders=True)
            await _until_moved(bound, host)


async def _until_moved(bound: Address, host: str) -> None:
    while reachable_addresses(bound.host)[0] == host:
        await asyncio.sleep(_RECHECK_SECONDS)
