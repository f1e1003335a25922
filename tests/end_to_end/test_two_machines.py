"""With no flag, between network namespaces that these tests make."""

import re
import subprocess
import sys

import pytest

from tests.support.namespaces import ip
from tests.support.openssh import needs_ssh, ssh
from tests.support.terminal import ENTER, play_by_keys

CAPTURE = """
import socket, sys
tap = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(3))
tap.bind(("eth0", 0))
print("listening", file=sys.stderr, flush=True)
while True:
    sys.stdout.buffer.write(tap.recv(1 << 17))
    sys.stdout.buffer.flush()
"""
FETCH = """
import sys, urllib.error, urllib.request
try:
    print(urllib.request.urlopen(sys.argv[1]).status)
except urllib.error.HTTPError as error:
    print(error.status, error.read().decode())
"""


@pytest.mark.parametrize("password", [None, "open sesame"])
def test_a_whole_game_shows_the_network_no_name_token_or_password(machine, lan, password):
    on_server, on_player = lan
    with (machine.folder / "capture").open("wb") as file:
        command = [*on_player, sys.executable, "-c", CAPTURE]
        tap = subprocess.Popen(command, stdout=file, stderr=subprocess.PIPE)
    try:
        tap.stderr.readline()
        env = machine.environment(NOX_PASSWORD=password)
        server = machine.server(host=None, prefix=on_server, env=env)
        client = [*on_player, "nox-client", f"192.168.77.1:{server.address.port}", "--name"]
        opening = "open target 20\nquit\n"
        machine.run(*client, "Annabel", input=opening, home="a", NOX_PASSWORD=password)
        ann = machine.terminal(*client, "Annabel", home="a", NOX_PASSWORD=password)
        bob = machine.terminal(*client, "Bobbie", home="b", NOX_PASSWORD=password)
        bob.wait_for("Play now: join")
        bob.type(ENTER)
        ann.wait_for("(?s)waiting room.*Bobbie")
        ann.type(ENTER)
        play_by_keys(ann, bob)
        server.wait_for("finished and")
    finally:
        tap.kill()
        tap.communicate()
    captured = (machine.folder / "capture").read_bytes()
    keys = "".join(path.read_text() for path in machine.folder.glob("[ab]/**/keys/*/*.json"))
    secrets = re.findall(r'"token": ?"(.+?)"', keys)
    assert (len(secrets), len(captured) > 10_000) == (2, True)
    for text in ("Annabel", "Bobbie", "sesame", "kitty", *secrets):
        assert text.encode() not in captured


@needs_ssh
@pytest.mark.parametrize(
    ("own", "theirs", "password", "admitted"),
    [
        ("11.0.0.1/24", "11.0.0.2/24", None, False),
        ("11.0.0.1/24", "11.0.0.2/24", "sesame", True),
        ("2a00:1:2:3::1/48", "2a00:1:2:4::2/48", None, False),
        ("2a00:1:2:3::1/48", "2a00:1:2:3::2/48", None, True),
        ("100.64.0.1/10", "100.101.102.103/10", None, True),
    ],
)
def test_every_way_in_judges_the_address(machine, lan, own, theirs, password, admitted):
    for side, address in zip(lan, (own, theirs), strict=True):
        ip(f"-n {side[-1]} address add {address} dev eth0 {'nodad' if ':' in address else ''}")
    (on_server, on_player), host = lan, own.partition("/")[0]
    env = machine.environment(NOX_PASSWORD=password)
    server = machine.server("--ssh", 0, "--web", 0, host=None, prefix=on_server, env=env)
    ssh_port, web_port = (
        server.wait_for(rf"{x} door is listening on .*:(\d+)")[1] for x in ("SSH", "web")
    )
    at = f"[{host}]" if ":" in host else host
    client = [*on_player, "nox-client", f"{at}:{server.address.port}", "--name", "Ann"]
    guest = [each.replace("127.0.0.1", host) for each in map(str, ssh(ssh_port, "Bob", "-T"))]
    answers = [
        machine.run(*client, NOX_PASSWORD=password),
        machine.run(*on_player, *guest, input=f"{password}\n" if password else ""),
        machine.run(*on_player, sys.executable, "-c", FETCH, f"http://{at}:{web_port}/"),
    ]
    for answer in answers:
        said = answer.stdout + answer.stderr
        assert re.search("Welcome to Nox|^200" if admitted else "--password", said), said
    if not admitted:
        server.wait_for(f"Turned away {theirs.partition('/')[0]}")
        assert (server.log.count("Turned away"), "arrived" in server.log) == (1, False)
