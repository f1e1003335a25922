"""A bot's worker, the door or a guest's client is stopped or killed."""

import os
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import msgspec
import psutil
import pytest

from tests.support.door import open_door, with_limits
from tests.support.openssh import needs_ssh, ssh
from tests.support.peer import PATIENCE, Peer
from tests.support.records import random_record
from tests.support.waiting import until

WORKER, DOOR = "nox_server.bots.worker_process", "nox_server.doors.ssh"
hit = pytest.mark.parametrize("number", [signal.SIGSTOP, signal.SIGKILL], ids=["stopped", "killed"])
linux_only = pytest.mark.skipif(not psutil.LINUX, reason="only Linux wakes an orphan")


def children(process, module):
    found = set()
    for child in psutil.Process(process.pid).children(recursive=True):
        with suppress(psutil.Error):
            if module in child.cmdline():
                found.add(child.pid)
    return found


def send(pids, number):
    assert pids
    for pid in pids:
        os.kill(int(pid), number)


async def player(server, name):
    peer = await Peer.connect(server.address)
    await peer.hello(name)
    return peer


async def against_an_expert(server):
    ann = await player(server, "Ann")
    await ann.ask("create", "view", variant="standard", seats=2)
    await ann.ask("add_bot", "view", level="expert")
    await ann.ask("start", "view")
    await ann.play_until(lambda view: view["turn"] >= 2 and view["active"] == 0)
    return ann


def door_with_a_guest(machine, **limits):
    folders = machine.folder / "tmp"
    folders.mkdir()
    environment = with_limits(machine, "nox_server.doors.launch", **limits) if limits else {}
    environment = machine.environment(TMPDIR=str(folders)) | environment
    server, port = open_door(machine, env=environment)
    guest = machine.terminal(*ssh(port, "Ann"))
    guest.wait_for("Play now")
    assert any(folders.iterdir())
    return server, port, guest, folders


@hit
async def test_a_bot_moves_though_its_worker_is_lost(machine, number):
    server = machine.server()
    ann = await against_an_expert(server)
    send(lost := children(server.process, WORKER), number)
    await ann.move()
    await ann.my_turn()
    assert children(server.process, WORKER)
    assert not lost & children(server.process, WORKER)


@hit
async def test_reviews_are_finished_though_their_worker_is_lost(machine, number):
    server = machine.server()
    record = msgspec.to_builtins(random_record(target=300))
    people = [await player(server, name) for name in ("Ann", "Bob")]
    for person in people:
        person.send("review", record=record, seat=0)
    send(await until(lambda: children(server.process, WORKER)), number)
    for person in people:
        await person.expect("review")
    server.wait_for("it is being replaced")


@pytest.mark.parametrize("ending", [signal.SIGTERM, pytest.param(signal.SIGKILL, marks=linux_only)])
async def test_a_stopped_worker_neither_delays_nor_outlives_the_server(machine, ending):
    server = machine.server()
    ann = await against_an_expert(server)
    send(children(server.process, WORKER), signal.SIGSTOP)
    await ann.move()
    server.process.send_signal(ending)
    assert server.process.wait(2) == (0 if ending == signal.SIGTERM else -ending)
    await until(lambda: not machine.processes())
    assert "Traceback" not in server.log


@needs_ssh
@hit
def test_a_lost_door_is_cleared_away_and_opens_again_on_its_port(machine, number):
    server, port, guest, folders = door_with_a_guest(machine, _PROBE_SECONDS=0.4)
    send(machine.clients_running(), signal.SIGSTOP)
    send(children(server.process, DOOR), number)
    server.wait_for("The SSH door has stopped")
    newcomer = machine.terminal(*ssh(port, "Bob"))
    server.wait_for("The SSH door is open again")
    newcomer.wait_for("You are Bob")
    guest.wait_for_exit()
    assert (len(machine.clients_running()), len(list(folders.iterdir()))) == (1, 1)


