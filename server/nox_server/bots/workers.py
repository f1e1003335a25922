"""Processes that start on first use and never outlive the server."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")


class Workers:
    def __init__(self, most: int) -> None:
        self._most = most
        self.pending = 0
        self._pool: Executor | None = None

    def run(self, work: Callable[[], T], done: Callable[[T | None], None]) -> None:
        """Call `done` later, once: with the result, or None if the work failed or was cancelled."""

        def finished(future: asyncio.Future[T]) -> None:
            self.pending -= 1
            if not future.cancelled() and (error := future.exception()):
                log.error("A bot failed while it was thinking.", exc_info=error)
            done(None if future.cancelled() or future.exception() else future.result())

        loop = asyncio.get_running_loop()
        try:
            self._pool = self._pool or _new_pool(self._most)
            loop.run_in_executor(self._pool, work).add_done_callback(finished)
            self.pending += 1
        except (BrokenExecutor, OSError):
            # A worker was killed or could not start. The next job gets a new pool.
            log.exception("The bots have lost their process.")
            self.close()
            loop.call_soon(done, None)

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _new_pool(most: int) -> Executor:
    # Imported here, because most servers never start a worker.
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # A fork would copy the server's sockets, its lock and its threads' state.
    return ProcessPoolExecutor(most, get_context("spawn"), _prepare_worker)


def _prepare_worker() -> None:
    from multiprocessing import parent_process

    def follow_the_server() -> None:
        if server := parent_process():
            server.join()
        os._exit(0)

    # The matrices are small, so more threads would only spin.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_the_server, daemon=True).start()
