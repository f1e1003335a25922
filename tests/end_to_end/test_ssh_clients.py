"""The SSH door, with crowds, with slow people and with clients other than OpenSSH."""

import os
import signal
import socket
from contextlib import ExitStack, closing

import paramiko
import pytest

from tests.support.door import open_door, with_limits
from tests.support.openssh import make_key, needs_dbclient, needs_plink, needs_ssh, ssh
from tests.support.peer import PATIENCE
from tests.support.terminal import ENTER

pytestmark = needs_ssh


def first_words(transport):
    channel = transport.open_session()
    channel.settimeout(PATIENCE)
    channel.invoke_shell()
    channel.shutdown_write()
    return channel.makefile().read().decode()


def paramiko_transport(port):
    transport = paramiko.Transport(("127.0.0.1", port))
    transport.start_client()
    return closing(transport)


def test_a_crowd_that_is_still_logging_in_keeps_nobody_out(machine):
    _, port = open_door(machine)
    with ExitStack() as stack:
        crowd = [socket.create_connection(("127.0.0.1", port), PATIENCE) for _ in range(120)]
        assert {stack.enter_context(each).recv(4) for each in crowd} == {b"SSH-"}
        assert "Welcome to Nox" in machine.run(*ssh(port, "Ann", "-T"), input="quit\n").stdout


def test_a_room_of_guests_who_arrive_together_all_get_in(machine):
    _, port = open_door(machine)
    guests = [machine.terminal(*ssh(port, f"P{n}", "-T"), controlling=False) for n in range(30)]
    for guest in guests:
        guest.hear("Welcome to Nox")


def test_silent_connections_make_way_and_guests_do_not(machine):
    limits = with_limits(machine, "nox_server.doors.ssh.listener", _SPARE_CONNECTIONS=1)
    server, port = open_door(machine, "--ssh-sessions", 2, env=limits)
    ann = machine.terminal(*ssh(port, "Ann", "-T"))
    ann.hear("Welcome to Nox")
    with ExitStack() as stack:
        for _ in range(5):
            stack.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE)).recv(4)
        assert "Welcome to Nox" in machine.run(*ssh(port, "Bob", "-T"), input="quit\n").stdout
    server.wait_for("too many are waiting")
    ann.type(f"ladder{ENTER}")
    ann.hear("Expert bot")


@needs_plink
def test_plink_may_wait_at_its_prompts_while_a_silent_guest_is_dropped(machine):
    _, port = open_door(
        machine, env=with_limits(machine, "nox_server.doors.ssh.channel", _PING_SECONDS=0.5)
    )
    slow = machine.terminal("plink", "-noagent", "-P", port, "-l", "Ann", "127.0.0.1")
    slow.hear("Store key in cache")
    slow.type(f"n{ENTER}")
    slow.hear("Press Return to begin")
    silent = machine.terminal(*ssh(port, "Bob", "-T"))
    silent.hear("Welcome to Nox")
    silent.process.send_signal(signal.SIGSTOP)
    silent.wait_until(lambda: not machine.clients_running())
    slow.type(ENTER)
    slow.wait_for("You are Ann")


@needs_dbclient
def test_dropbear_gets_in_without_a_key(machine):
    _, port = open_door(machine)
    machine.terminal("dbclient", "-y", "-y", "-p", port, "Ann@127.0.0.1").wait_for("You are Ann")


@pytest.mark.parametrize(
    "log_in",
    [lambda t: t.auth_none("Ann"), lambda t: t.auth_password("Ann", "", fallback=False)],
    ids=["nothing", "password"],
)
def test_paramiko_gets_in_without_a_key(machine, log_in):
    _, port = open_door(machine)
    with paramiko_transport(port) as transport:
        log_in(transport)
        assert "Welcome to Nox, Ann." in first_words(transport)


@pytest.mark.parametrize("method", ["none", "password"])
def test_a_key_that_was_only_offered_counts_for_nothing_after_a_keyless_login(machine, method):
    _, port = open_door(machine)
    path = make_key(machine.folder / "key")
    machine.run(*ssh(port, "Ann", "-T", key=path), input="quit\n")
    stolen = paramiko.Ed25519Key.from_private_key_file(path)
    stolen.sign_ssh_data = paramiko.Ed25519Key.from_private_key_file(
        make_key(machine.folder / "other")
    ).sign_ssh_data
    with paramiko_transport(port) as transport:
        with pytest.raises(paramiko.AuthenticationException):
            transport.auth_publickey("Ann", stolen)
        transport.auth_none("Ann") if method == "none" else transport.auth_password("Ann", "")
        assert "belongs to someone else" in first_words(transport)


def test_any_name_reaches_the_game_which_says_what_is_wrong_with_it(machine):
    _, port = open_door(machine)

    def log_in(name):
        return machine.run(*ssh(port, name, "-T"), input="quit\n")

    for name in ("Ann🦊", "Dan דן", "علي2", "AC/DC", "~Bo", "Ｅｖａ"):
        assert f"Welcome to Nox, {name}." in log_in(name).stdout
    assert "Welcome to Nox, Zoë." in log_in(os.fsdecode("Zoë".encode("cp1252"))).stdout
    too_long = log_in("n" * 21)
    assert "at most 20 characters" in too_long.stderr
    assert "Welcome to Nox, Guest." in too_long.stdout


@pytest.mark.parametrize("key", ["\x03", "\x1c"], ids=["Ctrl+C", "Ctrl+Backslash"])
def test_an_interrupt_ends_plain_mode(machine, key):
    _, port = open_door(machine)
    guest = machine.terminal(*ssh(port, "Ann"), TERM="dumb")
    guest.hear("Welcome to Nox")
    guest.type(key)
    assert (guest.wait_for_exit(), machine.clients_running()) == (0, set())
    assert b"Traceback" not in guest.output
