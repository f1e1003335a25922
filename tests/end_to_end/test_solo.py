import re
import signal

import psutil
import pytest

from nox_client.exercises.lesson import TASKS
from nox_client.language import ENGLISH
from tests.support.door import open_door, with_limits
from tests.support.openssh import needs_ssh, ssh
from tests.support.terminal import ENTER, UP

END = "\x1b[F"
hit = pytest.mark.parametrize("number", [signal.SIGSTOP, signal.SIGKILL], ids=["stopped", "killed"])


@pytest.mark.parametrize("killed", [False, True], ids=["quit", "killed"])
def test_a_solo_game_starts_at_once_goes_on_later_and_leaves_no_process(machine, killed):
    first = machine.terminal("nox-client", "--solo", NOX_PACE="0", NOX_SSH="1")
    first.wait_for("Pick a card")
    opening = first.text.partition("\n")[0][:50]
    first.type(f"1{ENTER}")
    first.wait_until(lambda: not first.text.startswith(opening) and "Pick a card" in first.text)
    before, processes = first.text.partition("\n")[0], machine.processes()
    assert len(processes) >= 3
    first.process.kill() if killed else first.type("\x03\x03")
    first.wait_until(lambda: not processes & machine.processes())
    again = machine.terminal("nox-client", "--solo", NOX_PACE="0")
    again.wait_until(lambda: again.text.startswith(before))


@hit
def test_a_solo_game_outlives_its_server(machine, number):
    limits = with_limits(machine, "nox_client.net.connection", _GIVE_UP_SECONDS=8)
    solo = machine.terminal("nox-client", "--solo", "--plain", NOX_PACE="0", **limits)
    hand = solo.hear("Your hand: .*\r")[0]
    (server,) = psutil.Process(solo.process.pid).children()
    server.send_signal(number)
    solo.hear("The connection is back")
    assert solo.hear("Your hand: .*\r")[0] == hand
    assert not server.is_running()


@hit
def test_a_solo_game_starts_though_its_server_is_hit_while_starting(machine, number):
    limits = with_limits(machine, "nox_client.backends.private_server", _START_SECONDS=12)
    solo = machine.terminal("nox-client", "--solo", "--plain", NOX_PACE="0", **limits)
    children = psutil.Process(solo.process.pid).children
    (server,) = solo.wait_until(lambda: [c for c in children() if "--attached" in c.cmdline()])
    server.send_signal(number)
    solo.hear("Your hand: ")


@pytest.mark.parametrize("flags", [None, (), ("--guest",)], ids=["alone", "host", "guest"])
def test_the_tutorial_in_plain_mode_leads_to_a_first_game(machine, flags):
    server = None if flags is None else machine.server()
    as_released = ("9", "3", "10 on 3", "1 on 15", "7 on 12", "15", "")
    script = "".join(f"wait\n{move}\n" for move in as_released) + "wait\n"
    where = (server.address, *flags) if server else ()
    said = machine.run("nox-client", "--tutorial", "--name", "Ann", *where, input=script).stdout
    assert all(ENGLISH.plain(task.topic) in said for task in TASKS)
    assert re.search("(?s)You added blue 15.*You win.*game to 100.*Easy bot 2.*Your turn", said)
    assert server is None or server.wait_for("started .*Ann")


def test_leaving_the_tutorial_leads_to_the_hosts_lobby_and_else_out(machine):
    address = machine.server().address
    guest = machine.terminal("nox-client", "--tutorial", "--guest", address, "--name", "Ann")
    guest.wait_for("Lesson 1")
    guest.type("q")
    guest.wait_for("Play now")
    for flag, shown in {"--tutorial": "Lesson 1", "--puzzles": "Puzzle of the day"}.items():
        alone = machine.terminal("nox-client", flag)
        alone.wait_for(shown)
        alone.type("q")
        assert alone.wait_for_exit() == 0


@needs_ssh
def test_a_guest_finds_the_puzzles_in_the_lobby_and_comes_back_to_it(machine):
    _, port = open_door(machine)
    ann = machine.terminal(*ssh(port, "Ann"))
    ann.wait_for("Puzzles while you wait")
    ann.type(END + UP + ENTER)
    ann.wait_for("Puzzle of the day")
    ann.type(f"1{ENTER}")
    ann.wait_for("SOLVED|MISSED")
    ann.type("q")
    ann.wait_for("(?s)You are Ann.*Puzzles while you wait")
