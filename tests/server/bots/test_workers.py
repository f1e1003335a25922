import asyncio
import os
import time
from contextlib import aclosing
from functools import partial

from nox_server.bots import workers
from nox_server.bots.workers import Workers


async def outcome(pool, work):
    done = asyncio.get_running_loop().create_future()
    pool.run(work, done.set_result)
    return await done


async def test_a_job_that_kills_its_worker_is_tried_twice_and_harms_no_other(caplog):
    async with aclosing(Workers(1, job_seconds=30)) as pool:
        jobs = [outcome(pool, partial(os._exit, 1)), outcome(pool, partial(abs, -7))]
        assert await asyncio.gather(*jobs) == [None, 7]
    assert caplog.text.count("has died") == 2


async def test_a_job_that_never_ends_is_given_up(caplog):
    async with aclosing(Workers(1, job_seconds=0.3)) as pool:
        assert await outcome(pool, partial(time.sleep, 600)) is None
    assert caplog.text.count("hangs") == 2


async def test_a_long_job_is_not_taken_for_a_hung_worker(monkeypatch):
    async with aclosing(Workers(1, job_seconds=30)) as pool:
        first = await outcome(pool, os.getpid)
        monkeypatch.setattr(workers, "_SILENT_SECONDS", 1)
        await outcome(pool, partial(time.sleep, 1.5))
        assert await outcome(pool, os.getpid) == first


async def test_a_bug_in_a_job_is_logged_and_keeps_the_worker(caplog):
    async with aclosing(Workers(1, job_seconds=30)) as pool:
        first = await outcome(pool, os.getpid)
        assert await outcome(pool, partial(divmod, 1, 0)) is None
        assert await outcome(pool, os.getpid) == first
    assert "ZeroDivisionError" in caplog.text
