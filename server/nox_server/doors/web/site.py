"""What the web door answers: the page, a knock with a name and the password, and the socket."""

import asyncio

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec.structs import replace

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.text import clean_name, clean_password
from nox_server.doors.guests import Guests
from nox_server.doors.web.assets import Assets
from nox_server.doors.web.browsers import Browser, is_own_host, is_own_page
from nox_server.doors.web.connections import Connections
from nox_server.doors.web.forms import Answers, Wishes
from nox_server.doors.web.link import LARGEST_MESSAGE, Closing, Link
from nox_server.doors.web.visits import Visits

_BODY_SECONDS = 10
_HEADERS = {
    # xterm.js writes style sheets of its own.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; connect-src 'self' {socket}; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
}


class Site:
    def __init__(self, guests: Guests, connections: Connections, bound_to: str | None) -> None:
        self._guests, self._connections, self._bound_to = guests, connections, bound_to
        self._assets = Assets()
        self._visits = Visits(guests)

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._guard], client_max_size=LARGEST_MESSAGE)
        application.router.add_get("/{table:[A-Za-z]{0,16}}", self._page)
        application.router.add_post("/-/knock", self._knock)
        application.router.add_get("/-/socket", self._socket)
        application.router.add_get(f"/-/{self._assets.edition}/{{name}}", self._asset)
        return application

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not is_own_host(request, self._bound_to):
            raise web.HTTPForbidden(text="Open Nox at the address that its server printed.")
        if request.path in ("/-/knock", "/-/socket") and not is_own_page(request):
            raise web.HTTPForbidden(text="Only Nox's own page can connect here.")
        response = await handler(request)
        if not response.prepared:
            own_socket = f"ws{'s' * request.secure}://{request.url.raw_authority}"
            response.headers.update({k: v.format(socket=own_socket) for k, v in _HEADERS.items()})
        return response

    async def _page(self, request: web.Request) -> web.Response:
        return self._assets.page.response(request, "no-cache")

    async def _asset(self, request: web.Request) -> web.Response:
        if (asset := self._assets.files.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        return asset.response(request, "max-age=31536000, immutable")

    async def _knock(self, request: web.Request) -> web.Response:
        """Says what the page has yet to ask its guest for, if anything."""
        async with asyncio.timeout(_BODY_SECONDS):
            form = Answers.read(await request.read())
        browser, need, problem = Browser.of(request), "name", ""
        try:
            if form.name is not None or browser.name:
                typed = browser.name if form.name is None else form.name
                browser, need = replace(browser, name=clean_name(typed.strip())), "password"
                password = clean_password(form.password) if form.password else ""
                if proof := await self._proof_for(request, browser, password):
                    browser, need = replace(browser, proof=proof), ""
                elif password:
                    problem = "That is not this server's password."
        except RefusedError as error:
            problem = str(error)
        response = web.json_response({"need": need, "problem": problem})
        if need != "name":
            browser.remember(response, secure=request.secure)
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        browser, wishes = Browser.of(request), Wishes.read(request.query)
        try:
            browser = replace(browser, name=clean_name(browser.name))
        except RefusedError:
            raise web.HTTPBadRequest from None
        if not await self._proof_for(request, browser, ""):
            raise web.HTTPForbidden(text="This server needs its password.")
        link = Link(request, self._connections.cutter(request))
        await link.response.prepare(request)
        try:
            with self._connections.reserved(request):
                visit = self._visits.admit(browser, request.remote or "", wishes)
                closing = visit if isinstance(visit, Closing) else await visit.serve(link)
            await link.close(closing)
        finally:
            link.cut()
        return link.response

    async def _proof_for(self, request: web.Request, browser: Browser, password: str) -> str | None:
        return await self._guests.knock(request.remote or "", browser.key, password, browser.proof)
