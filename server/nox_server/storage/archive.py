"""Read-only queries on their own thread and connection, so that no commit waits for one."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol, TypeVar

from nox_protocol.wire.errors import RefusedError
from nox_server.storage.database import open_for_reading
from nox_server.storage.failures import refusal_to_read
from nox_server.storage.store import Job

T = TypeVar("T")


class Archive(Protocol):
    def read(self, job: Job[T], done: Callable[[T | RefusedError], None]) -> None:
        """Run `job` on a snapshot with all that anybody has been shown, and call `done` later."""


def read_once(database: sqlite3.Connection, job: Job[T]) -> T | RefusedError:
    try:
        with database:
            database.execute("BEGIN")
            return job(database)
    except RefusedError as refusal:
        return refusal
    except Exception as error:
        return refusal_to_read(error)


class ThreadedArchive:
    """An archive whose thread and connection are made for the first query."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._database: sqlite3.Connection | None = None
        self._thread = ThreadPoolExecutor(1, "archive")

    def read(self, job: Job[T], done: Callable[[T | RefusedError], None]) -> None:
        def answered(answer: asyncio.Future[T | RefusedError]) -> None:
            if not answer.cancelled():
                done(answer.result())

        loop = asyncio.get_running_loop()
        loop.run_in_executor(self._thread, self._read, job).add_done_callback(answered)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        if self._database is not None:
            self._database.close()

    def _read(self, job: Job[T]) -> T | RefusedError:
        try:
            self._database = self._database or open_for_reading(self._folder)
        except sqlite3.Error as error:
            return refusal_to_read(error)
        return read_once(self._database, job)
