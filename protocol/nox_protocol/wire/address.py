"""A server's address, as one person reads it out and another types it."""

import re
from ipaddress import IPv6Address
from typing import NamedTuple

from nox_protocol.wire.limits import DEFAULT_PORT

SERVICE_TYPE = "_nox._tcp.local."
"""What servers announce themselves as, with multicast DNS."""

_FORMS = "Write it as attic, 192.168.1.20:7150 or [fd00::20]:7150."
_NAME_AND_PORT = re.compile(r"(?P<host>\w[\w.-]*)(:(?P<port>.*))?")
_BRACKETS_AND_PORT = re.compile(r"\[(?P<host>[^]]+)\](:(?P<port>.*))?")


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    @staticmethod
    def parse(typed: str) -> "Address":
        """Raises ValueError with a sentence for the person who typed it."""
        text = typed.strip()
        if _is_ipv6(text):
            return Address(text)
        if match := _NAME_AND_PORT.fullmatch(text):
            host = match["host"].lower()
        elif (match := _BRACKETS_AND_PORT.fullmatch(text)) and _is_ipv6(match["host"]):
            host = match["host"]
        else:
            raise ValueError(f"{typed!r} is not an address. {_FORMS}")
        port = str(DEFAULT_PORT) if match["port"] is None else match["port"].strip()
        if not re.fullmatch(r"[0-9]{1,5}", port) or not 0 < int(port) < 65536:
            raise ValueError(f"{port!r} is not a port from 1 to 65535. {_FORMS}")
        return Address(host, int(port))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def shortest(self) -> str:
        return self.host if self.port == DEFAULT_PORT else str(self)


def _is_ipv6(text: str) -> bool:
    try:
        IPv6Address(text)
    except ValueError:
        return False
    return text.isprintable()
