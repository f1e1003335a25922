import re
import subprocess

import asyncssh
import pytest

from tests.support.door import open_door, with_limits
from tests.support.openssh import make_key, needs_ssh, ssh
from tests.support.terminal import ENTER, at_rest, play_by_keys, start_against_a_bot

pytestmark = needs_ssh


def cards_shown(terminal):
    return [line[:23] for line in terminal.text.splitlines()]


def test_a_guest_with_a_key_and_one_without_play_a_whole_game(machine):
    _, port = open_door(machine)
    ann = machine.terminal(*ssh(port, "Ann", key=make_key(machine.folder / "key")))
    bob = machine.terminal(*ssh(port, "Bob"), size=(100, 30))
    ann.wait_for("Play now")
    ann.type(ENTER)
    bob.wait_for("Play now: join Ann")
    bob.type(ENTER)
    ann.wait_for("(?s)2 of 6.*Bob")
    ann.type(ENTER)
    bob.resize(140, 45)
    bob.wait_for("First to 150")
    hers, his = play_by_keys(ann, bob)
    assert hers == his
    assert hers.keys() == {"Ann", "Bob"}
    ann.type("\x1a\x10\x03")
    assert ann.wait_for_exit() == 0


def test_a_key_gets_its_seat_back_across_a_restart_and_a_name_does_not(machine):
    server, port = open_door(machine)
    fingerprint = server.wait_for(r"SHA256:\S+")[0]
    key = make_key(machine.folder / "key")
    ann = start_against_a_bot(machine.terminal(*ssh(port, "Ann", key=key)))
    before = cards_shown(at_rest(ann))
    server.kill()
    ann.wait_until(lambda: not machine.processes())
    assert ann.wait_for_exit() == 1
    drawn, _, afterwards = ann.output.rpartition(b"\x1b[?1049l")
    assert b"Pick a card" in drawn
    assert b"Your seat is kept" in afterwards

    server, port = open_door(machine)
    scanned = subprocess.check_output(["ssh-keyscan", "-p", str(port), "127.0.0.1"], text=True)
    assert fingerprint in machine.run("ssh-keygen", "-lf", "-", input=scanned).stdout
    for other in (None, make_key(machine.folder / "other")):
        machine.terminal(*ssh(port, "Ann", key=other)).wait_for("belongs to someone else")
    again = machine.terminal(*ssh(port, "Bob", key=key))
    again.wait_for("Who is playing")
    assert "Your hand" not in again.text
    again.type("Ann" + ENTER)
    again.wait_until(lambda: cards_shown(again) == before)


def test_offering_a_public_key_without_holding_it_opens_nothing(machine):
    _, port = open_door(machine)
    key = make_key(machine.folder / "key")
    machine.terminal(*ssh(port, "Ann", key=key)).wait_for("You are Ann")
    key.unlink()
    thief = machine.terminal(*ssh(port, "Ann", key=f"{key}.pub"))
    assert thief.wait_for("belongs to someone else")


def test_a_laptop_and_a_key_are_one_person_who_plays_on_one_at_a_time(machine):
    server, port = open_door(machine)
    laptop = machine.terminal("nox-client", server.address, "--name", "Ann")
    laptop.wait_for("You are Ann")
    laptop.type("k")
    code = laptop.wait_for(r"code is (\w{4}-\w{4})")[1]
    laptop.type(ENTER)
    laptop.wait_until(lambda: code not in laptop.text)
    hand = cards_shown(at_rest(start_against_a_bot(laptop)))

    key = make_key(machine.folder / "key")
    guest = machine.terminal(*ssh(port, "Ann", key=key))
    guest.wait_for("Is it yours")
    guest.type("yes" + ENTER)
    guest.wait_for("Type the code")
    guest.type(code + ENTER)
    guest.wait_for("Your hand")
    laptop.wait_for("Press Enter to play here")
    laptop.type(ENTER)
    guest.wait_for("Press Enter to play here")
    laptop.wait_until(lambda: cards_shown(laptop) == hand)

    guest.vanish()
    again = machine.terminal(*ssh(port, "Ann", "-T", key=key))
    again.wait_for("Round 1")
    again.type("name Zoe\ncode\n")
    again.wait_for(code)
    laptop.wait_for("Press Enter to play here")
    laptop.type(ENTER)
    assert laptop.wait_for("Zoe")


@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_a_guest_without_a_key_is_told_the_code_that_outlasts_a_restart(machine, stop):
    server, port = open_door(machine)
    bob = machine.terminal(*ssh(port, "Bob"))
    code = bob.wait_for(r"seat code of Bob: (\w{4}-\w{4})")[1]
    start_against_a_bot(bob)
    cy = machine.terminal(*ssh(port, "Cy", "-T"))
    cy.wait_for("seat code of Cy")
    getattr(server.process, stop)()
    assert (bob.wait_for_exit(), cy.wait_for_exit()) == (1, 1)
    assert code.encode() in bob.output.rpartition(b"\x1b[?1049l")[2]
    assert cy.output.count(b"seat code of Cy") == 2

    _, port = open_door(machine)
    again = machine.terminal(*ssh(port, "Bob"))
    again.wait_for("Is it yours")
    again.type("yes" + ENTER)
    again.wait_for("Type the code")
    again.type(code + ENTER)
    assert again.wait_for("YOUR TURN")


