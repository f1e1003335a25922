"""The web door without a browser."""

import asyncio
import json
import os
import re
import signal
import socket
import ssl
import time
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

import aiohttp
import psutil
import pytest
from yarl import URL

from nox_server.doors.web.link import Closing
from tests.support.door import with_limits
from tests.support.openssh import needs_ssh, ssh
from tests.support.peer import PATIENCE, Peer
from tests.support.terminal import ENTER
from tests.support.waiting import until
from tests.support.web_guest import WebGuest

PAGE = Path(__file__).parents[2] / "server/nox_server/doors/web/page"
REPAINT = '{"repaint":true}'


class Door:
    def __init__(self, machine, session):
        self.machine, self.session = machine, session
        self._temporary = machine.folder / "tmp"
        self._temporary.mkdir()

    def open(self, *flags, env=None):
        env = (env or self.machine.environment()) | {"TMPDIR": str(self._temporary)}
        self.server = self.machine.server("--web", 0, *flags, env=env)
        self.link = self.server.wait_for(r"opens (https?://127\.0\.0\.1:\d+)/")[1]
        self.key = self.server.wait_for(r"opens \S+:\d+/(\d*)")[1]
        self.address = "127.0.0.1", URL(self.link).port
        return self.guest()

    def guest(self, like=None):
        guest = WebGuest(self.session, self.link)
        guest.cookie = like and like.cookie
        return guest

    def restart(self, *flags):
        self.server.process.terminate()
        assert self.server.wait() == 0
        self.open(*flags)

    def folders(self):
        return list(self._temporary.iterdir())

    async def settle(self, guests):
        """Until there is a process and a folder for this many, and no more."""
        await until(lambda: len(self.machine.clients_running()) == len(self.folders()) == guests)


@pytest.fixture
async def door(machine):
    connector, cookies = aiohttp.TCPConnector(ssl=False), aiohttp.DummyCookieJar()
    async with aiohttp.ClientSession(connector=connector, cookie_jar=cookies) as session:
        door = Door(machine, session)
        yield door
        door.server.kill()
    await until(lambda: not machine.processes())
    assert not re.search("Traceback|At the web door", door.server.log), door.server.log


async def refusal(opening):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        await opening
    return refused.value.status


async def test_the_wheel_carries_the_page_and_a_first_visit_is_small(door):
    door.open()
    async with door.session.get(f"{door.link}/BCDF") as response:
        page = await response.text()
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    folder, size = re.search(r'"\.(/-/\w+)/page\.js"', page)[1], len(page)
    own = {path.name: path.read_bytes() for path in PAGE.iterdir() if path.suffix != ".html"}
    for name in [*own, "xterm.js", "xterm.css", "mono.ttf"]:
        async with door.session.get(f"{door.link}{folder}/{name}") as response:
            assert (response.status, bool(await response.read())) == (200, True), name
            assert "immutable" in response.headers["Cache-Control"]
            size += response.content_length
    assert size < 600_000
    assert await door.guest().status("GET", f"{folder}/..%2Fsite.py") == 404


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


async def test_bad_requests_are_refused_without_a_process_or_a_line_in_the_log(door):
    ann = door.open()
    assert await refusal(ann.tab()) == 400
    assert await ann.knock() == ("name", "")
    assert "at most 20" in (await ann.knock(name="x" * 21))[1]
    for body in (b"", b"\xff", b'{"name":1}', b'{"name":"\\ud800"}', b'{"x":' + b"[" * 8000):
        assert await ann.status("POST", "/-/knock", body) == 400
    assert await ann.status("POST", "/-/knock", b" " * 9000) == 413
    await ann.knock(name="Ann")
    for wish in ({"mode": "solo"}, {"table": "--solo"}, {"columns": 0}, {"tab": "x" * 33}):
        assert await refusal(ann.tab(**wish)) == 400
    assert await ann.status("GET", "/-/socket") == 400
    with socket.create_connection(door.address, PATIENCE) as early_tls:
        early_tls.sendall(b"\x16\x03\x01\x02\x00\x01")
        assert b" 400 " in early_tls.recv(100)
    assert not door.folders()


async def test_the_cookie_is_the_player_and_a_ban_holds_it(door):
    ann = door.open()
    await ann.enter("Zoë")
    assert (ann.cookie["httponly"], ann.cookie["samesite"]) == (True, "Strict")
    assert (ann.cookie["secure"], int(ann.cookie["max-age"]) > 300 * 24 * 3600) == ("", True)
    stranger = door.guest()
    await stranger.knock(name="Zoë")
    await (await stranger.tab()).wait_for("belongs to someone else")
    await ann.knock(name="Whoever")
    tab = await ann.tab()
    await tab.wait_for("Welcome to Nox, Zoë")
    door.machine.run("nox-server", "--data", door.machine.folder / "data", "--ban", "Zoë")
    assert await tab.closing() == Closing.ENDED
    tab = await ann.tab()
    assert await tab.closing() == Closing.ENDED
    assert "banned" in tab.text


