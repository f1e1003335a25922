"""A server's address, as one person reads it out and another types it."""

import re
import unicodedata
from ipaddress import IPv6Address
from typing import NamedTuple

from nox_protocol.sentences import N_, SentenceError
from nox_protocol.wire.limits import DEFAULT_PORT

SERVICE_TYPE = "_nox._tcp.local."
"""What servers announce themselves as, with multicast DNS."""

_SSH_ADDRESS = N_("{typed} leads to an SSH door; use it with ssh, in a shell.")
_NO_ADDRESS = N_(
    "{typed} is not an address. Write it as attic, 192.168.1.20:7150 or [fd00::20]:7150."
)
_NO_PORT = N_(
    "{typed} is not a port from 1 to 65535. "
    "Write it as attic, 192.168.1.20:7150 or [fd00::20]:7150."
)
_NAME_AND_PORT = re.compile(r"(?P<host>\w[\w.-]*)(:(?P<port>.*))?")
_BRACKETS_AND_PORT = re.compile(r"\[(?P<host>[^]]+)\](:(?P<port>.*))?")
# What a chat program, a sentence or a shell puts around an address.
_OPENERS = "\"'`<({*~‘’‚“”„«»‹›「『【《¿¡ "
_CLOSERS = "\"'`>)}*~‘’“”«»‹›」』】》.,;!?、،؟ "
_COMMAND = re.compile(r"(?:\bnox-client(?:\.exe)?|\blistening on) (\S+)", re.IGNORECASE)
_MARKDOWN_LINK = re.compile(r"\[.*\]\((.+)\)")
_URL = re.compile(r"(?:(?:[a-z][a-z0-9+.-]*:)?//)?(?:[^@/ ]+@)?([^/\\?#]*).*", re.IGNORECASE)
_SSH = re.compile(r"(?:^|[^\w.-])ssh(?: -| \S+@|://)", re.IGNORECASE)


class AddressError(SentenceError):
    """What was typed is not an address."""


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    @staticmethod
    def parse(typed: str) -> "Address":
        """Read a typed or pasted address. Raises AddressError."""
        text = _plainly(typed)
        if _SSH.search(text):
            raise AddressError(_SSH_ADDRESS, typed=repr(typed))
        text = _unwrapped(text)
        if _is_ipv6(text):
            return Address(text)
        if match := _NAME_AND_PORT.fullmatch(text):
            # A Turkish keyboard's capital i, which `lower` would leave with a second dot.
            host = _without_leading_zeros(match["host"].replace("İ", "i").lower())
        elif (match := _BRACKETS_AND_PORT.fullmatch(text)) and _is_ipv6(match["host"]):
            host = match["host"]
        else:
            raise AddressError(_NO_ADDRESS, typed=repr(typed))
        port = str(DEFAULT_PORT) if match["port"] is None else match["port"].strip()
        if not re.fullmatch(r"[0-9]{1,5}", port) or not 0 < int(port) < 65536:
            raise AddressError(_NO_PORT, typed=repr(port))
        return Address(host, int(port))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def shortest(self) -> str:
        return self.host if self.port == DEFAULT_PORT else str(self)


def _plainly(typed: str) -> str:
    """The text with ASCII for any script's digits and full-width forms, and nothing invisible."""
    text = unicodedata.normalize("NFKC", typed).replace("。", ".")
    visible = (str(unicodedata.decimal(c, c)) for c in text if unicodedata.category(c) != "Cf")
    return re.sub(r" ?: (?=\d)", ":", " ".join("".join(visible).split()))


def _unwrapped(text: str) -> str:
    if inner := _COMMAND.search(text) or _MARKDOWN_LINK.search(text):
        text = inner[1]
    text = _URL.sub(r"\1", text.lstrip(_OPENERS), count=1).rstrip(_CLOSERS)
    return re.sub(r"^(\S+) (?:port )?(\d+)$", r"\1:\2", text) if ":" not in text else text


def _without_leading_zeros(host: str) -> str:
    # Some routers show 192.168.001.020, and the system would read that as octal.
    if re.fullmatch(r"\d{1,3}(\.\d{1,3}){3}", host):
        return ".".join(str(int(number)) for number in host.split("."))
    return host


def _is_ipv6(text: str) -> bool:
    try:
        IPv6Address(text)
    except ValueError:
        return False
    # The library takes nearly anything for a zone, even the bracket that should end the address.
    return bool(re.fullmatch(r"[\w.-]*", text.partition("%")[2]))
