"""Lines in and lines out, with nothing that a screen reader would stumble over."""

import asyncio
import io
import os
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress

from nox_client.backends.backend import Login
from nox_client.session.prompts import Prompt
from nox_client.terminal import ascii_letter
from nox_client.wording.narration import CardName, Change, Figure, Part, Phrase, Who
from nox_protocol.game.cards import COLOUR_OF
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.text import harmless

_LONGEST_LINE = 4096


class Console:
    def __init__(self, *, ascii: bool) -> None:
        self._ascii = ascii
        self._lines: asyncio.Queue[bytes] = asyncio.Queue(1)
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._read, args=[loop], name="keyboard", daemon=True).start()

    def say(self, *phrases: str | Phrase) -> None:
        for phrase in phrases:
            text = phrase if isinstance(phrase, str) else sentence(phrase)
            if self._ascii:
                text = "".join(map(ascii_letter, text))
            print(text, flush=True)

    async def listen(self) -> str:
        """The next line, tidied. Raises EOFError when there are no more."""
        line = await self._lines.get()
        if not line:
            raise EOFError
        return harmless(line.decode(sys.stdout.encoding, "ignore"))

    async def ask(self, question: str, *, secret: bool = False) -> str:
        with _echo(not secret):
            self.say(question)
            return await self.listen()

    async def prompt(self, prompt: Prompt) -> Login:
        while True:
            try:
                return prompt.read(await self.ask(prompt.question, secret=prompt.secret))
            except RefusedError as error:
                self.say(str(error))

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        # Its own reader: one blocked in sys.stdin would hold a lock that Python needs to exit.
        with suppress(OSError, RuntimeError, CancelledError):
            keyboard, line = io.FileIO(0, closefd=False), b"\n"
            while line:
                with suppress(OSError):
                    line = b""
                    line = keyboard.readline(_LONGEST_LINE)
                asyncio.run_coroutine_threadsafe(self._lines.put(line), loop).result()


def sentence(phrase: Phrase) -> str:
    text = words(phrase)
    return text if text.endswith((".", "?", "!")) else f"{text}."


def words(phrase: Phrase) -> str:
    return "".join(map(_spoken, phrase))


def _spoken(part: Part) -> str:
    match part:
        case Who(name):
            return name
        case CardName(card):
            return f"{COLOUR_OF[card]} {card}"
        case Figure(value):
            return str(value)
        case Change(before, after):
            return f"still worth {after}" if before == after else f"worth {before} to {after}"
    return str(part)


@contextmanager
def _echo(on: bool) -> Iterator[None]:
    if on or sys.platform == "win32" or not os.isatty(0):
        yield
        return
    import termios

    usual, hidden = termios.tcgetattr(0), termios.tcgetattr(0)
    hidden[3] &= ~termios.ECHO
    termios.tcsetattr(0, termios.TCSANOW, hidden)
    try:
        yield
    finally:
        with suppress(termios.error):
            termios.tcsetattr(0, termios.TCSANOW, usual)
