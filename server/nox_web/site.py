"""What the web door answers: the page, a knock with a name and any key, and the socket."""

import asyncio
import re
from contextlib import suppress
from urllib.parse import parse_qsl

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec.structs import replace

from nox_client.errors import text_of
from nox_client.language import Words, _
from nox_client.locales import code_for, load
from nox_client.web.messages import Arrival
from nox_client.web.shell import shell
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.limits import KEY_DIGITS
from nox_protocol.wire.text import clean_name, clean_password
from nox_server.doors.guests import Guests
from nox_web.addresses import Addresses, own_address
from nox_web.assets import Assets
from nox_web.browsers import Browser
from nox_web.connections import Connections
from nox_web.link import LARGEST_MESSAGE, Closing, Link, TooFastError
from nox_web.visit import Guest
from nox_web.visits import Visits

_BODY_SECONDS = 10
# A mistyped key gets the page too, which asks for the right one. So does a link that has taken in
# the punctuation of the message that it came in.
_PAGE = rf"{{page:(?:[0-9]{{1,{2 * KEY_DIGITS}}}/?)?[A-Za-z]{{0,16}}[/.,;!)]{{0,3}}}}"
_WISH = re.compile(r"([A-Za-z][\w-]*)(?: *; *[qQ]=([01](?:\.\d*)?))?", re.ASCII)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self' {socket}; form-action 'self'; frame-ancestors 'none'; "
    "base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
}


class Knock(msgspec.Struct, frozen=True):
    name: str | None = None
    key: str = ""
    password: str = ""
    language: str = ""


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
            router.add_get(root + _PAGE, self._page)
            router.add_post(root + _PAGE, self._page)
            router.add_post(f"{root}-/knock", self._knock)
            router.add_get(f"{root}-/socket", self._socket)
            router.add_get(f"{root}-/{self._assets.edition}/{{name}}", self._assets.serve)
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
        path, typed = request.match_info["page"], ""
        if request.method == "POST":
            # The name was sent before the script had come.
            self._addresses.page_of(request)
            typed = dict(parse_qsl((await _body(request)).decode("latin-1"))).get("name", "")
        # Addresses are relative, because a proxy may put the door under any path.
        assets = f"./{'../' * path.count('/')}-/{self._assets.edition}"
        asks_name = not (Browser.of(request).name or "watch" in path.lower())
        language = load(code_for(*_wishes(request)) or "en")
        page = shell(language, assets, asks_name=asks_name, typed=typed)
        response = web.Response(text=page, content_type="text/html")
        response.headers["Cache-Control"] = "no-store"
        return response

    async def _knock(self, request: web.Request) -> web.Response:
        """Says what the page has yet to ask its guest for, if anything."""
        page, watches = self._addresses.page_of(request), "watch" in request.query
        try:
            form = msgspec.json.decode(await _body(request), type=Knock)
        except (msgspec.MsgspecError, UnicodeError, RecursionError):
            raise web.HTTPBadRequest from None
        browser, need = Browser.of(request), "name"
        problem: Words = ""
        try:
            if form.name is not None:
                browser = replace(browser, name=clean_name(form.name.strip()))
            if browser.name or watches:
                need = "password" if self._addresses.is_encrypted(request) else "key"
                guess = clean_password(given) if (given := form.password or form.key) else ""
                if proof := await self._proof_for(request, browser, guess):
                    browser, need = replace(browser, proof=proof), ""
                elif form.password and need == "password":
                    problem = _("That is not this server's password.")
                elif guess:
                    problem = _("That is not this server's key. It changes with the password.")
        except RefusedError as error:
            problem = text_of(error)
        said = load(code_for(form.language) or "en").plain(problem)
        told = {"need": need, "problem": said, "edition": self._assets.edition}
        response = web.json_response(told)
        if need != "name":
            browser.remember(response, page)
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        self._addresses.page_of(request)
        browser, watches = Browser.of(request), "watch" in request.query
        if not (browser.name or watches):
            raise web.HTTPBadRequest
        if not await self._proof_for(request, browser, ""):
            raise web.HTTPForbidden(text="This server needs its key.")
        guest = Guest(browser, self._addresses.guest_of(request), watches)
        link = Link(request, self._connections.cutter(request))
        await link.response.prepare(request)
        try:
            with suppress(TimeoutError, TooFastError, StopAsyncIteration):
                async with asyncio.timeout(_BODY_SECONDS):
                    arrival = await anext(link.messages(Arrival))
                with self._connections.reserved(request):
                    visit = self._visits.admit(guest, arrival)
                    closing = (
                        visit if isinstance(visit, Closing) else await visit.serve(link, arrival)
                    )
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


def _wishes(request: web.Request) -> list[str]:
    """The language in the address, and then the browser's, best first."""
    wishes = _WISH.findall(request.headers.get("Accept-Language", ""))
    wishes.sort(key=lambda wish: -float(wish[1] or 1))
    return [request.query.get("language", ""), *(tag for tag, q in wishes if float(q or 1))]


async def _body(request: web.Request) -> bytes:
    async with asyncio.timeout(_BODY_SECONDS):
        return await request.read()


async def _add_slash(request: web.Request) -> web.Response:
    raise web.HTTPFound(f"./{request.rel_url.raw_name}/")
