"""The operator's log: short lines on standard output, and the details of any bug in a file."""

import logging
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Full, Queue

from nox_protocol.wire.text import harmless

_BACKLOG_LINES = 10_000
_FLUSH_SECONDS = 1.0


class ConsoleLog(logging.Handler):
    """A log handler that writes from a thread, so that a paused terminal never stops a game.

    A QueueListener would wait for such a terminal for ever when the server stops.
    """

    def __init__(self, details: Path) -> None:
        super().__init__()
        self.may_write = threading.Event()
        """An event to set once the banner is printed. Until then, lines are held back."""
        self._records: Queue[logging.LogRecord | None] = Queue(_BACKLOG_LINES)
        self._thread = threading.Thread(target=self._write, args=[details], name="log", daemon=True)
        self._thread.start()

    def emit(self, record: logging.LogRecord | None) -> None:
        with suppress(Full):
            self._records.put_nowait(record)

    def finish(self) -> None:
        self.may_write.set()
        self.emit(None)
        self._thread.join(_FLUSH_SECONDS)

    def _write(self, details: Path) -> None:
        self.may_write.wait()
        formatter = logging.Formatter()
        # Unbuffered and apart from sys.stdout, whose lock a stuck write would hold at exit.
        # Not a FileIO, whose bytes a Windows console would take to be in its code page.
        output = os.fdopen(sys.stdout.fileno(), "wb", buffering=0, closefd=False)
        while (record := self._records.get()) is not None:
            line = f"{formatter.formatTime(record, '%H:%M:%S')}  {harmless(record.getMessage())}"
            # A door is another process, and sends its traceback as text.
            bug = formatter.format(record) if record.exc_info else vars(record).get("details")
            if bug:
                with suppress(OSError):
                    details.touch(mode=0o600)
                    with details.open("a", encoding="utf-8") as file:
                        print(formatter.formatTime(record), bug, file=file)
                line += f" Details are in {details}."
            with suppress(OSError):
                output.write(f"{line}\n".encode(sys.stdout.encoding, "backslashreplace"))