async def test_the_key_comes_before_any_process_and_shares_the_games_throttle(door):
    ann = door.open("--password", "sesame")
    assert await ann.knock(name="Ann") == ("key", "")
    began = time.monotonic()
    guesser = await Peer.connect(door.server.address)
    await guesser.ask("hello", "error", protocol=1, name="Bob", password="wrong")
    assert "not this server's key" in (await ann.knock(key="0" * 12))[1]
    assert time.monotonic() - began >= 1
    assert await refusal(ann.tab()) == 403
    assert not door.folders()
    await ann.enter("Ann", door.key)
    assert door.key not in ann.cookie.value
    (client,) = door.machine.clients_running()
    process = psutil.Process(int(client))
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
    await (await door.guest(like=ann).tab()).wait_for("Welcome to Nox, Ann")
    borrower = door.guest()
    borrower.cookie, value = ann.cookie.copy(), "0" * 64 + ann.cookie.value[64:]
    borrower.cookie.set(ann.cookie.key, value, value)
    assert await borrower.knock() == ("key", "")
    door.restart("--password", "barley")
    assert await door.guest(like=ann).knock() == ("key", "")
    assert (await door.guest(like=ann).knock(key=key))[0] == "key"
    assert await refusal(door.guest(like=ann).tab()) == 403


async def test_a_tab_resumes_its_client_and_another_takes_over_only_when_asked(door):
    ann = door.open()
    stale = await ann.enter("Ann", mode="touch")
    clients = door.machine.clients_running()
    first = await ann.tab(mode="touch", unasked="true")
    await first.wait_for("Play now")
    assert await stale.closing() < 4000
    assert door.machine.clients_running() == clients
    second = await ann.tab(tab="second")
    assert await first.closing() == Closing.OTHER_TAB
    await second.wait_for("Welcome to Nox, Ann")
    assert await (await ann.tab(mode="touch", unasked="true")).closing() == Closing.OTHER_TAB
    await second.socket.send_str("quit")
    assert await second.closing() == Closing.ENDED
    await door.settle(0)


async def test_a_burst_of_take_overs_starts_few_clients_and_leaves_one(door):
    ann = door.open("--web-sessions", 1)
    await ann.knock(name="Ann")
    began, started, tabs = time.monotonic(), set(), []
    for number in range(30):
        tabs.append(await ann.tab(tab=number))
        started.update(door.folders())
    assert len(started) <= 3 + 2 * (time.monotonic() - began)
    await tabs.pop().wait_for("Welcome to Nox, Ann")
    await door.settle(1)


async def test_a_full_door_says_so_until_a_lost_guests_place_is_free(door):
    limits = with_limits(door.machine, "doors.web.visit", _LINGER_SECONDS=0.1)
    ann, bob = door.open("--web-sessions", 1, env=limits), door.guest()
    tab = await ann.enter("Ann", mode="mouse")
    await bob.knock(name="Bob")
    assert await (await bob.tab()).closing() == Closing.FULL
    await tab.socket.close()
    await door.settle(0)
    await bob.enter("Bob")


async def test_connections_that_say_nothing_neither_pile_up_nor_drop_a_guest(door):
    limits = with_limits(door.machine, "doors.web.connections", _SPARE_CONNECTIONS=5)
    tab = await door.open("--tls", env=limits).enter("Ann")
    with ExitStack() as stack:
        silent = [stack.enter_context(socket.create_connection(door.address, 5)) for _ in range(20)]
        assert [each.recv(1) for each in silent[:15]] == [b""] * 15
        await tab.ask("ladder", "Expert bot")
        assert await door.guest().knock(name="Bob") == ("", "")


async def test_frames_and_their_rate_are_limited(door):
    ann = door.open()
    await ann.knock(name="Ann")
    tab = await ann.tab()
    await tab.socket.send_str("x" * 9000)
    assert await tab.closing() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    for send in ("send_bytes", "ping"):
        tab = await ann.tab()
        with suppress(ConnectionError):
            for _ in range(3000):
                await getattr(tab.socket, send)(b"")
        assert await tab.closing() == Closing.TOO_FAST
    await door.settle(0)


async def test_a_client_ignores_malformed_messages_huge_windows_and_unoffered_actions(door):
    tab = await door.open().enter("Ann", mode="mouse", columns=10**6, lines=10**6)
    (client,) = door.machine.clients_running()
    # The list of tables may be painted before the rest of the screen.
    if "[150;1H" not in tab.text:
        await tab.wait_for("[150;1H")
    screen = "".join(json.loads(line[1:]).get("screen", "") for line in tab.text.split("\n")[:-1])
    rows = re.findall(r"\x1b\[(\d+);1H", screen)
    assert max(map(int, rows)) == 150
    await tab.socket.send_json({"size": [80, 24]})
    await tab.socket.send_str('{"x":' + "[" * 8000)
    actions = ("app.suspend_process", "app.screenshot", "solo", "(", "")
    messages = [
        *({"size": size} for size in ([0, 0], [9999, 9999], [80], "big")),
        *({"action": action} for action in actions),
        *({"keys": keys} for keys in (1, "\ud800", "\x1a", "\x10", "\x1b[<0;99999999;0M", "\x1b[")),
        {"text": "\0", "enter": True},
    ]
    for line in ("", "{", "[]", "null", "\n\r", *map(json.dumps, messages)):
        await tab.socket.send_str(line)
    await tab.socket.send_str(REPAINT)
    await tab.ask('{"keys":"l"}', "Expert bot")
    assert door.machine.clients_running() == {client}
    assert psutil.Process(int(client)).status() != psutil.STATUS_STOPPED


