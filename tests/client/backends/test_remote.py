import asyncio
import re
import ssl
import stat
from contextlib import aclosing

import pytest

from nox_client.backends.backend import Login, Notice
from nox_client.backends.remote import RemoteServer
from nox_client.errors import ClientError, PasswordNeededError
from nox_client.language import ENGLISH
from nox_client.profile.profile import Profile
from nox_server.login.server_secret import ServerSecret
from nox_server.moderation.orders import Order
from nox_server.startup.operator_commands import carry_out
from tests.support.peer import Peer
from tests.support.relay import Relay


async def visit(address, profile, **login):
    async with aclosing(RemoteServer(Login(address, "Ann", **login), profile).reports()) as each:
        await anext(each)
    return profile.key(profile.servers()[0].id, "Ann")


@pytest.mark.parametrize(
    ("password", "cause"),
    [("a\udcffb", "encoding"), ("a" * 2000, "1 to 500")],
    ids=["bytes", "long"],
)
async def test_a_password_that_cannot_be_sent_is_asked_for_again(host, profile, password, cause):
    with pytest.raises(PasswordNeededError, match=cause):
        await anext(RemoteServer(Login(host.address, "Ann", password), profile).reports())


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
    impostor = ServerSecret(b"another secret")
    impostor.server_id = profile.servers()[0].id
    monkeypatch.setattr(ServerSecret, "load", lambda *_: impostor)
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


@pytest.mark.parametrize("tls", [True, False])
async def test_a_pinned_server_may_not_change_until_it_is_forgotten(host, profile, tls):
    await host.start(tls=True)
    token = (await visit(host.address, profile)).token
    await host.start(tls=tls)
    await visit(host.address, profile)
    (host.data / "tls.pem").unlink()
    await host.start(tls=tls)
    async with Relay(host.address) as moved:
        for address in (host.address, moved.address):
            with pytest.raises(ClientError, match="different certificate"):
                await visit(address, profile)
    profile.forget(host.address)
    assert (await visit(host.address, profile)).token == token


async def test_a_first_welcome_that_never_arrived_does_not_cost_the_name(host, profile):
    token = (await visit(host.address, profile)).token
    next(profile.folder.glob("keys/*/*.json")).unlink()
    assert (await visit(host.address, profile)).token == token


async def test_nor_does_one_that_answers_a_key_which_the_server_has_forgotten(host, profile):
    old = await visit(host.address, profile)
    await asyncio.to_thread(carry_out, host.data, Order("release", "Ann"))
    token = (await visit(host.address, profile)).token
    profile.save_key(profile.servers()[0].id, old)
    assert (await visit(host.address, profile)).token == token != old.token


async def test_the_profile_is_private(host, profile):
    await visit(host.address, profile)
    paths = [profile.folder, *profile.folder.rglob("*")]
    assert len(paths) > 5
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in paths)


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
    async with aclosing(connection.reports()) as happenings, asyncio.timeout(30):
        _welcome, warning = await anext(happenings), await anext(happenings)
    assert isinstance(warning, Notice)
    code = re.search(r"\b\w{4}-\w{4}\b", ENGLISH.plain(warning.text).rpartition(",")[2])[0]
    assert (await host.player("Ann", code=code)).welcome["name"] == "Ann"
