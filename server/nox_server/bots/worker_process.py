"""A worker's process: pickled jobs come in and outcomes go out, until its input ends."""

import os
import sys
import threading
import time
import traceback
from queue import SimpleQueue

from nox_server.parent_death import continue_on_parent_death
from nox_stdio import take_input

LENGTH_BYTES = 4
_BEAT_SECONDS = 0.25


class JobError(Exception):
    """A job raised. Its text is the traceback."""


def framed(body: bytes) -> bytes:
    """An empty frame from a worker says that it is still thinking."""
    return len(body).to_bytes(LENGTH_BYTES) + body


def _main() -> None:
    import pickle

    jobs: SimpleQueue[bytes] = SimpleQueue()
    thinking, writing = threading.Event(), threading.Lock()
    server = take_input()

    def send(body: bytes) -> None:
        with writing:
            sys.stdout.buffer.write(framed(body))
            sys.stdout.buffer.flush()

    def listen() -> None:
        while length := server.read(LENGTH_BYTES):
            jobs.put(server.read(int.from_bytes(length)))
        os._exit(0)

    def beat() -> None:
        while thinking.wait():
            send(b"")
            time.sleep(_BEAT_SECONDS)

    continue_on_parent_death()
    for task in (listen, beat):
        threading.Thread(target=task, daemon=True).start()
    while job := jobs.get():
        thinking.set()
        try:
            outcome = pickle.loads(job)()
        except Exception:
            outcome = JobError(traceback.format_exc())
        thinking.clear()
        send(pickle.dumps(outcome))


if __name__ == "__main__":
    # Under its own name, so that the server can unpickle a JobError.
    from nox_server.bots import worker_process

    worker_process._main()
