"""Whom the door lets in, and as whom."""

import asyncio
import re
import socket
import ssl
import time
from hashlib import sha256

import aiohttp
import pytest

from nox_client.web.shell import STATIC
from nox_web.link import Closing
from tests.support.peer import PATIENCE, Peer
from tests.support.waiting import until


async def refusal(opening):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        await opening
    return refused.value.status


async def test_the_wheel_carries_the_page_and_nothing_else_is_served(door):
    door.open()
    async with door.session.get(f"{door.link}/BCDF") as response:
        page = await response.text()
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none'; ")
        assert "unsafe" not in response.headers["Content-Security-Policy"]
    folder = re.search(r'"\.(/-/\w+)/page\.js"', page)[1]
    for path in {*STATIC.iterdir()} - {*STATIC.glob("*.ts")}:
        async with door.session.get(f"{door.link}{folder}/{path.name}") as response:
            assert await response.read() == path.read_bytes()
            assert "immutable" in response.headers["Cache-Control"]
    assert await door.guest().status("GET", f"{folder}/..%2Fface.py") == 404


async def test_another_sites_page_gets_nothing(door):
    ann = door.open()
    await ann.knock(name="Ann")
    for host in ("localhost:1", "[::1]:1", "attic", "Attic.local.", "attic.fritz.box:7180"):
        assert await ann.status("GET", "/", Host=host) == 200, host
    for host in (
        "other.example",
        "127.0.0.1.example",
        "localhost.example",
        "notfritz.box",
        "127.0.0.1:x",
        "[",
    ):
        assert await ann.status("GET", "/", Host=host) in (400, 403), host
    for method, path in (("POST", "/-/knock"), ("GET", "/-/socket")):
        for origin in (None, "null", "http://other.example", "http://127.0.0.1:1"):
            assert await ann.status(method, path, Origin=origin) == 403, origin
        rebound = {"Host": "other.example", "Origin": "http://other.example"}
        assert await ann.status(method, path, **rebound) == 403


async def test_bad_requests_are_refused_without_a_line_in_the_log(door):
    ann = door.open()
    assert await refusal(ann.tab()) == 400
    assert await ann.knock() == ("name", "")
    assert "at most 20" in (await ann.knock(name="x" * 21))[1]
    for body in (b"", b"\xff", b'{"name":1}', b'{"name":"\\ud800"}', b'{"x":' + b"[" * 8000):
        assert await ann.status("POST", "/-/knock", body) == 400
    assert await ann.status("POST", "/-/knock", b" " * 9000) == 413
    await ann.knock(name="Ann")
    for arrival in ({"table": "--solo"}, {"tab": "x" * 33}, {"bookmark": {"turn": -1}}):
        tab = await ann.tab(**arrival)
        await tab.socket.send_json({"touch": True})
        await tab.wait_for("Play now")
        assert "--solo" not in str(tab.updates)
    assert await ann.status("GET", "/-/socket") == 400
    with socket.create_connection(door.address, PATIENCE) as early_tls:
        early_tls.sendall(b"\x16\x03\x01\x02\x00\x01")
        assert b" 400 " in early_tls.recv(100)


async def test_the_cookie_is_the_player_and_a_ban_holds_it(door):
    ann = door.open()
    await ann.enter("Zoë")
    assert (ann.cookie["httponly"], ann.cookie["samesite"]) == (True, "Strict")
    assert (ann.cookie["secure"], int(ann.cookie["max-age"]) > 300 * 24 * 3600) == ("", True)
    stranger = door.guest()
    await stranger.knock(name="Zoë")
    await (await stranger.tab()).wait_for("Zoë")
    await ann.knock(name="Whoever")
    tab = await ann.tab()
    await tab.wait_for("You are Zoë")
    door.machine.run("nox-server", "--data", door.machine.folder / "data", "--ban", "Zoë")
    assert await tab.closing() == Closing.ENDED
    tab = await ann.tab()
    assert await tab.closing() == Closing.ENDED
    assert "banned" in tab.farewell


