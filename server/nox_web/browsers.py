"""Recognises a browser by its cookie."""

import re
import secrets
from hashlib import sha256
from urllib.parse import quote, unquote

from aiohttp import web
from msgspec import Struct
from yarl import URL

_COOKIE = "nox"
# A name of its own, because a page without TLS may not replace a secure cookie.
_SECURE_COOKIE = "__Host-nox"
# Browsers send a `__Host-` cookie to every path, and so to whatever else shares the host.
_SUB_PATH_COOKIE = "__Secure-nox"
_COOKIE_PARTS = re.compile(r"([0-9a-f]{64})\.([0-9a-f]{0,64})\.(.*)")
# Browsers keep no cookie for longer.
_COOKIE_SECONDS = 400 * 24 * 3600


class Browser(Struct, frozen=True):
    secret: str
    proof: str = ""
    """From the server, that this browser has given the password."""
    name: str = ""
    """For a server that does not know its key yet."""

    @staticmethod
    def of(request: web.Request) -> "Browser":
        found = map(request.cookies.get, (_SECURE_COOKIE, _SUB_PATH_COOKIE, _COOKIE))
        return Browser.read(next(filter(None, found), ""))

    @staticmethod
    def read(cookie: str) -> "Browser":
        if parts := _COOKIE_PARTS.fullmatch(cookie):
            return Browser(parts[1], parts[2], unquote(parts[3]))
        return Browser(secrets.token_hex(32))

    @property
    def key(self) -> str:
        return f"browser:{sha256(self.secret.encode()).hexdigest()}"

    def remember(self, response: web.Response, page: URL) -> None:
        name, secure = _COOKIE, page.scheme == "https"
        if secure:
            name = _SECURE_COOKIE if page.path == "/" else _SUB_PATH_COOKIE
        response.set_cookie(
            name,
            f"{self.secret}.{self.proof}.{quote(self.name, safe='')}",
            max_age=_COOKIE_SECONDS,
            path=page.path,
            httponly=True,
            samesite="Strict",
            secure=secure,
        )
