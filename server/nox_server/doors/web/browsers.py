"""Recognises a browser, and keeps other sites' pages out."""

import re
import secrets
import socket
from contextlib import suppress
from hashlib import sha256
from ipaddress import ip_address
from urllib.parse import quote, unquote

from aiohttp import web
from msgspec import Struct

_COOKIE = "nox"
# A name of its own, because a page without TLS may not replace a secure cookie.
_SECURE_COOKIE = "__Host-nox"
_COOKIE_PARTS = re.compile(r"([0-9a-f]{64})\.([0-9a-f]{0,64})\.(.*)")
# Browsers keep no cookie for longer.
_COOKIE_SECONDS = 400 * 24 * 3600
# What routers and mDNS put after a machine's name. Nobody outside can register one of these.
_HOME_DOMAINS = ("", "local", "lan", "home", "home.arpa", "internal", "localdomain")


class Browser(Struct, frozen=True):
    secret: str
    proof: str = ""
    """From the server, that this browser has given the password."""
    name: str = ""
    """For a server that does not know its key yet."""

    @staticmethod
    def of(request: web.Request) -> "Browser":
        cookies = request.cookies
        return Browser.read(cookies.get(_SECURE_COOKIE) or cookies.get(_COOKIE, ""))

    @staticmethod
    def read(cookie: str) -> "Browser":
        if parts := _COOKIE_PARTS.fullmatch(cookie):
            return Browser(parts[1], parts[2], unquote(parts[3]))
        return Browser(secrets.token_hex(32))

    @property
    def key(self) -> str:
        return f"browser:{sha256(self.secret.encode()).hexdigest()}"

    def remember(self, response: web.Response, *, secure: bool) -> None:
        name = _SECURE_COOKIE if secure else _COOKIE
        value = f"{self.secret}.{self.proof}.{quote(self.name, safe='')}"
        response.set_cookie(
            name, value, max_age=_COOKIE_SECONDS, httponly=True, samesite="Strict", secure=secure
        )


def is_own_host(request: web.Request, bound_to: str | None) -> bool:
    """A stranger's domain can be made to lead here, and its pages would then count as ours."""
    own = socket.gethostname().lower()
    names = {f"{own.partition('.')[0]}.{domain}".rstrip(".") for domain in _HOME_DOMAINS}
    names |= {own, "localhost", (bound_to or own).lower()}
    with suppress(ValueError):
        host = (request.url.host or "").lower().rstrip(".")
        return host in names or bool(ip_address(host))
    return False


def is_own_page(request: web.Request) -> bool:
    return request.headers.get("Origin", "").lower() == f"{request.scheme}://{request.host}".lower()
