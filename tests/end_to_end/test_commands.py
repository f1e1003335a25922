import signal
import socket

import pytest

from nox_protocol import __version__


@pytest.mark.parametrize("program", ["nox-server", "nox-client"])
def test_help_and_version(machine, program):
    assert machine.run(program, "--version").stdout == f"{program} {__version__}\n"
    helped = machine.run(program, "--help")
    assert (helped.returncode, helped.stdout.lower().split()[:2]) == (0, ["usage:", program])


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["nox-server", "--port", "70000"], "not a port"),
        (["nox-server", "--pace", "nan"], "not a number of seconds"),
        (["nox-client", "attic:door"], "not a port"),
        (["nox-client", "attic", "--name", "x" * 21], "at most 20"),
    ],
)
def test_bad_usage(machine, command, cause):
    result = machine.run(*command)
    assert result.returncode == 2
    assert cause in result.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_server_says_what_to_type_and_stops_cleanly(machine, stop):
    server = machine.server()
    server.wait_for(f"nox-client 127.0.0.1:{server.address.port}\n")
    with socket.create_connection(server.address):
        server.process.send_signal(stop)
        assert server.wait() == 0
    assert "Traceback" not in server.log


def test_a_port_in_use_gets_one_sentence(machine):
    port = machine.server().address.port
    result = machine.run("nox-server", "--host", "127.0.0.1", "--port", port)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Port {port} is already in use")
    assert result.stderr.count("\n") == 1


def test_the_client_leaves_one_sentence_when_it_cannot_connect(machine):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        client = machine.client(f"127.0.0.1:{reserved.getsockname()[1]}", "Ann")
        assert client.wait_for_exit() == 1
    assert b"Nothing is listening at" in client.output.rpartition(b"\x1b[?1049l")[2]


def test_the_client_connects_over_ipv6(machine):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    server = machine.server(host="::1")
    assert machine.client(f"[::1]:{server.address.port}", "Ann").wait_for("Play now")
