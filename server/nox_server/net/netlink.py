"""Linux's own account of its links and routes. See rtnetlink(7).

pyroute2 does this too, but importing it takes half a second and 17 MB.
"""

import os
import socket
import struct
import sys
from collections.abc import Iterator
from typing import NamedTuple

_HEADER = struct.Struct("=IHHII")
_ATTRIBUTE = struct.Struct("=HH")
_LINK = struct.Struct("=4xiI4x")
_ROUTE = struct.Struct("=BB5xB4x")

_NLM_F_REQUEST_DUMP, _NLMSG_ERROR, _NLMSG_DONE = 0x301, 2, 3
_RTM_GETLINK, _RTM_GETROUTE, _RTN_UNICAST = 18, 26, 1
_IFLA_MASTER, _IFLA_LINKINFO, _IFLA_INFO_KIND = 10, 18, 1
_RTA_OIF, _RTA_PRIORITY = 4, 6
_IFF_BROADCAST, _IFF_LOWER_UP = 0x2, 0x10000
_NLA_TYPE_MASK = 0x3FFF


class Link(NamedTuple):
    kind: str
    """Such as "bridge" or "wireguard". Hardware has none."""
    connected: bool
    broadcasts: bool
    master: int
    """The index of the bridge that it is a port of, or 0."""


def links() -> dict[int, Link]:
    """By interface index. Raises OSError."""
    found = {}
    for (index, flags), attributes in _dump(_RTM_GETLINK, _LINK):
        kind = _attributes(attributes.get(_IFLA_LINKINFO, b"")).get(_IFLA_INFO_KIND, b"")
        found[index] = Link(
            kind.rstrip(b"\0").decode(),
            connected=bool(flags & _IFF_LOWER_UP),
            broadcasts=bool(flags & _IFF_BROADCAST),
            master=_number(attributes, _IFLA_MASTER),
        )
    return found


def default_routes() -> list[int]:
    """The indexes of the interfaces that have one, preferred first. Raises OSError."""
    routes = [
        (family, _number(attributes, _RTA_PRIORITY), _number(attributes, _RTA_OIF))
        for (family, prefix, kind), attributes in _dump(_RTM_GETROUTE, _ROUTE)
        if (prefix, kind) == (0, _RTN_UNICAST)
    ]
    return [index for _, _, index in sorted(routes)]


def _dump(request: int, body: struct.Struct) -> Iterator[tuple[tuple[int, ...], dict[int, bytes]]]:
    if sys.platform != "linux":
        raise OSError("Only Linux has netlink.")
    with socket.socket(socket.AF_NETLINK, socket.SOCK_RAW, socket.NETLINK_ROUTE) as kernel:
        header = _HEADER.pack(_HEADER.size + body.size, request, _NLM_F_REQUEST_DUMP, 0, 0)
        kernel.send(header + bytes(body.size))
        while True:
            for kind, payload in _records(kernel.recv(64 * 1024), _HEADER):
                if kind == _NLMSG_DONE:
                    return
                if kind == _NLMSG_ERROR:
                    number = -struct.unpack_from("=i", payload)[0]
                    raise OSError(number, os.strerror(number))
                yield body.unpack_from(payload), _attributes(payload[body.size :])


def _attributes(data: bytes) -> dict[int, bytes]:
    return {kind & _NLA_TYPE_MASK: value for kind, value in _records(data, _ATTRIBUTE)}


def _records(data: bytes, header: struct.Struct) -> Iterator[tuple[int, bytes]]:
    """Messages and attributes both begin with a length and a type, and are padded to four."""
    start = 0
    while start < len(data):
        length, kind, *_ = header.unpack_from(data, start)
        yield kind, data[start + header.size : start + length]
        start += (length + 3) & ~3


def _number(attributes: dict[int, bytes], kind: int) -> int:
    return int.from_bytes(attributes.get(kind, b""), sys.byteorder)
