"""Multicast stays inside network namespaces that these tests make."""

from tests.support.namespaces import ip
from tests.support.terminal import ENTER


def test_a_server_is_found_and_joined_with_enter_and_quiet_ones_are_not(machine, lan):
    on_server, on_player = lan
    quiet = machine.server(
        "--no-announce", "--data", machine.folder / "2", host=None, prefix=on_server
    )
    local = machine.server("--data", machine.folder / "3", prefix=on_server)
    server = machine.server(host=None, prefix=on_server)
    server.wait_for(f"nox-client 192.168.77.1:{server.address.port}\n")

    ann = machine.terminal(*on_player, "nox-client")
    ann.wait_for(f"192.168.77.1:{server.address.port} .* on this network")
    plain = machine.run(*on_server, "nox-client", input="1\n", home="plain").stdout
    assert "Welcome to Nox" in plain
    assert not any(str(each.address.port) in plain + ann.text for each in (quiet, local))
    ann.type(ENTER)
    ann.wait_for("Lobby at|Who is playing")


def test_without_multicast_both_go_on_and_an_address_can_be_typed(machine, lan):
    alone = lan[0]
    ip(f"-n {alone[-1]} link delete eth0")
    server = machine.server(host=None, prefix=alone)
    ann = machine.terminal(*alone, "nox-client")
    ann.wait_for("type an address")
    ann.type("127.0.0.1:1" + ENTER)
    ann.wait_for("Nothing is listening")
    ann.type(f"127.0.0.1:{server.address.port}" + ENTER)
    ann.wait_for("Play now")
    server.kill()
    again = machine.terminal(*alone, "nox-client")
    assert again.wait_for(f"127.0.0.1:{server.address.port} +recent")
    assert "Traceback" not in server.log
