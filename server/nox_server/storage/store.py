"""Runs jobs against the database in grouped transactions, off the event loop."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import Any, Protocol, TypeVar

from nox_protocol.wire.errors import Code, RefusedError
from nox_server.storage.failures import primary_code

log = logging.getLogger(__name__)

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]
"""A job that refuses must do so before it writes. It may be run again after a rollback."""
_Entry = tuple[Job[Any], Callable[[Any], None]]


class Store(Protocol):
    def run(self, job: Job[T], done: Callable[[T | RefusedError], None]) -> None:
        """Call `done` later, in order: with the result once it is durable, or with a refusal."""


def ignore(result: object) -> None:
    """For a job whose failure harms nobody."""


def commit_together(database: sqlite3.Connection, jobs: Sequence[Job[Any]]) -> list[Any]:
    """One transaction and one disk sync for all jobs. Returns a result or a refusal for each."""
    try:
        database.execute("BEGIN IMMEDIATE")
        results = [_attempt(job, database) for job in jobs]
        database.execute("COMMIT")
    except Exception as error:
        _roll_back(database)
        if _is_locked(error):
            # Each job alone would only wait for the lock all over again.
            return [_explain(error)] * len(jobs)
        if len(jobs) > 1:
            # One by one, so that a job which only reads, or is not at fault, still succeeds.
            return [commit_together(database, [job])[0] for job in jobs]
        return [_explain(error)]
    return results


class ThreadedStore:
    """Jobs that arrive during one commit form the next."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Entry] = []
        self._busy = False
        self._batches: SimpleQueue[list[_Entry] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="store", daemon=True)
        self._thread.start()

    def run(self, job: Job[T], done: Callable[[T | RefusedError], None]) -> None:
        self._waiting.append((job, done))
        if not self._busy:
            self._busy = True
            # After this turn of the loop, so that all that arrived in it is committed together.
            self._loop.call_soon(self._hand_over)

    def close(self) -> None:
        """Finish the commit under way. Jobs not yet begun were never shown, and are dropped."""
        self._batches.put(None)
        self._thread.join()

    def _hand_over(self) -> None:
        batch, self._waiting = self._waiting, []
        self._busy = bool(batch)
        if batch:
            self._batches.put(batch)

    def _work(self) -> None:
        while (batch := self._batches.get()) is not None:
            results = commit_together(self._database, [job for job, _ in batch])
            self._loop.call_soon_threadsafe(self._deliver, batch, results)

    def _deliver(self, batch: list[_Entry], results: list[Any]) -> None:
        for (_, done), result in zip(batch, results, strict=True):
            try:
                done(result)
            except Exception:
                log.exception("A stored change could not be announced.")
        self._hand_over()


def _attempt(job: Job[T], database: sqlite3.Connection) -> T | RefusedError:
    try:
        return job(database)
    except RefusedError as refusal:
        return refusal


def _roll_back(database: sqlite3.Connection) -> None:
    # After a full disk or an I/O error SQLite may have rolled back already.
    try:
        database.rollback()
    except sqlite3.Error as error:
        log.error("The database could not roll back: %s.", error)


def _explain(error: Exception) -> RefusedError:
    if not isinstance(error, sqlite3.DatabaseError):
        log.error("A database job failed.", exc_info=error)
        return RefusedError(Code.SERVER_ERROR, "The server hit a bug, and nothing was changed.")
    log.error("Nothing can be saved: %s.", error)
    cure = (
        "the program that holds its database lets go" if _is_locked(error) else "its disk is fixed"
    )
    return RefusedError(
        Code.NOT_SAVED,
        f"The server could not save ({error}). Nothing is lost; try again when {cure}.",
    )


def _is_locked(error: Exception) -> bool:
    return primary_code(error) == sqlite3.SQLITE_BUSY
