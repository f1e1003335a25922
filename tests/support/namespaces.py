"""Two machines on a network of their own, which nothing leaves."""

import os
import subprocess

import pytest


def ip(command):
    subprocess.run(["ip", *command.split()], check=True, capture_output=True)


@pytest.fixture
def lan():
    """The prefixes that run a command on the server's machine and on the player's."""
    names = [f"nox-{os.getpid()}-{side}" for side in ("server", "player")]
    try:
        ip(f"netns add {names[0]}")
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("making network namespaces needs Linux, iproute2 and root")
    try:
        ip(f"netns add {names[1]}")
        ip(f"link add eth0 netns {names[0]} type veth peer name eth0 netns {names[1]}")
        for number, name in enumerate(names, start=1):
            ip(f"-n {name} address add 192.168.77.{number}/24 dev eth0")
            ip(f"-n {name} link set eth0 up")
            ip(f"-n {name} link set lo up")
        yield [["ip", "netns", "exec", name] for name in names]
    finally:
        for name in names:
            subprocess.run(["ip", "netns", "delete", name], check=False)
