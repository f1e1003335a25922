"""Tells each local network that this server is here, so that nobody has to type an address."""

import asyncio
import logging
import socket
from collections.abc import Set
from contextlib import suppress
from ipaddress import ip_address
from typing import Any, cast

from nox_protocol.wire.address import SERVICE_TYPE, Address
from nox_server.net.interfaces import OwnAddress, address_towards, reachable_addresses

log = logging.getLogger(__name__)

# A laptop moves between networks, and a server may start before its network is up.
_RECHECK_SECONDS = 3


async def keep_announcing(bound: Address, server_id: str) -> None:
    """Announce by multicast DNS until cancelled. Silent if that is blocked, and on loopback."""
    if ip_address(bound.host).is_loopback:
        return
    announcers: dict[str, asyncio.Task[None]] = {}
    best = reachable_addresses(bound.host)[0].host
    async with asyncio.TaskGroup() as tasks:
        while True:
            addresses = await asyncio.to_thread(reachable_addresses, bound.host)
            if addresses[0].host != best:
                best = addresses[0].host
                log.info("Players now type: nox-client %s", Address(best, bound.port).shortest)
            hosts = _worth_announcing(addresses)
            for host in announcers.keys() - hosts:
                announcers.pop(host).cancel()
            for host in hosts - announcers.keys():
                announcers[host] = tasks.create_task(
                    _announce(Address(host, bound.port), server_id, announcers.keys())
                )
            await asyncio.sleep(_RECHECK_SECONDS)


def _worth_announcing(addresses: list[OwnAddress]) -> set[str]:
    """The addresses to announce: those on local networks, or else a tunnel's."""
    hosts = {host for host, tunnel in addresses if not tunnel and ":" not in host}
    return hosts or {host for host, _ in addresses[:1] if not ip_address(host).is_loopback}


async def _announce(address: Address, server_id: str, announced: Set[str]) -> None:
    # Imported here, because a server that does not announce has no use for it.
    from zeroconf import Error, ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    machine = socket.gethostname().partition(".")[0].encode()[:40].decode(errors="ignore")
    info = ServiceInfo(
        SERVICE_TYPE,
        f"{machine or 'nox'} {server_id[:4]}.{SERVICE_TYPE}",
        port=address.port,
        parsed_addresses=[address.host],
        server=f"nox-{server_id[:12]}.local.",
    )
    with suppress(OSError, RuntimeError, Error):
        async with AsyncZeroconf(interfaces=[address.host]) as announcer:
            await announcer.zeroconf.async_wait_for_start()
            for reader in announcer.zeroconf.engine.readers:
                listener = reader.transport.get_protocol()
                reader.transport.set_protocol(_OwnNetworkOnly(listener, address.host, announced))
            # The id makes the name unique, so there is no need to spend a second asking.
            await announcer.async_register_service(info, cooperating_responders=True)
            await asyncio.Event().wait()


class _OwnNetworkOnly(asyncio.DatagramProtocol):
    """Every announcer hears every network's questions, and would answer with its own address."""

    def __init__(self, listener: asyncio.BaseProtocol, host: str, announced: Set[str]) -> None:
        self._listener = cast(asyncio.DatagramProtocol, listener)
        self._host, self._announced = host, announced

    def datagram_received(self, data: bytes, addr: tuple[Any, ...]) -> None:
        others = self._announced - {self._host}
        if not others or address_towards(addr[0]) not in others:
            self._listener.datagram_received(data, addr)
