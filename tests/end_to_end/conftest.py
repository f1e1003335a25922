"""These tests use the product as users get it: a wheel, installed outside the checkout."""

import os
import re
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from filelock import FileLock

from tests.support.namespaces import lan  # noqa: F401 - a fixture
from tests.support.process import ServerProcess
from tests.support.terminal import Terminal

ROOT = Path(__file__).parents[2]
FORK_SERVER = "nox_client.fork_server"


def _uv(folder, *arguments):
    command = [sys.executable, "-m", "uv", "--quiet", *arguments]
    return subprocess.check_output(command, cwd=folder)


def _install(folder, *what):
    _uv(folder, "venv", "--python", sys.executable, "venv")
    _uv(folder, "pip", "install", "--compile-bytecode", "--python", "venv", *what)


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder, shared by all workers, in which the wheel is built and installed."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "built"
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock"):
        if not (done := folder / "done").exists():
            _uv(folder, "build", "--wheel", "--out-dir", folder, ROOT)
            # The same versions as the tests themselves run on.
            pins = _uv(folder, "pip", "freeze", "--exclude-editable", "--python", sys.executable)
            (folder / "pins.txt").write_bytes(pins)
            _install(folder, "--constraint", "pins.txt", *folder.glob("*.whl"))
            done.touch()
    return folder


@pytest.fixture(scope="session")
def installed(built, tmp_path_factory):
    """Each worker has programs of its own, and knows its processes by their path."""
    folder = tmp_path_factory.mktemp("installed")
    _install(folder, "--no-deps", *built.glob("*.whl"))
    (own,), (shared,) = (each.glob("venv/lib/*/site-packages") for each in (folder, built))
    (own / "dependencies.pth").write_text(f"{shared}\n")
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
        environment = self.environment(**environment)
        terminal = Terminal(command, environment, size, controlling, frames=True)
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
