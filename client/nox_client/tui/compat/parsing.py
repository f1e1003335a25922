"""Textual's parser of keys and mouse reports, kept from misreading and from dying."""

from collections.abc import Iterator

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

LARGEST = (1000, 500)


class InputParser:
    """It takes the pieces of an `InputCleaner`."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def messages(self, piece: str) -> Iterator[Message]:
        # Esc and then a key, as a slow link joins them, or that key with Alt: the app decides.
        escaped = piece.startswith("\x1b\x1b") or (len(piece) == 2 and piece[0] == "\x1b")
        for message in self._parse(piece[escaped:]):
            if escaped and isinstance(message, events.Key):
                message = events.Key(f"alt+{message.key}", message.character)
            elif escaped:
                yield events.Key("escape", "\x1b")
            if not isinstance(message, events.Resize) or _is_sane(*message.size):
                yield message

    def _parse(self, piece: str) -> list[Message]:
        if piece == "\x1b":
            return [events.Key("escape", piece)]
        # Textual would type out a sequence that it does not know, or die of its absurd numbers.
        try:
            if len(messages := list(self._parser.feed(piece))) == 1:
                return messages
            # It may be waiting for the rest. A whole sequence makes it give that up.
            list(self._parser.feed("\x1b[I"))
        except (ValueError, ArithmeticError):
            self._parser = XTermParser()
        return []


def _is_sane(columns: int, lines: int) -> bool:
    return 0 < columns <= LARGEST[0] and 0 < lines <= LARGEST[1]
