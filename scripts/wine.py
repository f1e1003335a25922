"""Plays Nox with a Windows Python under Wine. Needs Debian or Ubuntu, and micromamba.

Name the checks to run, or leave them out for all. What it sets up is kept in .cache/wine.
"""

import argparse
import asyncio
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import aiohttp

from tests.support.terminal import ENTER, Terminal
from tests.support.web_guest import WebGuest, seat_together

ROOT = Path(__file__).parents[1]
CACHE = ROOT / ".cache" / "wine"
PYTHON = CACHE / "python"
MINGW, LINKER = "binutils-mingw-w64-x86-64", "x86_64-w64-mingw32-ld"
NAME, PASSWORD = "Renée Ж", "pässe"
PATIENCE = 90
ENVIRONMENT = os.environ | {
    "WINEPREFIX": str(CACHE / "prefix"),
    "WINEDEBUG": "-all",
    # numpy needs functions that Wine's own C library lacks.
    "WINEDLLOVERRIDES": "ucrtbase=n,b",
    "LC_ALL": "C.UTF-8",
    "TERM": "xterm-256color",
    "NOX_PACE": "0",
}

# The client, with half an emoji and an absurd mouse report waiting in its console.
AFTER_BAD_KEYS = r"""
import ctypes, sys
from nox_client.cli import main
from textual.drivers import win32
console = ctypes.c_void_p(win32.GetStdHandle(win32.STD_INPUT_HANDLE))
for unit in "\ud83d\x1b[<0;" + "9" * 400 + ";1M":
    record = win32.INPUT_RECORD(1)
    record.Event.KeyEvent.bKeyDown, record.Event.KeyEvent.uChar.UnicodeChar = 1, unit
    written = ctypes.byref(ctypes.c_ulong())
    assert win32.KERNEL32.WriteConsoleInputW(console, ctypes.byref(record), 1, written)
sys.exit(main())
"""


def set_up() -> None:
    def run(*command: object) -> None:
        subprocess.run(list(map(str, command)), check=True, cwd=ROOT, env=ENVIRONMENT)

    if not (shutil.which("wine") and shutil.which(LINKER)):
        apt = ["sudo"] * (os.getuid() != 0) + ["apt-get", "-qq"]
        run(*apt, "update")
        run(*apt, "install", "-y", "--no-install-recommends", "wine", "wine64", MINGW)
    if not (PYTHON / "python.exe").exists():
        if not shutil.which("micromamba"):
            sys.exit("Install micromamba, which fetches the Windows Python.")
        wanted = ("--platform", "win-64", "-c", "conda-forge", "python=3.11")
        run("micromamba", "create", "-qy", "-p", PYTHON, *wanted)
        # pip is put here, as on Linux, and Wine could take this folder for Lib.
        shutil.rmtree(PYTHON / "lib", ignore_errors=True)
    # cryptography needs a function that Wine 8 has only under an older name.
    (exports := CACHE / "random.def").write_text("EXPORTS ProcessPrng = advapi32.SystemFunction036")
    run(LINKER, "--shared", "--entry=0", "-o", PYTHON / "bcryptprimitives.dll", exports)
    if not (CACHE / "prefix").exists():
        run("winecfg", "-v", "win10")
    run(
        *(sys.executable, "-m", "uv", "pip", "install", "--quiet", "."),
        *("--python-platform=x86_64-pc-windows-msvc", "--python-version=3.11"),
        *("--target", PYTHON / "Lib" / "site-packages", "--constraint=constraints.txt"),
        "--reinstall-package=nox-cardgame",
    )


def windows(module: str, *arguments: object) -> list[str]:
    return ["wine", str(PYTHON / "python.exe"), "-P", "-m", module, *map(str, arguments)]


def wait_until(holds: Callable[[], object], explain: Callable[[], str]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.05)


class Piped:
    """A Windows program with pipes for its input and output."""

    def __init__(self, command: list[str], **environment: str) -> None:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen(
            command, env=ENVIRONMENT | environment, encoding="utf-8", bufsize=1, **pipes
        )
        self.text, self._heard = "", 0
        threading.Thread(target=self._read, daemon=True).start()

    def type(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self.process.stdin)

    def hear(self, pattern: str) -> re.Match[str]:
        search = re.compile(pattern).search
        wait_until(lambda: search(self.text, self._heard), lambda: self.text[-3000:])
        match = search(self.text, self._heard)
        self._heard = match.end()
        return match

    def close(self) -> None:
        self.process.kill()
        self.process.wait()

    def _read(self) -> None:
        for line in self.process.stdout:
            self.text += line


