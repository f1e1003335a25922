import pytest

from tests.support.door import open_door
from tests.support.openssh import make_key, needs_ssh, ssh
from tests.support.peer import Peer
from tests.support.terminal import ENTER


def command(machine, *words):
    result = machine.run("nox-server", "--data", machine.folder / "data", *words)
    return result.returncode, (result.stderr if result.returncode else result.stdout).strip()


async def test_who_close_and_ban_last_through_a_kill(machine):
    server = machine.server()
    ann, bob = await Peer.connect(server.address), await Peer.connect(server.address)
    await ann.hello("Ann")
    await bob.hello("Bobby")
    code = (await ann.ask("create", "view", variant="harsh", seats=2, private=True))["table"]
    assert command(machine, "--who") == (
        0,
        f"Ann    127.0.0.1  waiting at table {code}\nBobby  127.0.0.1  in the lobby",
    )
    assert command(machine, "--close", f" {code.lower()} ") == (0, f"Table {code} is closed.")
    assert "operator has closed" in (await ann.expect("error"))["message"]
    await ann.expect("left")
    assert command(machine, "--ban", " BOBBY ") == (0, "Bobby is banned. Bobby was disconnected.")
    assert ((await bob.expect("error"))["code"], await bob.receive()) == ("banned", None)
    server.wait_for(r"Bobby left\.")
    assert server.log.count("listening on") == 1
    server.kill()

    for words in (["--who"], ["--close", code]):
        status, said = command(machine, *words)
        assert (status, said[:20]) == (1, "No server is running")
    for words in (["--ban", "Cy"], ["--ban", "Di"], ["--unban", "di"], ["--seat-code", "\u0410nn"]):
        assert command(machine, *words)[0] == 0
    server = machine.server()
    later = [await Peer.connect(server.address) for _ in range(4)]
    assert (await later[0].hello("Ann", token=ann.welcome["token"]))["table"] is None
    assert await later[1].refusal("hello", protocol=1, name="Cy") == "banned"
    assert await later[2].refusal("hello", protocol=1, name="Bobby") == "banned"
    await later[3].hello("Di")
    for peer in (ann, bob, *later):
        peer.close()


@pytest.mark.parametrize(
    ("verb", "flags", "sentence"),
    [("--ban", [], b"has banned you"), ("--release", ["--plain"], b"has freed your name")],
)
def test_the_client_stops_and_says_why(machine, verb, flags, sentence):
    server = machine.server("--tls", "--password", "sesame")
    client = machine.client(server.address, "Ann", *flags, NOX_PASSWORD="sesame")
    client.wait_for("Play now|Press Enter")
    assert command(machine, verb, "ann")[0] == 0
    assert client.wait_for_exit() == 1
    assert sentence in client.output.rpartition(b"\x1b[?1049l")[2]
    assert command(machine, "--who") == (0, "Nobody is connected.")


@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_a_newcomer_with_a_banned_name_is_asked_for_another(machine, flags):
    server = machine.server()
    assert command(machine, "--ban", "Ann")[0] == 0
    client = machine.client(server.address, "Ann", *flags)
    client.wait_for("banned the name Ann")
    client.type("Ada" + ENTER)
    assert client.wait_for("You are Ada|Welcome to Nox, Ada")


def test_the_full_screen_says_why_its_table_closed(machine):
    server = machine.server()
    client = machine.client(server.address, "Ann")
    client.wait_for("Play now")
    client.type(ENTER)
    code = client.wait_until(lambda: "table" in (s := command(machine, "--who")[1]) and s).split()
    assert command(machine, "--close", code[-1])[0] == 0
    client.wait_for("(?s)Play now.*operator has closed|operator has closed.*Play now")


@pytest.mark.parametrize("words", [["--who", "--ban", "Ann"], ["--ban", " "], ["--close", ""]])
def test_bad_usage(machine, words):
    assert command(machine, *words)[0] == 2


@needs_ssh
def test_a_ban_holds_a_guests_key(machine):
    _, port = open_door(machine)
    key = make_key(machine.folder / "key")
    ann = machine.terminal(*ssh(port, "Ann", key=key))
    ann.wait_for("Play now")
    assert command(machine, "--ban", "Ann")[0] == 0
    for guest in (ann, machine.terminal(*ssh(port, "Bea", key=key))):
        assert guest.wait_for_exit() == 1
        assert b"has banned you" in guest.output.rpartition(b"\x1b[?1049l")[2]
