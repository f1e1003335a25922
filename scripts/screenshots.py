"""Remake the pictures in docs/ by playing the real client against a real server."""

import os
import re
import select
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from scripts.svg import Frame, animation, picture
from tests.support.process import ServerProcess
from tests.support.terminal import ENTER, ESCAPE, Terminal, start_against_a_bot

PROGRAMS = Path(sys.executable).parent
PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
DESKTOP, PHONE = (104, 32), (46, 36)
BOTS, BOT_SECONDS = 3, 0.9
LEAST_DAMAGE = 10
_COLOURS = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
_MY_TURN, _SUMMARY, _OVER = "Pick a card", "Press Space", "Final scores"
# Output that is closer together than this is one repaint.
_REPAINT_SECONDS = 0.01


class Attack(NamedTuple):
    damage: int
    card: str
    place: str


class Stage:
    """A game outlives its server, so it can be hurried along and then go on at a human pace."""

    def __init__(self, home: str) -> None:
        self._home, self._port = home, 0

    @contextmanager
    def open(self, size: tuple[int, int] = DESKTOP, pace: float = 0) -> Iterator[Terminal]:
        data, flags = Path(self._home, "data"), ("--pace", pace, "--no-announce")
        server = ServerProcess(PROGRAMS / "nox-server", data, *flags, port=self._port)
        self._port = server.address.port
        command = [PROGRAMS / "nox-client", server.address, "--name", "North"]
        environment = {"HOME": self._home, "PATH": os.defpath, **_COLOURS}
        try:
            with closing(Terminal(command, environment, size)) as terminal:
                yield terminal
        finally:
            server.kill()


class Camera:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self.film: list[tuple[Frame, float]] = []

    def hold(self, seconds: float) -> Frame:
        self.film.append((Frame.of(self._terminal.screen), seconds))
        return self.film[-1][0]

    def roll(self, keys: str) -> None:
        """Film all that follows the keys, until the bots have had their say."""
        terminal, repaints = self._terminal, [(0.0, b"")]
        os.write(terminal.fileno(), keys.encode())
        # Emulating is slow, so it waits until the times have been taken.
        while select.select([terminal], [], [], BOT_SECONDS + 0.6)[0]:
            now, data = time.monotonic(), os.read(terminal.fileno(), 1 << 16)
            if now - repaints[-1][0] < _REPAINT_SECONDS:
                data = repaints.pop()[1] + data
            repaints.append((now, data))
        ends = [when for when, _ in repaints[2:]] + [repaints[-1][0] + 0.5]
        for (when, data), end in zip(repaints[1:], ends, strict=True):
            terminal.take(data)
            self.hold(end - when)


def press(terminal: Terminal, keys: str, part: Callable[[list[str]], object]) -> None:
    """Wait until that part of the screen's lines has changed."""
    before = part(terminal.text.split("\n"))
    terminal.type(keys)
    terminal.wait_until(lambda: part(terminal.text.split("\n")) != before)


def prompt(lines: list[str]) -> str:
    return " ".join(lines[-4:-1])


def progress(lines: list[str]) -> str:
    return lines[0][:40]


def best_attack(terminal: Terminal) -> Attack:
    """Try every card on every place, and read what it would do. The card is put back."""
    attacks = [Attack(0, "1", "a")]
    for card in "123":
        press(terminal, card, prompt)
        letters = set(re.findall(r"(?<=[ ─] )[a-z](?= [ ─])", terminal.text)) - {"a"}
        for place in sorted(letters):
            press(terminal, place, prompt)
            said = prompt(terminal.text.split("\n"))
            if (worths := re.search(r"bot.*: (\d+)\W+(\d+)", said)) and "Ends" not in said:
                attacks.append(Attack(int(worths[1]) - int(worths[2]), card, place))
        press(terminal, ESCAPE, prompt)
    return max(attacks)


def play_until(terminal: Terminal, wanted: Callable[[], bool]) -> bool:
    """False if the game ended first."""
    while (state := terminal.wait_for(f"{_MY_TURN}|{_SUMMARY}|{_OVER}")[0]) != _OVER:
        if state == _MY_TURN and wanted():
            return True
        press(terminal, " " if state == _SUMMARY else f"1{ENTER}", progress)
    return False


def is_promising(terminal: Terminal) -> bool:
    """There are totals to show, the round has a while to go, and somebody has much to lose."""
    text = terminal.text
    worths = [int(each) for each in re.findall(r"bot[^╮\n]*─ (\d+)", text)]
    if "Round 1 " in text or "last" in text or max(worths, default=0) < 2 * LEAST_DAMAGE:
        return False
    return best_attack(terminal).damage >= LEAST_DAMAGE


def film_a_lap(terminal: Terminal) -> str | None:
    """None if the round ended in it."""
    terminal.wait_for(_MY_TURN)
    attack, camera = best_attack(terminal), Camera(terminal)
    camera.hold(1.2)
    press(terminal, attack.card, prompt)
    camera.hold(1.4)
    press(terminal, attack.place, prompt)
    poster = camera.hold(2)
    camera.roll(ENTER)
    camera.hold(1.2)
    return animation(camera.film, poster) if _MY_TURN in terminal.text else None


def shoot(stage: Stage) -> dict[str, str] | None:
    """None if this game had no lap worth showing."""
    with stage.open() as terminal:
        start_against_a_bot(terminal, BOTS)
        if not play_until(terminal, lambda: is_promising(terminal)):
            return None
        attack = best_attack(terminal)
    with stage.open(PHONE) as terminal:
        terminal.wait_for(_MY_TURN)
        press(terminal, attack.card, prompt)
        press(terminal, attack.place, prompt)
        phone = picture(terminal.screen)
    with stage.open(pace=BOT_SECONDS) as terminal:
        if (game := film_a_lap(terminal)) is None:
            return None
    with stage.open() as terminal:
        play_until(terminal, lambda: False)
        while terminal.read(0.5):
            pass
        return {"game": game, "phone": phone, "game-over": picture(terminal.screen)}


def main() -> None:
    pictures = None
    while pictures is None:
        with tempfile.TemporaryDirectory() as home:
            pictures = shoot(Stage(home))
    PICTURES.mkdir(exist_ok=True)
    for name, source in pictures.items():
        (PICTURES / f"{name}.svg").write_text(source, encoding="utf-8")
        print(f"{name}.svg: {len(source.encode()) // 1000} KB")


if __name__ == "__main__":
    main()
