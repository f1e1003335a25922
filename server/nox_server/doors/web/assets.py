"""The page and all that it loads, compressed once and named so that browsers keep it."""

import gzip
import re
from functools import cached_property
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from string import Template

from aiohttp import web

from nox_server.settings import StartError

_OWN = Path(__file__).with_name("page")
_TYPES = {"js": "text/javascript", "css": "text/css", "ttf": "font/ttf", "html": "text/html"}
_XTERM_PARTS = ("Terminal", "CanvasAddon", "Unicode11Addon")


class Asset:
    def __init__(self, name: str, body: bytes) -> None:
        self._body = body
        self._type = _TYPES[name.rpartition(".")[2]]

    @cached_property
    def _compressed(self) -> bytes:
        return gzip.compress(self._body, 6)

    def response(self, request: web.Request, caching: str) -> web.Response:
        headers, body = {"Cache-Control": caching, "Vary": "Accept-Encoding"}, self._body
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"], body = "gzip", self._compressed
        return web.Response(body=body, headers=headers, content_type=self._type, charset="utf-8")


class Assets:
    def __init__(self) -> None:
        # Found without an import, which would bring in Textual and a web server of its own.
        theirs = Path(str(distribution("textual-serve").locate_file("textual_serve/static")))
        own = sorted(path for path in _OWN.iterdir() if path.suffix[1:] in _TYPES)
        bodies = {path.name: path.read_bytes() for path in own}
        bodies["xterm.js"] = _only_xterm((theirs / "js/textual.js").read_text("utf-8")).encode()
        bodies["xterm.css"] = (theirs / "css/xterm.css").read_bytes()
        bodies["mono.ttf"] = (theirs / "fonts/RobotoMono-VariableFont_wght.ttf").read_bytes()
        self.edition = sha256(b"".join(bodies.values())).hexdigest()[:12]
        page = Template(bodies.pop("index.html").decode())
        # Addresses are relative, because a proxy may put the door under any path.
        self.page, self.page_after_key = (
            Asset("index.html", page.substitute(assets=f"{up}-/{self.edition}").encode())
            for up in ("./", "../")
        )
        self.files = {name: Asset(name, body) for name, body in bodies.items()}


def _only_xterm(bundle: str) -> str:
    """textual-serve's script keeps xterm.js to itself. This has it hand that over instead."""
    before, start, after = bundle.rpartition("window.onload=")
    ours = before[before.rfind("class ") :]
    found = {part: re.search(rf"new (\w+\.{part})\b", ours) for part in _XTERM_PARTS}
    if not start or not all(found.values()):
        raise StartError("The web door cannot use this version of textual-serve; reinstall Nox.")
    parts = ",".join(f"{part}:{match[1]}" for part, match in found.items() if match)
    # What was to run when the page had loaded is left as a function that nobody calls.
    return f"{before}window.xterm={{{parts}}};{after}"