class Host:
    """A Windows machine with a server and its web door."""

    def __init__(self, stack: ExitStack) -> None:
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.server = stack.enter_context(closing(Piped(self.serving("data", "--web", 0))))
        self.address = self.server.hear(r"Nox is listening on (\S+)")[1]
        self.link, self.key = self.server.hear(r"opens (http\S+)/(\d+)/").groups()

    def path(self, name: str) -> str:
        return f"Z:{self.folder / name}"

    def serving(self, data: str, *flags: object) -> list[str]:
        where = ("--host", "127.0.0.1", "--port", 0, "--no-announce", "--data", self.path(data))
        return windows("nox_server", *where, "--password", PASSWORD, *flags)

    def client(self, *flags: str, **environment: str) -> closing[Piped]:
        command = windows("nox_client", *flags)
        return closing(Piped(command, NOX_PROFILE=self.path("profile"), **environment))

    @contextmanager
    def console(self, command: list[str]) -> Iterator[Terminal]:
        environment = ENVIRONMENT | {"NOX_PROFILE": self.path("profile")}
        with closing(Terminal(command, environment, (100, 40))) as terminal:
            yield terminal

    def order(self, *flags: str) -> str:
        command = windows("nox_server", "--host", "127.0.0.1", "--data", self.path("data"), *flags)
        with closing(Piped(command)) as operator:
            assert operator.process.wait(PATIENCE) == 0, operator.text
            return operator.hear(r"(?s).+")[0]


def play_by_hints(player: Piped) -> None:
    while player.hear(r"Your turn|Final scores")[0] == "Your turn":
        player.type("hint")
        player.type(player.hear(r"To play it, type (.*)")[1])
    player.type("review")
    player.hear("Costliest moves")


def plain(host: Host) -> None:
    assert "█" in host.server.text, "The QR code is garbled."
    with host.client(host.address, "--name", NAME) as player:
        player.type(PASSWORD, "open target 10", "bot expert", f"say {NAME}", "start")
        player.hear(f"says: {NAME}")
        play_by_hints(player)
        host.server.hear(f"won: .*{NAME}")


def solo(host: Host) -> None:
    with host.client("--solo", "--name", NAME) as player:
        player.type("new expert 10")
        play_by_hints(player)
        player.type("quit")
        assert player.process.wait(PATIENCE) == 0, player.text


def operator(host: Host) -> None:
    with host.client(host.address, "--name", "Zoë Ж", "--password", PASSWORD) as player:
        player.hear("Welcome")
        for flag in ("--seat-code", "--ban", "--unban", "--release"):
            if flag == "--ban":
                assert "Zoë Ж" in host.order("--who")
            assert "Zoë Ж" in host.order(flag, "Zoë Ж")
    with closing(Piped(host.serving("ssh", "--ssh", 0))) as server:
        server.hear("The SSH door needs Unix")


def web(host: Host) -> None:
    async def visit() -> None:
        async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
            guest = WebGuest(session, host.link)
            assert await guest.status("GET", "/") == 200
            tab = await guest.enter("Gäst Ж", host.key, zone="Asia/Taipei")
            await seat_together(tab, target=50)
            await tab.press("Add a bot")
            await tab.wait_for("2 of 6")
            await tab.press("Start the game")
            await tab.play_to_the_end()
            await tab.press("leave")
            await tab.press("Finished games")
            await tab.wait_for(r"Gäst Ж \d")

    asyncio.run(visit())
    host.server.hear("won: .*Gäst Ж")


def console(host: Host) -> None:
    with host.console(host.serving("console")) as server:
        address = server.wait_for(r"listening on (\S+)")[1]
        with host.console(windows("nox_client", address, "--plain", "--name", NAME)) as player:
            player.wait_for("Type it")
            # The question comes a moment before the echo stops.
            time.sleep(0.5)
            player.type(PASSWORD + ENTER)
            player.wait_for("Press Enter")
            player.type(f"say {NAME}{ENTER}")
            player.wait_for(f"says: {NAME}")
            assert PASSWORD not in player.text, player.text
        server.wait_for(f"{NAME} arrived")
        server.type("\x03")
        assert server.wait_for_exit() == 0, server.text


def console_keys(host: Host) -> None:
    """Wine's console garbles the full screen, so only the server can tell that a key arrived."""
    flags = (host.address, "--name", "Keys", "--password", PASSWORD)
    with host.console(["wine", str(PYTHON / "python.exe"), "-c", AFTER_BAD_KEYS, *flags]) as player:
        player.hear("Play")
        while player.read(1):
            pass
        for keys in (ENTER, "b", ENTER):
            player.type(keys)
            while player.read(2):
                pass
        host.server.hear("started a .* game: .*Keys")


CHECKS = {check.__name__: check for check in (plain, solo, operator, web, console, console_keys)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", help=", ".join(CHECKS))
    chosen = parser.parse_args().checks or list(CHECKS)
    if unknown := set(chosen) - set(CHECKS):
        parser.error(f"there is no check named {unknown.pop()}")
    set_up()
    for name in chosen:
        with ExitStack() as stack:
            started = time.monotonic()
            CHECKS[name](Host(stack))
            print(f"{name} passed in {time.monotonic() - started:.0f} s", flush=True)


if __name__ == "__main__":
    main()
