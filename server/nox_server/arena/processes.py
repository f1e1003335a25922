"""Plays a match in processes that a bot may hang or end. A library's pool could not say who did."""

import ctypes
import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from nox_server.arena.games import Fault, FaultError, Match, Result, load, result_of

# Files are loaded afresh for each batch of games, and the batches do not depend on the cores.
# So even a bot that remembers earlier games gets the same result on any machine.
_BATCHES = 64
_LOAD_SECONDS = 30
_LOOK_SECONDS = 0.1
_HANGS_IN_A_ROW = 3
_NOTE_BYTES = 8192
_SPAWN = multiprocessing.get_context("spawn")


def results(match: Match, cores: int) -> Generator[Result]:
    """In order. Raises FaultError if a file cannot be loaded."""
    # For the workers: small matrices need no threads, and sets of strings must keep one order.
    os.environ.update(OPENBLAS_NUM_THREADS="1", PYTHONHASHSEED="0")
    games, size = range(match.games), -(-match.games // _BATCHES)
    batches = deque(games[start : start + size] for start in games[::size])
    workers = [_Worker(match) for _ in range(min(cores, len(batches)))]
    done, hangs = dict[int, Result](), deque[int | None](maxlen=_HANGS_IN_A_ROW)
    try:
        for number in games:
            while number not in done:
                for worker in workers:
                    if batches and not worker.games:
                        worker.give(batches.popleft())
                busy = [worker for worker in workers if worker.games]
                wait([worker.pipe for worker in busy], _LOOK_SECONDS)
                for worker in busy:
                    done.update(worker.collect())
            yield (result := done.pop(number))
            hangs.append(fault.bot if (fault := result.forfeit) and fault.hung else None)
            if fault and hangs.count(fault.bot) == _HANGS_IN_A_ROW:
                what = f"hung in {_HANGS_IN_A_ROW} games in a row, and forfeits the rest."
                rest = Result.forfeited(match, Fault(fault.bot, None, what))
                yield from (rest for _ in games[number + 1 :])
                return
    finally:
        for worker in workers:
            worker.stop()


class _Worker:
    def __init__(self, match: Match) -> None:
        self._match, self.games = match, range(0)
        self._start()

    def _start(self) -> None:
        self._note = _SPAWN.RawArray(ctypes.c_char, _NOTE_BYTES)
        self._seen, self._waited, self._looked = b"", 0.0, time.monotonic()
        self.pipe, theirs = _SPAWN.Pipe()
        self._process = _SPAWN.Process(target=_work, args=(self._match, theirs, self._note))
        self._process.start()
        theirs.close()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()

    def give(self, games: range) -> None:
        self.games = games
        with suppress(OSError):
            self.pipe.send(games)

    def collect(self) -> Iterator[tuple[int, Result]]:
        if hung := self._is_stuck():
            self.stop()
        alive = self._process.is_alive()
        with suppress(EOFError, OSError):
            while self.pipe.poll():
                if isinstance(result := self.pipe.recv(), Fault):
                    raise FaultError(result)
                yield self._finish(result)
        if alive:
            return
        if (fault := _read(self._seen if hung else bytes(self._note))) is None:
            raise ChildProcessError(f"A worker ended with code {self._process.exitcode}.")
        what = f"did not answer within {self._limit(fault):g} s." if hung else "ended its process."
        fault = fault._replace(what=what, hung=hung)
        if fault.position is None:
            raise FaultError(fault)
        if self.games:
            yield self._finish(Result.forfeited(self._match, fault))
        self._start()
        self.give(self.games)

    def _finish(self, result: Result) -> tuple[int, Result]:
        number, self.games = self.games[0], self.games[1:]
        return number, result

    def _limit(self, fault: Fault) -> float:
        return self._match.move_seconds if fault.position else _LOAD_SECONDS

    def _is_stuck(self) -> bool:
        note, now = bytes(self._note), time.monotonic()
        # Time for which the whole arena was suspended does not count.
        passed = min(now - self._looked, 5 * _LOOK_SECONDS)
        self._waited = self._waited + passed if note == self._seen else 0
        self._seen, self._looked = note, now
        # Only a note that has stood still for a while is sure to be whole.
        fault = _read(note) if self._waited > _LOOK_SECONDS else None
        return fault is not None and self._waited > self._limit(fault)


def _read(note: bytes) -> Fault | None:
    fault: Fault | None = pickle.loads(note)[0] if note[0] else None
    return fault


def _work(match: Match, pipe: Connection, note: Any) -> None:
    def blame(fault: Fault | None) -> None:
        note.raw = pickle.dumps((fault, time.perf_counter())) if fault else b"\0"

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    # What a bot prints must not get into the result.
    os.dup2(2, 1)
    with suppress(EOFError, OSError):
        while True:
            games = pipe.recv()
            try:
                bots = [load(match, index, blame) for index in range(len(match.names))]
            except FaultError as error:
                pipe.send(error.fault)
                continue
            for number in games:
                result = result_of(match, bots, number)
                print(end="", flush=True)
                pipe.send(result)
