import asyncio
import os
import time
from collections import Counter
from contextlib import aclosing
from functools import partial
from random import Random

from nox_protocol.wire.events import Hint
from nox_server.bots import workers
from nox_server.bots.runner import BotRunner
from nox_server.bots.workers import Workers
from tests.support.positions import new_game
from tests.support.waiting import until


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


async def test_an_urgent_job_goes_before_all_that_wait():
    done = []
    async with aclosing(Workers(1, job_seconds=30)) as pool:
        for number in range(5):
            pool.run(partial(abs, number), done.append)
        pool.run(partial(abs, 99), done.append, urgent=True)
        await until(lambda: len(done) == 6)
    assert done == [0, 99, 1, 2, 3, 4]


async def test_bots_think_less_in_a_long_queue_and_a_hint_is_still_given(monkeypatch):
    levels, run = [], Workers.run

    def noting(pool, work, done, **options):
        levels.append(work.args[0])
        run(pool, work, done, **options)

    monkeypatch.setattr(Workers, "run", noting)
    game, answers = new_game(3), []
    position = game.seen_from(game.round.active)
    async with aclosing(BotRunner(Random(0))) as bots:
        for _ in range(200):
            bots.choose(8, position, lambda _, strength: answers.append(strength))
        assert (Counter(levels), len(answers)) == ({8: 16, 7: 112}, 72)
        bots.advise(position, 0, answers.append)
        await until(lambda: len(answers) == 201)
    assert Counter(each for each in answers if type(each) is int) == {8: 16, 7: 112, 6: 72}
    assert [type(each) for each in answers].index(Hint) < 150