async def test_the_key_comes_before_any_socket_and_shares_the_games_throttle(door):
    ann = door.open("--password", "sesame")
    assert await ann.knock(name="Ann") == ("key", "")
    began = time.monotonic()
    guesser = await Peer.connect(door.server.address)
    await guesser.ask("hello", "error", protocol=1, name="Bob", password="wrong")
    assert "not this server's key" in (await ann.knock(key="0" * 12))[1]
    assert time.monotonic() - began >= 1
    assert await refusal(ann.tab()) == 403
    await ann.enter("Ann", door.key)
    assert door.key not in ann.cookie.value
    process = door.process
    assert "sesame" not in str([process.cmdline(), process.environ()])


async def test_the_password_opens_the_page_only_over_https_and_the_key_only_the_page(door):
    ann = door.open("--password", "sesame")
    assert (await ann.knock(name="Ann", password="sesame"))[0] == "key"
    program = await Peer.connect(door.server.address)
    assert await program.refusal("hello", protocol=1, name="A", password=door.key) == "bad_password"
    door.restart("--password", "sesame", "--tls")
    assert await door.guest().knock(name="Ann") == ("password", "")
    for guess in ("sesame", f" {door.key[:4]} {door.key[4:8]}-{door.key[8:]} "):
        assert await door.guest().knock(name="Ann", password=guess) == ("", "")


async def test_a_proxy_that_was_not_named_is_no_way_round_the_password(door):
    ann = door.open()
    assert await ann.status("POST", "/-/knock", "{}", **{"X-Forwarded-For": "11.0.0.2"}) == 403


async def test_guesses_that_nobody_waits_for_hold_nobody_up(door):
    ann = door.open("--password", "sesame")
    await ann.knock(name="Ann")
    guesses = [asyncio.create_task(door.guest().knock(name="X", key="1")) for _ in range(60)]
    await until(lambda: door.server.log.count("wrong password") >= 2)
    for guess in guesses:
        guess.cancel()
    async with asyncio.timeout(PATIENCE):
        assert await ann.knock(key=door.key) == ("", "")
    assert door.server.log.count("wrong password") < 10


async def test_the_proof_is_one_browsers_and_outlives_a_restart_but_not_a_new_password(door):
    ann = door.open("--password", "sesame")
    await ann.enter("Ann", key := door.key)
    door.restart("--password", "sesame")
    assert door.key == key
    await (await door.guest(like=ann).tab()).wait_for("You are Ann")
    borrower = door.guest()
    borrower.cookie, value = ann.cookie.copy(), "0" * 64 + ann.cookie.value[64:]
    borrower.cookie.set(ann.cookie.key, value, value)
    assert await borrower.knock() == ("key", "")
    door.restart("--password", "barley")
    assert await door.guest(like=ann).knock() == ("key", "")
    assert (await door.guest(like=ann).knock(key=key))[0] == "key"
    assert await refusal(door.guest(like=ann).tab()) == 403


async def test_tls_covers_the_door_and_its_browsers_are_still_known(door):
    ann = door.open()
    await ann.enter("Ann")
    plain_cookie = ann.cookie
    door.restart("--tls")
    printed = door.server.wait_for(r"door's certificate's SHA-256 is (\w+)")[1]
    certificate = ssl.PEM_cert_to_DER_cert(ssl.get_server_certificate(door.address))
    assert sha256(certificate).hexdigest() == printed
    # A client that checks names and purpose, as Apple's do, takes it once it is trusted.
    strict = ssl.create_default_context(cafile=door.machine.folder / "data" / "web.pem")
    async with door.session.get(door.link, ssl=strict) as response:
        assert response.status == 200
    ann = door.guest(like=ann)
    await ann.enter("Ann")
    assert (ann.cookie["secure"], ann.cookie.key != plain_cookie.key) == (True, True)
    with pytest.raises(aiohttp.ClientError):
        await door.session.get(door.link.replace("https", "http"))
