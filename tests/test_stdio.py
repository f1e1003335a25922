"""What Windows needs of the standard streams, as far as any system can show it."""

import os
import subprocess
import sys

import pytest


def output_of(program, typed=b"", **environment):
    command = [sys.executable, "-c", program]
    return subprocess.check_output(
        command, input=typed, stderr=subprocess.STDOUT, env=os.environ | environment, timeout=60
    )


def test_nothing_else_can_reach_the_input_that_a_thread_waits_on():
    program = """
import os, subprocess
from nox_stdio import take_input
own = take_input()
print(os.read(0, 9), subprocess.check_output(["cat"], close_fds=False), own.read())
"""
    assert output_of(program, b"mine") == b"b'' b'' b'mine'\n"


@pytest.mark.parametrize(("platform", "encoding"), [("win32", "utf-8"), ("linux", "cp1252")])
def test_a_pipe_gets_utf8_on_windows_and_what_was_chosen_elsewhere(platform, encoding):
    program = f"""
import sys
from nox_stdio import prepare_output
sys.platform = "{platform}"
prepare_output(errors="replace")
print("Renée", flush=True)
print("Zoë", file=sys.stderr)
"""
    assert output_of(program, PYTHONIOENCODING="cp1252") == "Renée\nZoë\n".encode(encoding)


@pytest.mark.parametrize("abandoned_read", [False, True])
def test_a_windows_console_is_asked_for_the_password_with_no_read_waiting(abandoned_read):
    program = f"""
import asyncio, contextlib, getpass, os, sys
from nox_client.backends.backend import Login
from nox_client.profile.guest import GuestProfile
from nox_client.session.client import Client
from nox_client.plain.console import Console
from nox_client.session.questions import Question

keys, terminal = os.openpty()
os.dup2(terminal, 0)

def stand_in(_):
    os.write(keys, "pässe\\n".encode())
    return os.read(terminal, 99).decode()

async def main():
    console = Console(Client(Login(mode="none"), GuestProfile()))
    if {abandoned_read}:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(console.listen(), 0.05)
        os.write(keys, b"\\n")
    sys.platform, getpass.getpass = "win32", stand_in
    print(await console.ask(Question("Password", "Type it.", str, secret=True)))

asyncio.run(main())
"""
    said = output_of(program, PYTHONUTF8="1").decode()
    assert said.endswith("Type it.\npässe\n")
    assert ("Press Enter" in said) == abandoned_read
