"""These tests use the product as users get it: a wheel, installed outside the checkout."""

import os
import re
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.support.namespaces import lan  # noqa: F401 - a fixture
from tests.support.process import ServerProcess
from tests.support.terminal import Terminal

ROOT = Path(__file__).parents[2]
FORK_SERVER = "nox_client.fork_server"


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")

    def uv(*arguments):
        subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True, cwd=folder)

    uv("build", "--wheel", "--out-dir", folder, ROOT)
    uv("venv", "--python", sys.executable, "venv")
    # The same versions as the tests themselves run on.
    pins = folder / "pins.txt"
    frozen = ["pip", "freeze", "--exclude-editable", "--python", sys.executable]
    pins.write_bytes(subprocess.check_output([sys.executable, "-m", "uv", "--quiet", *frozen]))
    wheel = next(folder.glob("*.whl"))
    uv("pip", "install", "--compile-bytecode", "--python", "venv", "--constraint", pins, wheel)
    return folder / "venv" / "bin"


def _is_in_a_guests_folder(pid):
    try:
        return "nox-guest-" in psutil.Process(int(pid)).cwd()
    except psutil.Error:
        return False


class Machine:
    """Starts programs, and ends those that are still running when the test does."""

    def __init__(self, programs, folder):
        self.programs, self.folder = programs, folder
        self._endings = []

    def environment(self, home="home", **changes):
        usual = {
            "PATH": f"{self.programs}:{os.environ['PATH']}",
            "HOME": str(self.folder / home),
            "TERM": "xterm-256color",
            "LANG": "C.UTF-8",
        }
        return {name: value for name, value in (usual | changes).items() if value is not None}

    def server(self, *flags, **options):
        options.setdefault("env", self.environment())
        server = ServerProcess(
            self.programs / "nox-server", self.folder / "data", *flags, **options
        )
        self._endings.append(server.kill)
        return server

    def terminal(self, *command, size=(80, 24), controlling=True, **environment):
        terminal = Terminal(command, self.environment(**environment), size, controlling)
        self._endings.append(terminal.close)
        return terminal

    def client(self, address, name, *flags, **options):
        return self.terminal("nox-client", address, "--name", name, *flags, home=name, **options)

    def run(self, *command, input="", **environment):
        return subprocess.run(
            list(map(str, command)),
            env=self.environment(**environment),
            input=input,
            capture_output=True,
            text=True,
            timeout=60,
        )

    def clients_running(self):
        forked = self.processes(FORK_SERVER)
        return self.processes("nox[-_]client") - forked | set(
            filter(_is_in_a_guests_folder, forked)
        )

    def fork_servers(self):
        return self.processes(FORK_SERVER) - self.clients_running()

    def processes(self, pattern=""):
        """The ids of the live processes that run from this installation."""
        listed = subprocess.check_output(["ps", "-A", "-ww", "-o", "pid=,args="], text=True)
        ours = re.escape(str(self.programs))
        return set(re.findall(rf"^ *(\d+) {ours}/python.*{pattern}", listed, re.MULTILINE))

    def close(self):
        for end in reversed(self._endings):
            end()


@pytest.fixture
def machine(installed, tmp_path):
    machine = Machine(installed, tmp_path)
    yield machine
    machine.close()
