import asyncio
import json
import shutil
import sqlite3
import threading
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from nox_protocol.wire.requests import AskForLadder, AskForPlayer
from nox_server.state.player import Player
from nox_server.state.table import Application, Holder, Ousting
from nox_server.storage import games, ladder, results, schema, tournaments
from nox_server.storage.database import open_database
from nox_server.storage.folder import DATABASE_FILE
from tests.support.archive import fill

QUESTIONS = {
    "the history of somebody who played": partial(results.history, Player(1, "P0"), None),
    "the history of a stranger": partial(results.history, Player(99, "Cy"), None),
    "past tournaments": partial(tournaments.finished, 25),
    "the ladder of a later evening": partial(ladder.ladder, AskForLadder(since=1)),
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
def test_these_questions_take_no_more_steps_in_a_larger_archive(tmp_path, private):
    fill(tmp_path, 900, private, tournaments=30)
    (larger := tmp_path / "larger").mkdir()
    fill(larger, 1800, private, tournaments=60)
    few, many = steps_to_answer(tmp_path), steps_to_answer(larger)
    assert all(0 < many[name] <= 1.05 * few[name] for name in QUESTIONS), (few, many)


@pytest.mark.parametrize("private", [False, True])
def test_what_a_release_stored_about_latecomers_and_removals_is_carried_over(private):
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
        f"INSERT INTO finishes VALUES (1, 1, 0, 'standard', 1, {private:d});"
        "INSERT INTO results VALUES (1, 0, 1, 'Ann', 20, 0, 9, 1400);"
        "INSERT INTO results VALUES (1, 1, 2, 'Cy', 160, 1, 70, 1600);"
        "INSERT INTO ratings VALUES (1, 22, 8, 1), (2, 28, 8, 1)"
    )
    schema.migrate(database)
    for person in (ann, bob, cy):
        (game,) = results.history(person, None, database).games
        assert (game.players, game.earlier) == (("Ann", "Cy"), ((), ("Bob",)))
    pages = [ladder.player_page(ann, AskForPlayer(name), database) for name in ("Ann", "Bob", "Cy")]
    facts = [(page.games, page.wins, page.best_kitty, page.ratings) for page in pages]
    public = [(1, 0, 9, (1400,)), (1, 1, 70, (1600,)), (1, 0, 0, ())]
    assert facts == ([(0, 0, 0, each[3]) for each in public] if private else public)
    ((running, _),) = games.unfinished(database)
    assert running.header.seats[1].earlier == (Holder("Bob", 0, 2),)
    assert running.header.removed == (bob,)
    assert running.header.applications == (Application(Player(7, "Di"), 1),)
    assert running.header.refused == ((8, 0), (8, 1))
    assert running.header.oustings == (Ousting(ann.id, bob.id, 1, ahead=True),)
    database.close()


@pytest.mark.parametrize(
    ("release", "table"),
    [
        ("0.1.0", [("North", 1, 0.5, 0), ("Éast", 0, 0.5, 0)]),
        ("0.2.0", [("North", 1, 0.5, 0), ("Éast", 0, 0.5, 0)]),
        (
            "0.2.0/tournament",
            [
                ("South", 1, 0.25, 24),
                ("East", 0, 0.25, 16),
                ("North", 0, 0.25, 8),
                ("West", 0, 0.25, 0),
            ],
        ),
    ],
)
def test_a_releases_games_and_points_are_on_the_ladder(tmp_path, release, table):
    shutil.copy(Path(__file__).parents[2] / "releases" / release / DATABASE_FILE, tmp_path)
    with closing(open_database(tmp_path)) as database:
        (date,) = database.execute("SELECT date FROM finishes").fetchone()
        standings = ladder.ladder(AskForLadder(date, date + 1), database).standings
        page = ladder.player_page(Player(0, ""), AskForPlayer(table[0][0]), database)
    assert [(s.name, s.wins, s.fair_share, s.points) for s in standings if not s.bot] == table
    assert {(o.name, o.ahead) for o in page.opponents} == {(row[0], 1) for row in table[1:]}


async def test_a_move_does_not_wait_for_a_question(host, monkeypatch):
    asked, may_answer, answer = threading.Event(), threading.Event(), ladder.ladder

    def slow_ladder(request, database):
        asked.set()
        may_answer.wait()
        return answer(request, database)

    monkeypatch.setattr(ladder, "ladder", slow_ladder)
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
