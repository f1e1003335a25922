"""Remake the pictures in docs/ by playing the real client against a real server."""

import os
import sys
import tempfile
from pathlib import Path

from scripts.svg import picture
from tests.support.process import ServerProcess
from tests.support.terminal import DOWN, ENTER, Terminal

PROGRAMS = Path(sys.executable).parent
PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


def save(terminal: Terminal, name: str) -> None:
    PICTURES.mkdir(exist_ok=True)
    (PICTURES / f"{name}.svg").write_text(picture(terminal.screen), encoding="utf-8")


def take_turn(terminal: Terminal) -> bool:
    """False if the round ended instead."""
    if terminal.wait_for("Pick a card|Press Space")[0] != "Pick a card":
        return False
    top_line = terminal.text.partition("\n")[0][:50]
    terminal.type(f"1{ENTER}")
    terminal.wait_until(lambda: not terminal.text.startswith(top_line))
    return True


def play(terminal: Terminal) -> None:
    terminal.wait_for("Play now")
    terminal.type(ENTER)
    terminal.wait_for("waiting room")
    terminal.type("bbb")
    terminal.wait_for("4 of 6")
    terminal.type(ENTER)
    while take_turn(terminal):
        pass
    save(terminal, "summary")
    terminal.type(" ")
    terminal.wait_for("Round 2")
    for _ in range(4):
        take_turn(terminal)
    terminal.wait_for("Pick a card")
    save(terminal, "table")
    terminal.type(f"2{DOWN}")
    terminal.wait_for("Medium bot 2's")
    save(terminal, "aiming")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        colours = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        server = ServerProcess(PROGRAMS / "nox-server", Path(home, "data"))
        command = [PROGRAMS / "nox-client", server.address, "--name", "North"]
        terminal = Terminal(command, {"HOME": home, "PATH": os.defpath, **colours}, (104, 28))
        try:
            play(terminal)
        finally:
            terminal.close()
            server.kill()


if __name__ == "__main__":
    main()
