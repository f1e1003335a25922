"""Every machine here is a network namespace, and no interface's name tells the truth."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.peer import PATIENCE
from tests.support.process import ServerProcess

SERVER = Path(sys.executable).with_name("nox-server")
HOLD_TUNNEL = """
import fcntl, struct, sys
device = open("/dev/net/tun", "r+b", buffering=0)
fcntl.ioctl(device, 0x400454CA, struct.pack("16sH", sys.argv[1].encode(), 1))
print(flush=True)
sys.stdin.read()
"""
SEARCH = """
import asyncio, sys
from nox_client.net.discovery import search
asyncio.run(search(lambda found: sys.argv[1] in [f.address.host for f in found] and sys.exit()))
"""
# A question from an ordinary port is answered straight to the asker, by everyone who hears it.
ASK = """
import socket, sys
from zeroconf import DNSAddress, DNSIncoming, DNSOutgoing, DNSQuestion
with socket.socket(type=socket.SOCK_DGRAM) as asker:
    asker.bind((sys.argv[1], 0))
    for number in range(1, 5):
        question = DNSOutgoing(0, multicast=False, id_=number)
        question.add_question(DNSQuestion("_nox._tcp.local.", 12, 1))
        asker.sendto(question.packets()[0], ("224.0.0.251", 5353))
        for answer in DNSIncoming(asker.recv(9000)).answers():
            if isinstance(answer, DNSAddress):
                print(socket.inet_ntoa(answer.address))
"""


class Machine:
    def __init__(self, name, stack):
        self.name, self._stack = f"nox-{os.getpid()}-{name}", stack
        try:
            subprocess.run(["ip", "netns", "add", self.name], check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError):
            pytest.skip("making network namespaces needs Linux, iproute2 and root")
        stack.callback(subprocess.run, ["ip", "netns", "delete", self.name])
        self._prefix = ["ip", "netns", "exec", self.name]
        self.ip("link set lo up")

    def ip(self, *commands):
        for command in commands:
            subprocess.run(["ip", "-n", self.name, *command.split()], check=True)

    def bring_up(self, interface, address):
        self.ip(f"address add {address}/24 dev {interface}", f"link set {interface} up")

    def cable(self, interface, subnet):
        """Returns the machine at the other end, which has the subnet's first address."""
        other = Machine(interface, self._stack)
        self.ip(f"link add {interface} type veth peer name eth0 netns {other.name}")
        other.bring_up("eth0", f"{subnet}.1")
        self.bring_up(interface, f"{subnet}.2")
        return other

    def container_bridge(self, interface, address):
        self.ip(f"link add {interface} type bridge", "link add port type veth peer name guest")
        self.ip(f"link set port master {interface} up", "link set guest up")
        self.bring_up(interface, address)

    def tunnel(self, interface, address):
        command = [*self._prefix, sys.executable, "-c", HOLD_TUNNEL, interface]
        holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._stack.enter_context(holder).stdout.readline()
        self.bring_up(interface, address)

    def links_have_settled(self):
        """The kernel takes up to a second to call a link with a carrier running."""
        listed = subprocess.check_output(["ip", "-n", self.name, "-brief", "link"], text=True)
        return not any("NO-CARRIER" in row and "LOWER_UP" in row for row in listed.splitlines())

    def serve(self, data, host=None):
        deadline = time.monotonic() + PATIENCE
        while not self.links_have_settled():
            assert time.monotonic() < deadline
        server = ServerProcess(SERVER, data, port=7150, host=host, prefix=self._prefix)
        self._stack.callback(server.kill)
        server.wait_for("Ctrl")
        return server

    def python(self, *arguments):
        command = [*self._prefix, sys.executable, "-c", *arguments]
        return subprocess.check_output(command, text=True, timeout=PATIENCE)


@pytest.fixture
def machine():
    with ExitStack() as stack:
        yield Machine("server", stack)


def test_each_network_is_told_its_own_address_and_the_default_route_leads(machine, tmp_path):
    machine.container_bridge("eth0", "10.1.1.1")
    office, home = machine.cable("eth1", "10.2.2"), machine.cable("docker0", "192.168.7")
    machine.ip("route add default via 192.168.7.1")
    log = machine.serve(tmp_path).log
    assert "nox-client 192.168.7.2\n" in log
    assert "also at 10.2.2.2, 10.1.1.1." in log
    for friend, subnet in ((office, "10.2.2"), (home, "192.168.7")):
        friend.python(SEARCH, f"{subnet}.2")
    for friend, subnet in ((office, "10.2.2"), (home, "192.168.7")):
        assert set(friend.python(ASK, f"{subnet}.1").split()) == {f"{subnet}.2"}


def test_a_tunnel_with_the_default_route_gives_way_to_the_network_under_it(machine, tmp_path):
    machine.tunnel("eth0", "10.8.0.2")
    machine.container_bridge("eth1", "10.1.1.1")
    machine.cable("tun0", "192.168.7")
    machine.ip("route add default dev eth0", "route add default via 192.168.7.1 metric 600")
    log = machine.serve(tmp_path).log
    assert "nox-client 192.168.7.2\n" in log
    assert "Through a VPN it is at 10.8.0.2." in log


def test_with_no_default_route_a_cable_that_is_plugged_in_leads(machine, tmp_path):
    machine.container_bridge("incusbr0", "10.1.1.1")
    machine.cable("eth0", "10.2.2").ip("link set eth0 down")
    machine.cable("eth1", "192.168.7")
    assert "nox-client 192.168.7.2\n" in machine.serve(tmp_path).log


def test_a_bridge_with_the_default_route_is_a_real_network(machine, tmp_path):
    machine.cable("eth1", "10.2.2")
    machine.container_bridge("br-lan", "192.168.7.2")
    machine.ip("route add default via 192.168.7.1")
    assert "nox-client 192.168.7.2\n" in machine.serve(tmp_path).log


def test_an_alias_of_an_interface_is_listed(machine, tmp_path):
    machine.cable("eth0", "192.168.7")
    machine.ip("address add 10.2.2.2/24 dev eth0 label eth0:1", "route add default via 192.168.7.1")
    assert "also at 10.2.2.2." in machine.serve(tmp_path).log


def test_a_server_with_only_ipv6_gives_no_ipv4_address(machine, tmp_path):
    machine.cable("eth0", "192.168.7")
    machine.ip("address add fd00::2/64 dev eth0 nodad")
    assert "nox-client fd00::2\n" in machine.serve(tmp_path, "::").log


def test_a_change_of_address_and_a_new_network_are_followed(machine, tmp_path):
    friend = machine.cable("eth0", "192.168.7")
    server = machine.serve(tmp_path)
    friend.python(SEARCH, "192.168.7.2")
    machine.ip("address flush dev eth0", "address add 192.168.7.9/24 dev eth0")
    latecomer = machine.cable("eth1", "10.2.2")
    friend.python(SEARCH, "192.168.7.9")
    latecomer.python(SEARCH, "10.2.2.2")
    server.wait_for("Players now type: nox-client 192.168.7.9")
    assert set(friend.python(ASK, "192.168.7.1").split()) == {"192.168.7.9"}
    assert "Traceback" not in server.log
