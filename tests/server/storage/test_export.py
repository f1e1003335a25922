import csv
import errno
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from nox_server.settings import StartError
from nox_server.startup import options
from nox_server.storage.folder import DATABASE_FILE
from tests.support.archive import fill, spoil

RELEASES = Path(__file__).parents[2] / "releases"


def export(data, target):
    _, command = options.parse(["--data", str(data), "--export", str(target)])
    return command()


def rows_in(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbfgame,")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    fill(tmp_path / "data", 2)
    return tmp_path / "data"


@pytest.fixture
def target(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / "games.csv"


async def test_a_running_servers_public_games_have_a_row_for_each_seat(host, target):
    (zoe,) = await host.table("Zoë", bots=["easy"], target=10, hints=False)
    (bob,) = await host.table("Bob", bots=["easy"], target=10, private=True)
    view, _ = await zoe.finish(), await bob.finish()
    await host.table("Cy", bots=["easy"])
    assert "1 public game," in export(host.data, target)
    (summary,) = (await zoe.ask("history", "history"))["games"]
    date = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(summary["date"]))
    assert rows_in(target) == [
        {"game": str(view["game"]), "date": date, "variant": "standard", "rated": "1"}
        | {"tournament": "", "seat": str(n + 1), "name": name, "bot": str(n), "earlier": ""}
        | {"total": str(view["seats"][n]["score"]), "won": str(int(n in view["winners"]))}
        for n, name in enumerate(("Zoë", "Easy bot"))
    ]


def test_names_stay_text_and_a_seat_that_changed_hands_is_one_row(data, target):
    odd, plain = ["=1+1", "+A1", "-2", "@SUM(A1)", "007", "1/2"], ['a,"b";=1', "2fast 李"]
    with closing(sqlite3.connect(data / DATABASE_FILE)) as database, database:
        renamed = zip(odd + plain, (1, 5, 9, 13, 2, 6, 10, 14), strict=True)
        database.executemany("UPDATE players SET name = ? WHERE id = ?", renamed)
        database.execute("INSERT INTO results VALUES (2, 3, -1, 1, 'P0', 0)")
    export(data, target)
    rows = rows_in(target)
    assert [row["name"] for row in rows] == [*(f"'{name}" for name in odd), *plain]
    assert [row["earlier"] for row in rows] == [""] * 7 + ["'=1+1"]


@pytest.mark.parametrize(
    ("release", "first"),
    [
        ("0.1.0", ["", "North", "96"]),
        ("0.2.0", ["", "North", "60"]),
        ("0.2.0/tournament", ["QFHGG", "South", "49"]),
    ],
)
def test_a_releases_database_is_exported_and_not_upgraded(tmp_path, target, release, first):
    copy = Path(shutil.copy(RELEASES / release / DATABASE_FILE, tmp_path))
    export(tmp_path, target)
    assert [rows_in(target)[0][column] for column in ("tournament", "name", "total")] == first
    assert copy.read_bytes() == (RELEASES / release / DATABASE_FILE).read_bytes()


def test_nothing_is_overwritten_and_a_bad_place_is_named(data, target):
    target.write_text("mine")
    for place, problem in {
        target: "exists, and is left as it is",
        target.parent: "is not a file",
        target.parent / "missing" / "games.csv": "Cannot write .*No such file",
        data / f"{DATABASE_FILE}-journal": "one of a server's own files",
    }.items():
        with pytest.raises(StartError, match=problem):
            export(data, place)
    assert target.read_text() == "mine"
    with pytest.raises(StartError, match="No server has used"):
        export(target.parent, data / "games.csv")


def test_a_failure_leaves_no_file(data, target, monkeypatch):
    def full(_file):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(StartError, match=r"Nothing was exported.*No space left"):
        export(data, target)
    monkeypatch.undo()
    monkeypatch.setattr("nox_server.storage.database._FULL_CHECK_BYTES", 0)
    spoil(data, "results")
    with pytest.raises(StartError, match=r"Nothing was exported.*damaged"):
        export(data, target)
    assert not list(target.parent.iterdir())
