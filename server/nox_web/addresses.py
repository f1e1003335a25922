"""The addresses under which the door is reached, directly or through a proxy."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import ip_address

from aiohttp import web
from yarl import URL

from nox_server.doors.messages import Setup
from nox_server.login.outsiders import parse_address
from nox_server.net.interfaces import reachable_addresses

# What routers and mDNS put after a machine's name. Nobody outside can register a name under these.
_HOME_DOMAINS = (
    *(".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain"),
    *(".fritz.box", ".speedport.ip"),
)
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


class Addresses:
    def __init__(self, setup: Setup) -> None:
        self.public = URL(setup.public_url) if setup.public_url else None
        self._has_password = setup.has_password
        self._machine = socket.gethostname().lower()
        self._bound_to = (setup.host or self._machine).lower()

    def for_certificate(self, bound: str) -> list[str]:
        """The invitation's host comes first."""
        public = [self.public.raw_host or ""] if self.public else []
        own = [each.host for each in reachable_addresses(bound)]
        local = f"{self._machine.partition('.')[0]}.local"
        return list(dict.fromkeys([*public, *own, self._bound_to, local, "localhost"]))

    async def check_host(self, request: web.Request) -> None:
        """A stranger's domain can be made to lead here, and its pages would then count as ours."""
        if not self._has_password and any(each in request.headers for each in _PROXY_HEADERS):
            raise web.HTTPForbidden(
                text="Behind a proxy, nox-server needs --public-url and --password."
            )
        host = _host_of(request)
        if not (self._is_public(host) or self._is_own(host) or host == await _dns_name(request)):
            raise web.HTTPForbidden(
                text="Open Nox at the address that its server printed. "
                "To use this one, its host gives it to nox-server as --public-url."
            )

    def page_of(self, request: web.Request) -> URL:
        """Where the page that made this request is, as its browser sees it."""
        origin, host = request.headers.get("Origin", "").lower(), _host_of(request)
        if self.public is not None and origin == str(self.public.origin()):
            return self.public
        direct = self._is_own(host) or not self._is_public(host)
        if direct and origin == f"{request.scheme}://{request.host}".lower():
            with suppress(ValueError):
                return URL(f"{origin}/")
        raise web.HTTPForbidden(
            text="Only Nox's own page can connect here. "
            "Behind a proxy, its host gives this address to nox-server as --public-url."
        )

    def guest_of(self, request: web.Request) -> str:
        """The guest's address. Only a proxy on this machine is believed about that."""
        # With TLS that ends here, it is a tunnel, which passes on whatever the guest claims.
        if self.public is not None and not request.secure and _is_from_this_machine(request):
            with suppress(ValueError):
                # A proxy adds its entry after any that the guest has made up.
                entries = ",".join(request.headers.getall("X-Forwarded-For", []))
                return str(parse_address(entries.rpartition(",")[2].strip().partition("%")[0]))
        return request.remote or ""

    def is_encrypted(self, request: web.Request) -> bool:
        """All the way: a proxy on another machine sends on in the clear what it got by https."""
        https = self.page_of(request).scheme == "https"
        return https and (request.secure or _is_from_this_machine(request))

    def _is_public(self, host: str) -> bool:
        return self.public is not None and host == (self.public.raw_host or "").rstrip(".")

    def _is_own(self, host: str) -> bool:
        with suppress(ValueError):
            return bool(ip_address(host))
        one_word = bool(host) and "." not in host
        return one_word or host.endswith(_HOME_DOMAINS) or host in (self._machine, self._bound_to)


def own_address(request: web.Request) -> str:
    """The address that the request's connection was made to."""
    if (own := request.get_extra_info("sockname")) is None:
        raise ConnectionResetError
    return str(own[0])


def _is_from_this_machine(request: web.Request) -> bool:
    peer = request.remote or ""
    with suppress(ValueError):
        return parse_address(peer).is_loopback or peer == own_address(request)
    return False


def _host_of(request: web.Request) -> str:
    with suppress(ValueError):
        return (request.url.raw_host or "").lower().rstrip(".")
    return ""


async def _dns_name(request: web.Request) -> str | None:
    """What the network calls this machine, as at an office, on a campus or with Tailscale."""
    with suppress(OSError):
        look_up = asyncio.get_running_loop().getnameinfo
        name, _ = await look_up((own_address(request), 0), socket.NI_NAMEREQD)
        return name.lower().rstrip(".")
    return None