async def test_a_guest_gets_no_solo_game_and_no_other_server(door):
    tab = await door.open().enter("Ann")
    for line in ("solo", "close", "export", "help"):
        await tab.socket.send_str(line)
    await tab.ask("ladder", "Expert bot")
    await tab.ask("new 2 easy", "Seat 3, Easy bot 2")
    assert "Searching this network" not in tab.text
    assert not psutil.Process(int(*door.machine.clients_running())).children()


async def test_a_killed_client_has_its_page_reconnect(door):
    tab = await door.open().enter("Ann")
    os.kill(int(*door.machine.clients_running()), signal.SIGKILL)
    assert await tab.closing() < 4000
    await door.settle(0)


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


@needs_ssh
async def test_one_door_is_killed_and_the_other_doors_guest_plays_on(door):
    ann = door.open("--ssh", 0)
    bob = door.machine.terminal(*ssh(int(door.server.wait_for(r"ssh -p (\d+)")[1]), "Bob", "-T"))
    tab = await ann.enter("Ann")
    bob.wait_for("Welcome to Nox")
    (process,) = door.machine.processes(r"doors\.web")
    os.kill(int(process), signal.SIGKILL)
    assert await tab.closing() < 4000
    door.server.wait_for("The web door is open again")
    await door.settle(1)
    bob.type(f"ladder{ENTER}")
    bob.wait_for("Expert bot")
    await (await ann.tab()).wait_for("Welcome to Nox, Ann")


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
async def test_the_servers_end_leaves_no_process_and_no_folder(door, ending):
    tab = await door.open().enter("Ann")
    await door.guest().enter("Bob")
    os.kill(int(min(door.machine.clients_running())), signal.SIGSTOP)
    with socket.create_connection(door.address):
        door.server.process.send_signal(ending)
        assert await tab.closing() < 4000
        assert door.server.wait() == (0 if ending == signal.SIGTERM else -ending)
        await until(lambda: not door.machine.processes())
    assert not door.folders()


async def test_the_start_up_text_gives_the_game_then_each_door(door):
    door.open("--ssh", 0, "--tls", "--password", "sesame")
    game = ["Nox is listening", "nox-client 127", "SHA-256 is", "password"]
    doors = ["SSH door is", "web door is", "SHA-256 is", "█", "https://"]
    door.server.wait_for("(?s)" + ".*".join([*game, *doors, r"Ctrl\+C"]))


@pytest.mark.parametrize("flags", [["--tls"], ["--public-url", "https://games.example.org/nox/"]])
def test_a_small_window_shows_the_whole_code_with_its_address_and_key(machine, flags):
    place = ["--host", "127.0.0.1", "--port", "0", "--web", "0", "--password", "sesame"]
    server = machine.terminal("nox-server", *place, *flags, size=(80, 24))
    server.wait_for(r"Ctrl\+C stops")
    assert re.search(r"(?s)█{29}.*opens https://\S+.*it is \d{4} \d{4} \d{4}", server.text)


async def test_the_invitation_has_the_doors_address(door):
    for flags in ((), ("--password", "sesame")):
        door.restart(*flags) if flags else door.open()
        ann = await Peer.connect(door.server.address)
        await ann.hello(f"Ann {len(flags)}", password="sesame")
        told = await ann.ask("invitation", "invitation")
        wanted = (f"{door.link}/{door.key}/", door.key) if flags else (f"{door.link}/", None)
        assert (told["web"], told.get("key")) == wanted


def test_a_server_without_the_door_imports_none_of_it(machine):
    server = machine.server(env=machine.environment(PYTHONPROFILEIMPORTTIME="1"))
    server.wait_for(r"Ctrl\+C stops")
    assert "nox_server.startup.serve" in server.log
    assert not re.findall(r"aiohttp|segno|doors\.web|textual", server.log)


def memory_of(pid):
    with Path(f"/proc/{pid}/mem").open("rb") as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            span, mode = line.split()[:2]
            start, end = (int(each, 16) for each in span.split("-"))
            if mode.startswith("rw"):
                memory.seek(start)
                yield memory.read(end - start)


@pytest.mark.skipif(not psutil.LINUX or os.geteuid(), reason="reading memory needs Linux and root")
async def test_a_guest_inherits_nothing_of_the_guests_before(door):
    name = f"Zq{os.urandom(6).hex()}"
    tabs = [await door.open().enter(name)]
    (first,) = door.machine.clients_running()
    tabs.append(await door.guest().enter("Bob"))
    (second,), (parent,) = door.machine.clients_running() - {first}, door.machine.fork_servers()
    flag = f"--name={name}".encode()
    holders = [pid for pid in (first, second, parent) if any(flag in m for m in memory_of(pid))]
    assert holders == [first]
