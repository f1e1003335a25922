import os

import pytest

from nox_server.moderation.orders import Order
from nox_server.settings import StartError
from nox_server.startup.operator_commands import carry_out, new_seat_code

NOBODY = 65534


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
