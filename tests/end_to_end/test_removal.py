"""A removed guest tries again, by each way in that SSH has."""

import pytest

from tests.support.door import open_door
from tests.support.openssh import Sshd, make_key, needs_ssh, needs_sshd, ssh
from tests.support.terminal import ENTER

pytestmark = needs_ssh


def remove_bob(machine, server, bob):
    """Returns the table's code."""
    ann = machine.terminal(
        f"{machine.programs}/nox-client", "--plain", "--name", "Ann", server.address
    )
    ann.hear("Welcome to Nox")
    ann.type("open" + ENTER)
    code = ann.hear(r"Table (\w+), where")[1]
    bob.wait_for("Play now: join Ann")
    bob.type(ENTER)
    ann.hear("Bob sat down")
    ann.type("remove Bob" + ENTER)
    ann.hear("Bob cannot rejoin")
    ann.type("yes" + ENTER)
    bob.wait_for("The host has removed you")
    return code


def be_kept_out(guest, code):
    guest.wait_for("You are Rob")
    guest.type("j")
    guest.wait_for("Join by code")
    guest.type(code + ENTER)
    guest.wait_for("somebody who plays on this device")


def test_someone_else_is_playing_does_not_get_a_key_back_in(machine):
    server, port = open_door(machine)
    bob = machine.terminal(*ssh(port, "Bob", key=make_key(machine.folder / "key")))
    code = remove_bob(machine, server, bob)
    bob.type("s")
    bob.wait_for("their own seat")
    bob.type("Rob" + ENTER)
    be_kept_out(bob, code)


def test_a_new_visit_does_not_get_a_guest_with_no_key_back_in(machine):
    server, port = open_door(machine)
    code = remove_bob(machine, server, machine.terminal(*ssh(port, "Bob")))
    be_kept_out(machine.terminal(*ssh(port, "Rob")), code)


@pytest.fixture
def through_sshd(machine):
    server = machine.server()
    client = f"{machine.programs}/nox-client --guest {server.address}"
    sshd = Sshd(machine.folder, f"ForceCommand env NOX_PROFILE={machine.folder}/guests {client}")

    def visit(name):
        guest = machine.terminal(*sshd.command())
        guest.wait_for("Who is playing")
        guest.type(name + ENTER)
        return guest

    yield server, visit
    sshd.close()


@needs_sshd
def test_nor_a_guest_of_an_sshd(machine, through_sshd):
    server, visit = through_sshd
    code = remove_bob(machine, server, visit("Bob"))
    be_kept_out(visit("Rob"), code)
