"""What the web door answers: the page, a knock with a name and any key, and the socket."""

import asyncio

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec.structs import replace

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.limits import KEY_DIGITS
from nox_protocol.wire.text import clean_name, clean_password
from nox_server.doors.guests import Guests
from nox_server.doors.web.addresses import Addresses, own_address
from nox_server.doors.web.assets import Assets
from nox_server.doors.web.browsers import Browser
from nox_server.doors.web.connections import Connections
from nox_server.doors.web.forms import Answers, Wishes
from nox_server.doors.web.link import LARGEST_MESSAGE, Closing, Link
from nox_server.doors.web.visits import Visits

_BODY_SECONDS = 10
_TABLE = "{table:[A-Za-z]{0,16}}"
_KEY = f"{{key:[0-9]{{1,{2 * KEY_DIGITS}}}}}"
"""A mistyped one gets the page too, which asks for the right one."""
_HEADERS = {
    # xterm.js writes style sheets of its own.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; connect-src 'self' {socket}; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
}


class Site:
    def __init__(self, guests: Guests, connections: Connections, addresses: Addresses) -> None:
        self._guests, self._connections, self._addresses = guests, connections, addresses
        self._assets = Assets()
        self._visits = Visits(guests)

    def application(self) -> web.Application:
        application = web.Application(middlewares=[self._guard], client_max_size=LARGEST_MESSAGE)
        router, public = application.router, self._addresses.public
        # Some proxies take the public path off, and some leave it on.
        for root in dict.fromkeys([public.path if public else "/", "/"]):
            if root != "/":
                router.add_get(root.rstrip("/"), _add_slash)
            router.add_get(root + _TABLE, self._page)
            router.add_get(root + _KEY, _add_slash)
            router.add_get(f"{root}{_KEY}/{_TABLE}", self._page)
            router.add_post(f"{root}-/knock", self._knock)
            router.add_get(f"{root}-/socket", self._socket)
            router.add_get(f"{root}-/{self._assets.edition}/{{name}}", self._asset)
        return application

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._guests.admits(peer := request.remote or "", own_address(request)):
            raise web.HTTPForbidden(text=self._guests.turn_away(peer))
        await self._addresses.check_host(request)
        response = await handler(request)
        if not response.prepared:
            # Older browsers do not count a page's socket as 'self'.
            pages = filter(None, (request.url, self._addresses.public))
            own_socket = " ".join(str(page.origin()).replace("http", "ws", 1) for page in pages)
            response.headers.update({k: v.format(socket=own_socket) for k, v in _HEADERS.items()})
        return response

    async def _page(self, request: web.Request) -> web.Response:
        page = self._assets.page_after_key if "key" in request.match_info else self._assets.page
        return page.response(request, "no-cache")

    async def _asset(self, request: web.Request) -> web.Response:
        if (asset := self._assets.files.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        return asset.response(request, "max-age=31536000, immutable")

    async def _knock(self, request: web.Request) -> web.Response:
        """Says what the page has yet to ask its guest for, if anything."""
        page = self._addresses.page_of(request)
        async with asyncio.timeout(_BODY_SECONDS):
            form = Answers.read(await request.read())
        browser, need, problem = Browser.of(request), "name", ""
        try:
            if form.name is not None or browser.name:
                typed = browser.name if form.name is None else form.name
                browser = replace(browser, name=clean_name(typed.strip()))
                need = "password" if self._addresses.is_encrypted(request) else "key"
                guess = clean_password(given) if (given := form.password or form.key) else ""
                if proof := await self._proof_for(request, browser, guess):
                    browser, need = replace(browser, proof=proof), ""
                elif form.password and need == "password":
                    problem = "That is not this server's password."
                elif guess:
                    problem = "That is not this server's key. It changes with the password."
        except RefusedError as error:
            problem = str(error)
        response = web.json_response({"need": need, "problem": problem})
        if need != "name":
            browser.remember(response, page)
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        self._addresses.page_of(request)
        browser, wishes = Browser.of(request), Wishes.read(request.query)
        try:
            browser = replace(browser, name=clean_name(browser.name))
        except RefusedError:
            raise web.HTTPBadRequest from None
        if not await self._proof_for(request, browser, ""):
            raise web.HTTPForbidden(text="This server needs its key.")
        link = Link(request, self._connections.cutter(request))
        await link.response.prepare(request)
        try:
            with self._connections.reserved(request):
                visit = self._visits.admit(browser, self._addresses.guest_of(request), wishes)
                closing = visit if isinstance(visit, Closing) else await visit.serve(link)
            await link.close(closing)
        finally:
            link.cut()
        return link.response

    async def _proof_for(self, request: web.Request, browser: Browser, guess: str) -> str | None:
        address = self._addresses.guest_of(request)
        encrypted = self._addresses.is_encrypted(request)
        return await self._guests.knock(
            address, browser.key, guess, browser.proof, encrypted=encrypted
        )


async def _add_slash(request: web.Request) -> web.Response:
    raise web.HTTPFound(f"./{request.rel_url.raw_name}/")