def test_the_password_applies_at_the_door(machine):
    server, port = open_door(machine, "--password", "sesame", "--tls")
    guest = machine.terminal(*ssh(port, "Ann", key=make_key(machine.folder / "key")))
    guest.wait_for("needs its password")
    assert "arrived" not in server.log
    guest.type("sesame" + ENTER)
    guest.wait_for("Play now")


def test_user_names_that_look_like_flags_and_a_chosen_environment_change_nothing(machine):
    _, port = open_door(machine)
    planted = machine.folder / "planted"
    wish = f"-oSetEnv=TEXTUAL_LOG={planted} NOX_PROFILE={planted} PYTHONINSPECT=1"
    result = machine.run(*ssh(port, "x--plain", "-T", wish), input="help\nquit\n")
    assert (result.returncode, planted.exists()) == (0, False)
    assert "Welcome to Nox, x--plain." in result.stdout


async def test_the_door_gives_the_game_and_nothing_else(machine):
    server, port = open_door(machine)

    def connect(user="Ann"):
        key = asyncssh.generate_private_key("ssh-ed25519")
        options = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": [key]}
        return asyncssh.connect("127.0.0.1", port, username=user, **options)

    marker = machine.folder / "ran"
    async with connect() as guest:
        result = await guest.run(f"touch {marker}")
    assert (result.exit_status, marker.exists()) == (1, False)
    assert "runs no commands" in result.stderr
    attempts = [
        lambda guest: guest.start_sftp_client(),
        lambda guest: guest.open_connection(*server.address),
        lambda guest: guest.forward_remote_port("127.0.0.1", 0, *server.address),
        lambda guest: guest.open_unix_connection(str(machine.folder / "socket")),
    ]
    for attempt in attempts:
        async with connect() as guest:
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                await attempt(guest)
    async with connect("--version") as guest:
        assert "Welcome to Nox, --version." in (await guest.run(input="quit\n")).stdout


def test_sessions_are_capped_and_stopping_the_server_ends_them(machine):
    server, port = open_door(machine, "--ssh-sessions", 1)
    first = machine.terminal(*ssh(port, "Ann"))
    first.wait_for("Play now")
    turned_away = machine.run(*ssh(port, "Bob", "-T"))
    assert re.search("All 1 places .* are taken", turned_away.stderr)
    server.process.terminate()
    assert (server.wait(), machine.clients_running()) == (0, set())
    first.wait_for_exit()
    assert b"\x1b[?1049l" in first.output


def test_a_damaged_host_key_is_named(machine):
    (machine.folder / "data").mkdir()
    (machine.folder / "data" / "ssh_host_key").write_text("not a key")
    flags = ("--host", "127.0.0.1", "--port", 0, "--ssh", 0, "--data", machine.folder / "data")
    result = machine.run("nox-server", *flags)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "ssh_host_key cannot be used" in result.stderr


def test_only_a_guest_who_never_signs_in_loses_the_place(machine):
    _, port = open_door(
        machine, env=with_limits(machine, "nox_server.doors.guests", _SIGN_IN_SECONDS=10)
    )
    ann = machine.terminal(*ssh(port, "Ann", "-T"))
    ann.wait_for("Welcome to Nox")
    stranger = machine.terminal(*ssh(port, "Ann", "-T"))
    stranger.wait_for("belongs to someone else")
    stranger.wait_for_exit()
    ann.type(f"ladder{ENTER}")
    assert ann.wait_for("Expert bot")


def test_the_door_works_for_a_user_with_no_home(machine):
    (machine.folder / "sitecustomize.py").write_text("import pwd; pwd.getpwuid = {}.__getitem__")
    _, port = open_door(machine, env=machine.environment(HOME=None, PYTHONPATH=str(machine.folder)))
    machine.terminal(*ssh(port, "Ann")).wait_for("You are Ann")


LOCALES = [
    ("LC_ALL=en_US.ISO-8859-1 LC_CTYPE=en_US.UTF-8", "latin-1", "Zoë"),
    ("LC_CTYPE=ru_RU.KOI8-R LANG=en_US.UTF-8", "koi8-r", "Zoe"),
    ("LANG=C", "ascii", "Zoe"),
    ("LC_CTYPE=UTF-8 LANG=C", "utf-8", "Zoë"),
    ("LANG=nl_NL.utf8@euro", "utf-8", "Zoë"),
    ("LANG= LANGUAGE=../de", "utf-8", "Zoë"),
]


def test_each_guest_of_one_door_is_sent_what_their_locale_can_show(machine):
    _, port = open_door(machine)
    for number, (locale, encoding, name) in enumerate(LOCALES):
        guest = machine.terminal(*ssh(port, f"Zoë{number}", f"-oSetEnv={locale}"))
        shown = start_against_a_bot(guest).output.decode(encoding, "ignore")
        assert f"{name}{number}" in shown, locale
        assert ("─" in shown) == (encoding == "utf-8"), locale
        assert guest.output.isascii() == (encoding == "ascii"), locale
