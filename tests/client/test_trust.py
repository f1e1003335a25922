import asyncio
import ssl
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

import pytest
from msgspec.structs import replace

from nox_client.backends.backend import Notice
from nox_client.backends.remote import RemoteServer
from nox_client.errors import ClientError
from nox_client.net.vetting import vetted
from nox_client.profile.profile import Key, Profile
from nox_client.session.options import Login
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Chat
from nox_server.keyring import Keyring
from tests.support.peer import Peer
from tests.support.positions import new_game
from tests.support.relay import Relay
from tests.support.screens import client
from tests.support.views import view_of


async def visit(address, profile, **login):
    async with aclosing(RemoteServer(Login(address, "Ann", **login), profile).happenings()) as each:
        return await anext(each)


async def test_a_server_at_a_new_address_is_still_the_same_server(host, profile):
    first = await visit(host.address, profile)
    async with Relay(host.address) as moved:
        assert (await visit(moved.address, profile)).token == first.token


async def test_another_server_at_the_old_address_is_not_offered_the_token(host, profile, tmp_path):
    async with Relay(host.address) as relay:
        token = (await visit(relay.address, profile)).token
        await host.start(data=tmp_path / "other")
        assert (await visit(relay.address, profile)).token != token
        assert token.encode() not in relay.from_clients


async def test_nor_is_one_that_copies_the_servers_id(host, profile, tmp_path, monkeypatch):
    token = (await visit(host.address, profile)).token
    impostor = Keyring(b"another secret")
    impostor.server_id = profile.servers()[0].id
    monkeypatch.setattr(Keyring, "load", lambda *_: impostor)
    await host.start(data=tmp_path / "other")
    async with Relay(host.address) as relay:
        with pytest.raises(ClientError, match="cannot prove it"):
            await visit(relay.address, profile)
        assert token.encode() not in relay.from_clients


async def test_tls_needs_no_flag_and_hides_the_password(host, profile):
    await host.start(tls=True, password="sesame")
    async with Relay(host.address) as relay:
        await visit(relay.address, profile, password="sesame")
        assert b"sesame" not in relay.from_clients
    assert profile.servers()[0].fingerprint in host.banner
    assert await (await host.connect()).refusal("hello", protocol=1, name="Bob") == "tls_required"
    context = ssl.create_default_context(cafile=host.data / "tls.pem")
    context.check_hostname = False
    host.peers.append(await Peer.connect(host.address, ssl=context))
    assert await host.peers[-1].hello("Bob", password="sesame")


@pytest.mark.parametrize(
    ("tls", "cause"), [(True, "different certificate"), (False, "stopped using TLS")]
)
async def test_a_pinned_server_may_not_change_until_it_is_forgotten(host, profile, tls, cause):
    await host.start(tls=True)
    token = (await visit(host.address, profile)).token
    await host.start(tls=True)
    await visit(host.address, profile)
    (host.data / "tls.pem").unlink()
    await host.start(tls=tls)
    async with Relay(host.address) as moved:
        for address in (host.address, moved.address):
            with pytest.raises(ClientError, match=cause):
                await visit(address, profile)
    profile.forget(host.address)
    assert (await visit(host.address, profile)).token == token


async def test_the_client_asks_for_the_password(host, profile):
    await host.start(password="ok")
    async with client(host.address, profile, "Ann") as ann:
        await ann.sees("needs its password")
        await ann.press("n", "o", "enter")
        await ann.sees("not this server's password")
        await ann.press("o", "k", "enter")
        await ann.sees("Play now")


async def test_a_seat_code_is_typed_on_another_machine(host, profile):
    (ann,) = await host.table("Ann", bots=["easy"])
    async with client(host.address, profile, "Ann") as spare:
        await spare.sees("belongs to someone else")
        await spare.press(*ann.welcome["code"].lower(), "enter")
        await spare.sees("Your hand")
        await spare.press("?")
        await spare.sees("Your secret seat code is")
        assert ann.welcome["code"] not in spare.text


async def test_a_first_welcome_that_never_arrived_does_not_cost_the_name(host, profile):
    token = (await visit(host.address, profile)).token
    next(profile.folder.glob("keys/*/*.json")).unlink()
    assert (await visit(host.address, profile)).token == token


async def test_the_profile_is_private(host, profile):
    await visit(host.address, profile)
    paths = [profile.folder, *profile.folder.rglob("*")]
    assert len(paths) > 5
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in paths)


def test_a_key_is_always_whole_while_several_clients_write_it(profile):
    def rewrite(token):
        for _ in range(20):
            profile.save_key("server", Key("Ann", token))
            assert profile.key("server", "ANN").token in tokens

    tokens = [letter * 1000 for letter in "abcd"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(rewrite, tokens))


@pytest.mark.parametrize(("text", "cause"), [("{", "cannot be read"), ('{"version": 9}', "newer")])
async def test_a_key_that_cannot_be_read_is_named_and_kept(host, profile, text, cause):
    await visit(host.address, profile)
    (path,) = profile.folder.glob("keys/*/*.json")
    path.write_text(text)
    with pytest.raises(ClientError, match=f"{path} .*{cause}"):
        await visit(host.address, profile)
    assert path.read_text() == text


async def test_a_profile_that_cannot_be_written_warns_and_plays_on(host, tmp_path):
    (tmp_path / "file").touch()
    connection = RemoteServer(Login(host.address, "Ann"), Profile(tmp_path / "file" / "client"))
    async with aclosing(connection.happenings()) as happenings, asyncio.timeout(30):
        welcome, warning = await anext(happenings), await anext(happenings)
    assert isinstance(warning, Notice)
    assert welcome.code in warning.text


@pytest.mark.parametrize(
    "change", [{"you": 4}, {"active": 2}, {"active": None}, {"winners": (0,)}, {"rounds": ((1,),)}]
)
def test_a_view_that_contradicts_itself_is_refused(change):
    with pytest.raises(RefusedError):
        vetted(replace(view_of(new_game(2)), **change))


def test_text_from_a_server_cannot_reach_the_terminal():
    assert vetted(Chat("\x1b]2;x\x07", "a\nb" + "c" * 9999)) == Chat("]2;x", "a b" + "c" * 497)
    view = vetted(view_of(new_game(2), names=["\x1b[2J\u202e", "x" * 999]))
    assert [seat.name for seat in view.seats] == ["[2J", "x" * 20]
