"""The operator's log: short lines on standard output, and the details of any bug in a file."""

import io
import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Full, Queue

from nox_protocol.wire.text import harmless

_BACKLOG_LINES = 10_000
_FLUSH_SECONDS = 1.0


class _Console(logging.Handler):
    """Writes from a thread, so that a paused terminal or a full pipe never stops a game."""

    def __init__(self, details: Path) -> None:
        super().__init__()
        self._details = details
        self._records: Queue[logging.LogRecord | None] = Queue(_BACKLOG_LINES)
        self._thread = threading.Thread(target=self._write, name="log", daemon=True)
        self._thread.start()

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(Full):
            self._records.put_nowait(record)

    def finish(self) -> None:
        with suppress(Full):
            self._records.put_nowait(None)
        self._thread.join(_FLUSH_SECONDS)

    def _write(self) -> None:
        formatter = logging.Formatter()
        # Unbuffered and apart from sys.stdout, whose lock a stuck write would hold at exit.
        output = io.FileIO(sys.stdout.fileno(), "w", closefd=False)
        while (record := self._records.get()) is not None:
            line = f"{formatter.formatTime(record, '%H:%M:%S')}  {harmless(record.getMessage())}"
            if record.exc_info:
                with suppress(OSError), self._details.open("a", encoding="utf-8") as file:
                    print(formatter.formatTime(record), formatter.format(record), file=file)
                line += f" Details are in {self._details}."
            with suppress(OSError):
                output.write(f"{line}\n".encode(sys.stdout.encoding, "backslashreplace"))


@contextmanager
def logging_to_console(data: Path) -> Iterator[None]:
    console = _Console(data / "errors.log")
    logging.getLogger().addHandler(console)
    logging.getLogger("nox_server").setLevel(logging.INFO)
    try:
        yield
    finally:
        console.finish()
