"""Runs jobs against the database in grouped transactions."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Callable, Sequence
from queue import SimpleQueue
from typing import Any, Protocol, TypeVar

from nox_protocol.wire.errors import RefusedError
from nox_server.storage.failures import is_locked, refusal_to_save

log = logging.getLogger(__name__)

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]
"""A job that refuses must do so before it writes. It may be run again after a rollback.

The store runs it on the loop, so a question that may take long is for the `Archive`.
"""
_Entry = tuple[Job[Any], Callable[[Any], None]]
_Batch = tuple[list[_Entry], list[Any] | None]
"""With the jobs' results, if they have run and only the commit is left."""


class Store(Protocol):
    def run(self, job: Job[T], done: Callable[[T | RefusedError], None]) -> None:
        """Queue `job`. `done` is called in order, with its result once durable, or a refusal."""


def ignore(result: object) -> None:
    """A callback for a job whose outcome does not matter."""


def commit_together(
    database: sqlite3.Connection, jobs: Sequence[Job[Any]], begun: list[Any] | None = None
) -> list[Any]:
    """One transaction and one disk sync for all jobs. Returns a result or a refusal for each.

    `begun` holds their results if they have run already, in a transaction that is still open.
    """
    try:
        results = _begin(database, jobs) if begun is None else begun
        database.execute("COMMIT")
    except Exception as error:
        _roll_back(database)
        # Behind a lock, each job alone would only wait all over again.
        if len(jobs) > 1 and not is_locked(error):
            # One by one, so that a job which only reads, or is not at fault, still succeeds.
            return [commit_together(database, [job])[0] for job in jobs]
        return [refusal_to_save(error)] * len(jobs)
    return results


class ThreadedStore:
    """A store that syncs on a thread. Jobs that arrive during one commit form the next.

    They run on the loop, and only the waiting is done on a thread. There each statement would have
    to win the interpreter back from a busy loop, which takes up to 5 ms.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Entry] = []
        self._busy = self._closed = False
        self._patience = database.execute("PRAGMA busy_timeout").fetchone()[0]
        # The loop must never wait for another program's lock.
        self._wait_for_locks(0)
        self._batches: SimpleQueue[_Batch | None] = SimpleQueue()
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
        self._closed = True
        self._batches.put(None)
        self._thread.join()

    def _hand_over(self) -> None:
        batch, self._waiting = self._waiting, []
        self._busy = bool(batch)
        if batch and not self._closed:
            try:
                begun = _begin(self._database, [job for job, _ in batch])
            except Exception:
                # The thread tries again: it can wait for a lock, and finds the job at fault.
                _roll_back(self._database)
                begun = None
            self._batches.put((batch, begun))

    def _work(self) -> None:
        for batch, begun in iter(self._batches.get, None):
            if begun is None:
                self._wait_for_locks(self._patience)
            results = commit_together(self._database, [job for job, _ in batch], begun)
            if begun is None:
                self._wait_for_locks(0)
            self._loop.call_soon_threadsafe(self._deliver, batch, results)

    def _wait_for_locks(self, milliseconds: int) -> None:
        self._database.execute(f"PRAGMA busy_timeout = {milliseconds}")

    def _deliver(self, batch: list[_Entry], results: list[Any]) -> None:
        for (_, done), result in zip(batch, results, strict=True):
            try:
                done(result)
            except Exception:
                log.exception("A stored change could not be announced.")
        self._hand_over()


def _begin(database: sqlite3.Connection, jobs: Sequence[Job[Any]]) -> list[Any]:
    database.execute("BEGIN IMMEDIATE")
    return [_attempt(job, database) for job in jobs]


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
