import asyncio
import json
import sqlite3
import threading
from contextlib import closing
from functools import partial

import pytest

from nox_server.state.player import Player
from nox_server.state.table import Application, Holder, Ousting
from nox_server.storage import games, results, schema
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


def test_what_a_release_stored_about_latecomers_and_removals_is_carried_over():
    database = sqlite3.connect(":memory:", isolation_level=None)
    schema.migrate(database, schema.MIGRATIONS[:2])
    ann, bob, cy = (Player(n, name) for n, name in enumerate(("Ann", "Bob", "Cy"), 1))
    database.executemany(
        "INSERT INTO players (id, name, name_key, seen, played) VALUES (?, ?, lower(?), 0, 1)",
        [(each.id, each.name, each.name) for each in (ann, bob, cy)],
    )
    taken = {"name": "Cy", "player": 3, "latecomer": True, "starter": 2, "ahead_of": 0}
    header = {"code": "BCDF", "secret": "A" * 43 + "=", "started": True, "barred": [2]}
    header["options"] = {"variant": "standard", "capacity": 2, "hints": False, "private": True}
    header |= {"applicant": {"id": 7, "name": "Di"}, "wanted_seat": 1, "declined": [8]}
    header["seats"] = [{"name": "Ann", "player": 1}, taken]
    query = "INSERT INTO games (id, header, moves, changed, finished) VALUES (?, ?, x'', 0, ?)"
    database.executemany(query, [(1, json.dumps(header), 1), (2, json.dumps(header), 0)])
    database.execute("INSERT INTO games VALUES (3, '{', x'', 0, 1)")
    database.executescript(
        "INSERT INTO finishes VALUES (1, 1, 0, 'standard', 1, 1);"
        "INSERT INTO results VALUES (1, 0, 1, 'Ann', 20, 0, 9, 1400);"
        "INSERT INTO results VALUES (1, 1, 2, 'Cy', 160, 1, 70, 1600);"
        "INSERT INTO ratings VALUES (1, 22, 8, 1), (2, 28, 8, 1)"
    )
    schema.migrate(database)
    for person in (ann, bob, cy):
        (game,) = results.history(person, None, database).games
        assert (game.players, game.earlier) == (("Ann", "Cy"), ((), ("Bob",)))
    pages = [results.player_page(name, database) for name in ("Ann", "Bob", "Cy")]
    facts = [(page.games, page.wins, page.best_kitty, page.ratings) for page in pages]
    assert facts == [(1, 0, 9, (1400,)), (1, 1, 70, (1600,)), (1, 0, 0, ())]
    ((running, _),) = games.unfinished(database)
    assert running.header.seats[1].earlier == (Holder("Bob", 0, 2),)
    assert running.header.removed == (bob,)
    assert running.header.applications == (Application(Player(7, "Di"), 1),)
    assert running.header.refused == ((8, 0), (8, 1))
    assert running.header.oustings == (Ousting(ann.id, bob.id, 1, ahead=True),)
    database.close()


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
