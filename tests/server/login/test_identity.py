import itertools
import random

import pytest

from nox_client.profile.naming import as_seat_code
from nox_protocol.wire.errors import RefusedError
from nox_server.state import seat_codes
from nox_server.storage import players
from tests.support.world import World


def test_a_name_never_opens_a_seat_and_a_token_does():
    world = World()
    ann, _ = world.table("Zoë", "Bob")
    ann.hang_up()
    stranger = world.visitor()
    for fields in ({}, {"token": "made up"}):
        assert stranger.hello("ZOE\u0308", **fields)["code"] == "name_taken"
    assert stranger.hello("Bob", token=ann.welcome["token"])["code"] == "name_taken"
    assert stranger.hello("Cy", token="made up")["token"] != "made up"
    assert ann.come_back()["name"] == "Zoë"
    assert ann.view["you"] == 0


def test_the_database_holds_no_token_and_no_seat_code():
    world = World()
    welcome = world.visitor("Ann").welcome
    stored = world.database.serialize()
    assert b"Ann" in stored
    for secret in (welcome["token"], welcome["code"], welcome["code"].replace("-", "")):
        assert secret.encode() not in stored
    assert bytes.fromhex(welcome["token"]) not in stored


def test_a_welcome_that_never_arrived_does_not_cost_the_name():
    world = World()
    first, again = (world.visitor("Ann", attempt="a" * 32).welcome for _ in range(2))
    assert again == first
    assert world.visitor().hello("Ann", attempt="b" * 32)["code"] == "name_taken"


def test_a_seat_code_moves_the_seat_to_a_new_machine_and_retires_the_old_secrets():
    world = World()
    ann, bob = world.table("Ann", "Bob")
    spare = world.visitor()
    assert spare.hello("Ann", code=bob.welcome["code"])["code"] == "bad_code"
    world.wait(1)
    spare.hello("ann", code=f" {ann.welcome['code'].lower().replace('-', ' ')}\r\n")
    assert (spare.view["hand"], ann.errors()) == (ann.view["hand"], ["replaced"])
    assert ann.come_back()["code"] == "name_taken"
    world.wait(1)
    assert ann.hello("Ann", code=ann.welcome["code"])["code"] == "bad_code"
    world.wait(1)
    assert ann.hello("Ann", code=spare.welcome["code"])["type"] == "welcome"


def test_a_released_name_does_not_come_with_its_seat():
    world = World()
    ann, _ = world.table("Ann", "Bob")
    ann.hang_up()
    assert players.release("ANN", world.database)
    assert world.visitor("Ann").welcome["table"] is None


def test_every_seat_code_is_told_from_a_name():
    for number in range(500):
        code = seat_codes.make(random.Random(number).randbytes(16))
        assert as_seat_code(code) == as_seat_code(code.lower().replace("-", "")) == code
    assert [as_seat_code(name) for name in ("Margaret", "Mary Jane", "Mary-Jane")] == [None] * 3


def test_a_guests_key_keeps_every_name_and_opens_the_latest():
    world, tokens = World(), map(str, itertools.count())

    def enter(name, key="key", arriving=False):
        claim = players.Claim(name, None, None, next(tokens), "2222-2222", key, arriving)
        return players.identify(claim, 0, world.database).player

    ann, annie = enter("Ann", arriving=True), enter("Annie")
    assert enter("Ann", arriving=True) == annie != ann
    assert enter("Ann") == ann == enter("root", arriving=True)
    with pytest.raises(RefusedError, match="belongs to someone else"):
        enter("Annie", key="another key")
