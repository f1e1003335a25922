import asyncio
import sqlite3
import threading
from contextlib import closing
from functools import partial

import pytest

from nox_server.state.player import Player
from nox_server.storage import results, schema
from nox_server.storage.database import open_database
from nox_server.storage.folder import DATABASE_FILE
from tests.support.archive import fill

QUESTIONS = {
    "a player's page": partial(results.player_page, "P0"),
    "the history of somebody who played": partial(results.history, Player(1, "P0"), None),
    "the history of a stranger": partial(results.history, Player(99, "Cy"), None),
    "the ladder": results.ladder,
}


def steps_to_answer(folder):
    counts = dict.fromkeys(QUESTIONS, 0)
    with closing(open_database(folder)) as database:
        for name, question in QUESTIONS.items():
            count = partial(lambda name: counts.update({name: counts[name] + 1}), name)
            database.set_progress_handler(count, 1)
            question(database)
    return counts


@pytest.mark.parametrize("private", [False, True])
def test_no_question_takes_more_steps_in_a_larger_archive(tmp_path, private):
    fill(tmp_path, 900, private)
    (larger := tmp_path / "larger").mkdir()
    fill(larger, 1800, private)
    few, many = steps_to_answer(tmp_path), steps_to_answer(larger)
    assert all(0 < many[name] <= 1.05 * few[name] for name in QUESTIONS), (few, many)


def test_the_tables_for_quick_answers_are_filled_from_older_results(tmp_path):
    fill(tmp_path, 30, private=True)
    with closing(open_database(tmp_path)) as database:
        before = [question(database) for question in QUESTIONS.values()]
        database.executescript(
            "DROP TABLE careers; DROP TABLE past_ratings; DROP TABLE private_finishes;"
            "DROP INDEX open_finishes; DROP INDEX ratings_by_skill; DROP INDEX players_by_game;"
            "CREATE INDEX results_by_player ON results (player); PRAGMA user_version = 2"
        )
        schema.migrate(database, schema.MIGRATIONS[:3])
        assert [question(database) for question in QUESTIONS.values()] == before
    assert (before[0].games, len(before[0].ratings), len(before[1].games)) == (8, 8, 8)


async def test_a_move_does_not_wait_for_a_question(host, monkeypatch):
    asked, may_answer, ladder = threading.Event(), threading.Event(), results.ladder

    def slow_ladder(database):
        asked.set()
        may_answer.wait()
        return ladder(database)

    monkeypatch.setattr(results, "ladder", slow_ladder)
    (ann,), cy = await host.table("Ann", bots=["easy"]), await host.player("Cy")
    cy.send("ladder")
    await asyncio.to_thread(asked.wait)
    try:
        await ann.play_until(lambda view: view["turn"] > 4)
    finally:
        may_answer.set()
    assert await cy.expect("ladder")


async def test_a_question_does_not_wait_for_a_commit(host):
    ann, bob = await host.player("Ann"), await host.player("Bob")
    with closing(sqlite3.connect(host.data / DATABASE_FILE, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        bob.send("create", variant="harsh", seats=2)
        assert await ann.ask("ladder", "ladder")
    assert await bob.expect("view")
