"""Lines in and lines out, with nothing that a screen reader would stumble over."""

import getpass
import sys

from nox_client.backends.backend import Login
from nox_client.keyboard_layouts import as_american
from nox_client.plain.keyboard import LONGEST_LINE, Keyboard
from nox_client.session.prompts import Prompt
from nox_client.terminal import ascii_letter
from nox_client.wording.narration import CardName, Change, Figure, Part, Phrase, Who
from nox_protocol.game.cards import COLOUR_OF
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.text import harmless


class QuitError(Exception):
    """The person typed the word that ends the program."""


class Console:
    def __init__(self, *, ascii: bool) -> None:
        self._ascii = ascii
        self._last_password = ""
        self._keyboard = Keyboard()

    def say(self, *phrases: str | Phrase) -> None:
        for phrase in phrases:
            text = phrase if isinstance(phrase, str) else sentence(phrase)
            if self._ascii:
                text = "".join(map(ascii_letter, text))
            print(text, flush=True)

    async def listen(self) -> str:
        """The next line, tidied. Raises QuitError, or EOFError when there are no more."""
        return _unless_quit(await self._next_line())

    async def ask(self, question: str) -> str:
        while True:
            self.say(question)
            if as_american(line := await self.listen()).lower() not in ("help", "?"):
                return line
            self.say("Answer the question first, or type quit.")

    async def prompt(self, prompt: Prompt) -> Login:
        if prompt.secret:
            # A password can be any word, so quit counts only once the server has refused it.
            _unless_quit(self._last_password)
            self._last_password = await self._ask_unseen(prompt.question)
            return prompt.read(self._last_password)
        while True:
            try:
                return prompt.read(await self.ask(prompt.question))
            except RefusedError as error:
                self.say(str(error))

    async def _ask_unseen(self, question: str) -> str:
        if sys.platform == "win32" and self._keyboard.is_terminal():
            if self._keyboard.reading:
                # That read cannot be called off, and shows what is typed.
                self.say("Press Enter, and then you will be asked for the password.")
                await self._next_line()
            self.say(question)
            # It holds up the loop, which has no link to look after until there is a password.
            return harmless(getpass.getpass(""))
        with self._keyboard.without_echo():
            self.say(question)
            return await self._next_line()

    async def _next_line(self) -> str:
        too_long = False
        while line := await self._keyboard.line():
            if len(line) == LONGEST_LINE and not line.endswith(b"\n"):
                too_long = True
            elif too_long:
                # Its tail must not be taken for a command.
                too_long = False
                self.say(f"That line was over {LONGEST_LINE} bytes long, so it did nothing.")
            else:
                return harmless(line.decode(sys.stdout.encoding, "replace"))
        raise EOFError


def _unless_quit(line: str) -> str:
    if as_american(line).lower() in ("quit", "exit"):
        raise QuitError
    return line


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
