import pytest

from tests.support.openssh import Sshd, needs_ssh, needs_sshd
from tests.support.terminal import play_by_keys, start_against_a_bot

pytestmark = [needs_ssh, needs_sshd]


@pytest.fixture
def server(machine):
    return machine.server()


@pytest.fixture
def sshd(machine, server):
    """Set up as the hosting page describes."""
    client = f"{machine.programs}/nox-client --guest {server.address}"
    folder = machine.folder / "profile"
    sshd = Sshd(
        machine.folder, f"ForceCommand env NOX_PROFILE={folder} {client}", "DisableForwarding yes"
    )
    yield sshd
    sshd.close()


def test_a_whole_game_with_a_resize_and_a_dead_session(machine, server, sshd):
    first = machine.terminal(*sshd.command())
    first.wait_for("Who is playing")
    first.type("Ann\r")
    code = first.wait_for(r"seat code of Ann: (\w{4}-\w{4})")[1]
    start_against_a_bot(first)
    first.resize(130, 40)
    first.wait_for("(?m)^╭.{128}╮$")
    pids = machine.clients_running()
    assert pids
    first.process.kill()
    first.wait_until(lambda: not pids & machine.clients_running())

    again = machine.terminal(*sshd.command(), TERM="screen")
    again.wait_for("Who is playing")
    again.type("Ann\r")
    again.wait_for("seat code")
    assert "Your hand" not in again.text
    again.type(f"{code}\r")
    again.wait_for("Pick a card")
    (scores,) = play_by_keys(again)
    assert f"Medium bot {scores['Medium bot']}." in server.wait_for("finished.*")[0]
