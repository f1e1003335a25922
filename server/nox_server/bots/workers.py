"""Processes that start on first use, are replaced when lost, and never outlive the server.

No library's pool will do: the standard one fails every waiting job when a worker dies, and Pebble,
loky and AnyIO neither let a hint go first, nor tell a hang from long thought, nor end a busy worker
when the server is killed.
"""

import asyncio
import logging
import os
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from subprocess import DEVNULL, PIPE
from typing import Any, TypeVar

from nox_server.bots.worker_process import LENGTH_BYTES, JobError, framed

log = logging.getLogger(__name__)

T = TypeVar("T")

# A worker that thinks says so several times a second, and Python starts well within this.
_SILENT_SECONDS = 3.0
_TRIES = 2


class _Worker:
    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None

    async def do(self, work: Callable[[], object]) -> Any:
        """Run one job. Raises OSError or EOFError if the process dies, hangs or cannot start."""
        # Imported here, because a server with no strong bot has no use for it.
        import pickle

        if self._process is None or self._process.returncode is not None:
            self._process = await _start_process()
        jobs, outcomes = self._process.stdin, self._process.stdout
        assert jobs is not None
        assert outcomes is not None
        if jobs.is_closing():
            raise EOFError
        jobs.write(framed(pickle.dumps(work)))
        while True:
            async with asyncio.timeout(_SILENT_SECONDS):
                if length := int.from_bytes(await outcomes.readexactly(LENGTH_BYTES)):
                    return pickle.loads(await outcomes.readexactly(length))

    async def kill(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with suppress(ProcessLookupError):
                process.kill()
            with suppress(TimeoutError):
                async with asyncio.timeout(_SILENT_SECONDS):
                    await process.wait()


class Workers:
    def __init__(self, most: int, job_seconds: float) -> None:
        self._job_seconds = job_seconds
        self._workers = [_Worker() for _ in range(most)]
        self._jobs: set[asyncio.Task[Any]] = set()
        # The one used last goes first, so that a second process starts only when it is needed.
        self._idle = list(self._workers)
        self._urgent: deque[asyncio.Future[_Worker]] = deque()
        self._others: deque[asyncio.Future[_Worker]] = deque()

    @property
    def pending(self) -> int:
        return len(self._jobs)

    @property
    def urgently_waiting(self) -> int:
        return len(self._urgent)

    def run(
        self, work: Callable[[], T], done: Callable[[T | None], None], *, urgent: bool = False
    ) -> None:
        """Call `done` later, once: with the result, or None if the work failed or was cancelled."""

        def finished(job: asyncio.Task[T | None]) -> None:
            self._jobs.remove(job)
            if not job.cancelled() and (error := job.exception()):
                log.error("A bot failed while it was thinking.", exc_info=error)
            done(None if job.cancelled() or job.exception() else job.result())

        turn = asyncio.Future[_Worker]()
        (self._urgent if urgent else self._others).append(turn)
        self._give_turns()
        job = asyncio.create_task(self._do(work, turn))
        self._jobs.add(job)
        job.add_done_callback(finished)

    async def aclose(self) -> None:
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)
        await asyncio.gather(*(worker.kill() for worker in self._workers))

    def _give_turns(self) -> None:
        while self._idle and (line := self._urgent or self._others):
            if not (turn := line.popleft()).cancelled():
                turn.set_result(self._idle.pop())

    async def _do(self, work: Callable[[], T], turn: asyncio.Future[_Worker]) -> T | None:
        worker = await turn
        try:
            for _ in range(_TRIES):
                try:
                    async with asyncio.timeout(self._job_seconds):
                        outcome: T | JobError = await worker.do(work)
                except (OSError, EOFError) as error:
                    log.warning(
                        "A bot's process %s; it is being replaced.", _describe_failure(error)
                    )
                    await worker.kill()
                    continue
                if isinstance(outcome, JobError):
                    raise outcome
                return outcome
            return None
        finally:
            self._idle.append(worker)
            self._give_turns()


def _describe_failure(error: OSError | EOFError) -> str:
    if isinstance(error, TimeoutError):
        return "hangs"
    return "has died" if isinstance(error, EOFError | ConnectionError) else f"failed ({error})"


async def _start_process() -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "nox_server.bots.worker_process"),
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        # The matrices are small, so more threads would only spin.
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        # Out of reach of Ctrl+C. It ends when its input does.
        start_new_session=True,
    )
