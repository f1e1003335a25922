"""Lines in and lines out, with nothing that a screen reader would stumble over."""

import getpass
import sys

from nox_client.errors import text_of
from nox_client.language import STOP, Words, _
from nox_client.plain.keyboard import LONGEST_LINE, Keyboard
from nox_client.session.client import Client
from nox_client.session.questions import Question, Value
from nox_client.terminal import shown_as
from nox_client.wording.vocabulary import Vocabulary
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.text import harmless


class QuitError(Exception):
    """The person typed the word that ends the program."""


class Console:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._last_password = ""
        self._keyboard = Keyboard()

    def say(self, *sentences: Words) -> None:
        """Each on a line, with a full stop if it has none, at which a screen reader pauses."""
        for text in filter(None, map(self._client.language.plain, sentences)):
            self.write(text if text[-1] in ".?!:…。？！：" else (text, STOP))

    def write(self, *lines: Words) -> None:
        """As they are, for what may be copied."""
        encoding = self._client.reader.encoding
        for text in map(self._client.language.plain, lines):
            print("".join(shown_as(each, encoding) for each in text), flush=True)

    async def listen(self) -> str:
        """The next line, tidied. Raises QuitError, or EOFError when there are no more."""
        return self._unless_quit(await self._next_line())

    async def ask(self, question: Question[Value]) -> Value:
        if question.secret:
            # A password can be any word, so quit counts only once the server has refused it.
            self._unless_quit(self._last_password)
            self._last_password = await self._ask_unseen(question.text)
            return question.read(self._last_password)
        while True:
            self.say(question.text)
            if self._meant(line := await self.listen()) in ("help", "?"):
                self.say(_("Answer the question first, or type quit."))
                continue
            try:
                return question.read(line)
            except RefusedError as error:
                self.say(text_of(error))

    async def _ask_unseen(self, question: Words) -> str:
        if sys.platform == "win32" and self._keyboard.is_terminal():
            if self._keyboard.reading:
                # That read cannot be called off, and shows what is typed.
                self.say(_("Press Enter, and then you will be asked for the password."))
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
                self.say(
                    _("That line was over {most} bytes long, so it did nothing.", most=LONGEST_LINE)
                )
            else:
                return harmless(line.decode(sys.stdout.encoding, "replace"))
        raise EOFError

    def _meant(self, line: str) -> str:
        return Vocabulary(self._client.language, "command", ("help", "quit")).word(line)

    def _unless_quit(self, line: str) -> str:
        if self._meant(line) in ("quit", "exit"):
            raise QuitError
        return line