@needs_ssh
@pytest.mark.parametrize("ending", [signal.SIGTERM, pytest.param(signal.SIGKILL, marks=linux_only)])
def test_a_stopped_door_and_guest_end_with_the_server(machine, ending):
    server, _, guest, folders = door_with_a_guest(machine)
    send(
        machine.clients_running() | machine.fork_servers() | children(server.process, DOOR),
        signal.SIGSTOP,
    )
    server.process.send_signal(ending)
    assert server.wait() == (0 if ending == signal.SIGTERM else -ending)
    guest.wait_for_exit()
    guest.wait_until(lambda: not machine.processes())
    assert not any(folders.iterdir())
    assert b"Your seat is kept" in guest.output.partition(b"\x1b[?1049l")[2]


@needs_ssh
def test_a_guest_whose_client_is_killed_gets_their_terminal_back(machine):
    _, _, guest, folders = door_with_a_guest(machine)
    send(machine.clients_running(), signal.SIGKILL)
    assert (guest.wait_for_exit(), list(folders.iterdir())) == (1, [])
    assert b"\x1b[?1049l" in guest.output


@needs_ssh
def test_folders_left_when_everything_was_killed_go_at_the_next_start(machine):
    server, _, guest, folders = door_with_a_guest(machine)
    server.process.send_signal(signal.SIGSTOP)
    send(children(server.process, DOOR), signal.SIGKILL)
    server.kill()
    guest.wait_until(lambda: not machine.processes())
    assert any(folders.iterdir())
    open_door(machine, env=machine.environment(TMPDIR=str(folders)))
    assert not any(folders.iterdir())


async def test_a_door_that_hangs_as_it_starts_does_not_delay_a_stop(machine):
    flags = ("--host", "127.0.0.1", "--port", "0", "--ssh", "0", "--data", machine.folder / "data")
    command = [machine.programs / "nox-server", *flags]
    with subprocess.Popen(command, env=machine.environment(), stderr=subprocess.PIPE) as server:
        try:
            send(await until(lambda: children(server, DOOR)), signal.SIGSTOP)
        finally:
            server.terminate()
        assert (server.communicate(timeout=PATIENCE / 3)[1], server.returncode) == (b"", 0)
    assert not machine.processes()


@needs_ssh
@hit
def test_guests_stay_and_more_come_when_the_process_that_forks_them_is_lost(machine, number):
    _, port = open_door(
        machine, env=with_limits(machine, "nox_server.doors.ssh.forking", _FORK_SECONDS=5)
    )
    ann = machine.terminal(*ssh(port, "Ann"))
    ann.wait_for("You are Ann")
    send(machine.fork_servers(), number)
    machine.terminal(*ssh(port, "Bob")).wait_for("You are Bob")
    ann.wait_for("Bob")
    ann.type("q")
    assert ann.wait_for_exit() == 0


def memory_of(pid):
    with Path(f"/proc/{pid}/mem").open("rb") as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            span, mode = line.split()[:2]
            start, end = (int(each, 16) for each in span.split("-"))
            if mode.startswith("rw"):
                memory.seek(start)
                yield memory.read(end - start)


@pytest.mark.skipif(not psutil.LINUX or os.geteuid(), reason="reading memory needs Linux and root")
def test_a_guest_inherits_nothing_of_the_guests_before(machine):
    name, (_, port) = f"Zq{os.urandom(6).hex()}", open_door(machine)
    machine.terminal(*ssh(port, name)).wait_for("Play now")
    (first,) = machine.clients_running()
    machine.terminal(*ssh(port, "Bob")).wait_for("Play now")
    (second,), (parent,) = machine.clients_running() - {first}, machine.fork_servers()
    flag = f"--name={name}".encode()
    holders = [pid for pid in (first, second, parent) if any(flag in m for m in memory_of(pid))]
    assert holders == [first]
