import os
import shutil
from pathlib import Path

import pytest

from nox_server.moderation.orders import Order
from nox_server.settings import StartError
from nox_server.startup.operator_commands import carry_out, new_seat_code
from nox_server.storage.database import inspect
from nox_server.storage.folder import DATABASE_FILE, claim_folder
from tests.support.archive import fill

NOBODY = 65534
OLDEST = Path(__file__).parents[2] / "releases" / "0.1.0" / DATABASE_FILE


def release_name(data, name):
    return carry_out(data, Order("release", name))


@pytest.mark.parametrize("command", [new_seat_code, release_name])
def test_a_folder_that_this_user_may_not_enter_is_named(tmp_path, command):
    private, user = tmp_path / "private", os.geteuid()
    private.mkdir(mode=0)
    os.seteuid(user or NOBODY)
    try:
        with pytest.raises(StartError, match=r"may not open .*private.* sudo"):
            command(private / "nox", "Ann")
    finally:
        os.seteuid(user)
        private.rmdir()


def test_a_path_that_cannot_exist_is_named(tmp_path):
    with pytest.raises(StartError, match="name too long"):
        new_seat_code(tmp_path / ("x" * 300), "Ann")


@pytest.mark.skipif(os.geteuid(), reason="only root can act on another user's folder")
def test_roots_command_leaves_a_folder_that_its_owner_can_use(tmp_path):
    fill(tmp_path, 1)
    os.chown(tmp_path / "nox.sqlite3", NOBODY, NOBODY)
    release_name(tmp_path, "P0")
    assert {path.stat().st_uid for path in tmp_path.iterdir()} == {NOBODY}


def test_no_command_upgrades_the_database_under_an_older_server(tmp_path):
    database = Path(shutil.copy(OLDEST, tmp_path))
    with claim_folder(tmp_path), pytest.raises(StartError, match="An older nox-server is running"):
        new_seat_code(tmp_path, "North")
    assert inspect(database) == 1
    assert "seat code of North" in new_seat_code(tmp_path, "North")
