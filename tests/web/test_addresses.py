import socket

import pytest
from aiohttp import web
from aiohttp.test_utils import make_mocked_request

from nox_protocol.wire.address import Address
from nox_server.doors.messages import Setup
from nox_web.addresses import Addresses


class Connection:
    def __init__(self, peer):
        self.get_extra_info = {"peername": (peer, 1), "sockname": ("10.0.0.1", 7180)}.get


def door(public_url=None):
    return Addresses(Setup("web", [], [], Address("::1"), 1, None, False, True, public_url))


def request(peer="127.0.0.1", scheme="http", **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return make_mocked_request("GET", "/", headers, transport=Connection(peer)).clone(scheme=scheme)


@pytest.mark.parametrize(
    ("public_url", "peer", "scheme", "believed"),
    [
        ("https://nox.example/", "127.0.0.1", "http", True),
        ("https://nox.example/", "10.0.0.1", "http", True),
        ("https://nox.example/", "10.0.0.2", "http", False),
        ("https://nox.example/", "127.0.0.1", "https", False),
        (None, "127.0.0.1", "http", False),
    ],
)
def test_only_the_proxy_is_believed(public_url, peer, scheme, believed):
    forwarded = request(peer, scheme, X_Forwarded_For="1.1.1.1, ::ffff:11.0.0.2")
    assert door(public_url).guest_of(forwarded) == ("11.0.0.2" if believed else peer)


@pytest.mark.parametrize(
    ("page", "peer", "scheme", "encrypted"),
    [
        ("https://nox.example", "127.0.0.1", "http", True),
        ("https://nox.example", "10.0.0.2", "https", True),
        ("https://nox.example", "10.0.0.2", "http", False),
        ("http://nox.example", "127.0.0.1", "https", False),
    ],
)
def test_a_password_needs_https_on_every_network_that_it_crosses(page, peer, scheme, encrypted):
    knock = request(peer, scheme, Host="nox.example", Origin=page)
    assert door(f"{page}/").is_encrypted(knock) == encrypted


def test_the_public_name_has_only_the_public_origin():
    public = door("https://nox.example/")
    assert (
        public.page_of(request(Host="nox.example", Origin="https://nox.example")) == public.public
    )
    with pytest.raises(web.HTTPForbidden):
        public.page_of(request(Host="nox.example", Origin="http://nox.example"))


async def test_the_name_that_the_network_gives_this_machine_is_its_own(monkeypatch):
    names = {"10.0.0.1": ("Attic.campus.example", "0")}
    monkeypatch.setattr(socket, "getnameinfo", lambda address, _: names[address[0]])
    await door().check_host(request(Host="attic.campus.example:7180"))
    with pytest.raises(web.HTTPForbidden):
        await door().check_host(request(Host="attic.stranger.example:7180"))
