"""Imports the client once and forks it for each guest of the SSH door, until its input ends.

Its input is a Unix socket. Each byte on it comes with three more: a control socket, and the
guest's input and output. Only the child reads the control socket, so no guest's secret is ever in
the memory that the next one inherits. There the child writes its pid, reads a line of `Launch`,
and at the end writes its exit status.

multiprocessing's fork server would block the door while it starts, and keep a second process and
a socket file that a killed door leaves behind.
"""

import gc
import os
import signal
import socket
import sys
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages
from typing import NoReturn

import msgspec

import nox_client
from nox_client import cli
from nox_client.tui.rehearsal import rehearse
from nox_protocol.wire.launch import Launch

assert sys.platform != "win32"

_NOT_FOR_GUESTS = {"__main__", "fork_server", "windows_driver", "web"}


def import_everything() -> None:
    """No module may read the environment as it is imported: each guest has their own."""
    for module in walk_packages(nox_client.__path__, "nox_client."):
        if not _NOT_FOR_GUESTS & {*module.name.split(".")}:
            import_module(module.name)


def _rehearse() -> None:
    # As most guests' terminals are. Each guest's environment replaces this one.
    os.environ["TERM"] = "xterm-256color"
    rehearse()
    gc.collect()


def _serve() -> None:
    gc.disable()
    import_everything()
    _rehearse()
    # Or a child's collector would write to every object, and so copy every page.
    gc.freeze()
    # Children report to the door, so nobody here waits for them.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.socket(fileno=os.dup(0)) as door:
        while ends := socket.recv_fds(door, 1, 2)[1]:
            # `random` seeds itself afresh in a child. A `Random` made on import would not.
            if os.fork() == 0:
                door.close()
                _become_client(*ends)
            for end in ends:
                os.close(end)


def _become_client(control: int, terminal: int) -> NoReturn:
    status = 1
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.write(control, b"%d\n" % os.getpid())
        with os.fdopen(control, "rb", closefd=False) as orders:
            launch = msgspec.json.decode(orders.readline(), type=Launch)
        os.environ.clear()
        os.environ.update(launch.environment)
        os.chdir(launch.home)
        _take_streams(terminal)
        status = cli.main(launch.arguments)
        sys.stdout.flush()
    finally:
        with suppress(OSError):
            os.write(control, b"%d\n" % status)
        # Tidying up would only copy the shared pages.
        os._exit(status)


def _take_streams(terminal: int) -> None:
    for number in range(3):
        os.dup2(terminal, number)
    os.close(terminal)
    # Python chose how to buffer the old ones by what they were then.
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        stream = os.fdopen(number, "w" if number else "r", buffering=1, closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


if __name__ == "__main__":
    _serve()
