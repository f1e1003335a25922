"""The page's script and styles, compressed once and named so that browsers keep them."""

import gzip
from hashlib import sha256

from aiohttp import web

from nox_client.web.shell import STATIC

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Assets:
    def __init__(self) -> None:
        self._files = {
            path.name: (_TYPES[path.suffix], body := path.read_bytes(), gzip.compress(body))
            for path in sorted(STATIC.iterdir())
            if path.suffix in _TYPES
        }
        self.edition = sha256(b"".join(each[1] for each in self._files.values())).hexdigest()[:12]

    async def serve(self, request: web.Request) -> web.Response:
        if (name := request.match_info["name"]) not in self._files:
            raise web.HTTPNotFound
        kind, body, compressed = self._files[name]
        headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"], body = "gzip", compressed
        return web.Response(body=body, headers=headers, content_type=kind, charset="utf-8")
