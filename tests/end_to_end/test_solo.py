import signal

import psutil
import pytest

from nox_client.backends.tutor import STEPS
from tests.support.door import open_door
from tests.support.openssh import needs_ssh, ssh
from tests.support.terminal import ENTER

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
    solo = machine.terminal("nox-client", "--solo", "--plain", NOX_PACE="0")
    hand = solo.hear("Your hand: .*\r")[0]
    (server,) = psutil.Process(solo.process.pid).children()
    server.send_signal(number)
    solo.hear("The connection is back")
    assert solo.hear("Your hand: .*\r")[0] == hand
    assert not server.is_running()


@hit
def test_a_solo_game_starts_though_its_server_is_hit_while_starting(machine, number):
    solo = machine.terminal("nox-client", "--solo", "--plain", NOX_PACE="0")
    children = psutil.Process(solo.process.pid).children
    (server,) = solo.wait_until(lambda: [c for c in children() if "--attached" in c.cmdline()])
    server.send_signal(number)
    solo.hear("Your hand: ")


def test_the_tutorial_in_plain_mode(machine):
    as_released = ("9", "3", "10 on 3", "1 on 15", "7 on 12", "15")
    script = "".join(f"wait\n{move}\n" for move in as_released)
    said = machine.run("nox-client", "--tutorial", input=script).stdout
    assert all(step.topic in said for step in STEPS)
    assert "You win." in said


@needs_ssh
def test_a_guest_finds_the_puzzles_in_the_lobby_and_comes_back_to_it(machine):
    _, port = open_door(machine)
    ann = machine.terminal(*ssh(port, "Ann"))
    ann.wait_for("Puzzles while you wait")
    ann.type(END + ENTER)
    ann.wait_for("Puzzle of the day")
    ann.type(f"1{ENTER}")
    ann.wait_for("SOLVED|MISSED")
    ann.type("q")
    ann.wait_for("(?s)You are Ann.*Puzzles while you wait")
