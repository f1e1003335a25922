import asyncio

import pytest

from nox_client.backends.backend import Login
from nox_client.backends.remote import RemoteServer
from nox_client.net import handshake
from nox_client.profile.profile import Profile
from nox_protocol.wire import limits
from tests.support.world import World


@pytest.mark.parametrize("fields", [{}, {"password": "wrong"}])
def test_a_password_guards_the_whole_server_even_from_a_token(fields):
    world = World(password="sésame")
    ann = world.visitor("Ann", password="se\u0301same\r\n")
    other = world.visitor("Ann", token=ann.welcome["token"], **fields)
    assert (other.errors(), other.open, ann.open) == (["bad_password"], False, True)


@pytest.mark.parametrize(("settings", "field"), [({"password": "open"}, "password"), ({}, "code")])
def test_guesses_are_answered_one_a_second_however_many_connections_make_them(settings, field):
    world = World(**settings)
    guessers = [world.visitor() for _ in range(50)]
    for number, guesser in enumerate(guessers):
        guesser.send("hello", protocol=1, name="Ann", **{field: f"guess {number}"})
    for seconds in (1, 2, 3):
        world.wait(0.99)
        assert sum(each.errors() == [f"bad_{field}"] for each in guessers) == seconds
    world.wait(47)
    assert all(each.errors() == [f"bad_{field}"] for each in guessers)


def test_many_right_passwords_from_one_address_are_not_slowed():
    world = World(password="open")
    people = [world.visitor() for _ in range(50)]
    for number, person in enumerate(people):
        person.send("hello", protocol=1, name=f"P{number}", password="open")
    world.wait()
    assert all(person.welcome for person in people)


async def test_a_room_of_right_passwords_gets_in_behind_wrong_ones(host):
    await host.start(password="open")
    people = [await host.connect() for _ in range(62)]
    for wrong in people[:2]:
        wrong.send("hello", protocol=1, name="Typo", password="opne")
    await people[0].expect("error")
    hellos = [each.hello(f"P{n}", password="open") for n, each in enumerate(people[2:])]
    assert len({welcome["token"] for welcome in await asyncio.gather(*hellos)}) == 60


def test_right_seat_codes_hold_nobody_up():
    world = World()
    codes = {name: world.visitor(name).welcome["code"] for name in ("Ann", "Bob", "Cy")}
    people = [world.visitor() for _ in codes]
    for person, (name, code) in zip(people, codes.items(), strict=True):
        person.send("hello", protocol=1, name=name, code=code)
    world.wait()
    assert all(person.welcome for person in people)


def test_a_right_password_does_not_speed_up_guesses_at_seat_codes():
    world = World(password="open")
    guessers = [world.visitor() for _ in range(10)]
    for number, guesser in enumerate(guessers):
        code = {"code": f"guess {number}"} if number % 2 else {}
        guesser.send("hello", protocol=1, name=f"P{number}", password="open", **code)
    world.wait(1.9)
    assert sum(each.errors() == ["bad_code"] for each in guessers) == 2


def test_guesses_whose_connection_has_gone_hold_nobody_up():
    world = World(password="open")
    guessers = [world.visitor() for _ in range(50)]
    for guesser in guessers:
        guesser.send("hello", protocol=1, name="Ann", password="wrong")
    world.wait()
    for session in list(world.server._sessions):
        session.close()
    ann = world.visitor("Ann", password="open")
    world.wait(1)
    assert ann.welcome


async def test_the_client_waits_for_its_turn_however_long_that_takes(host, tmp_path, monkeypatch):
    monkeypatch.setattr(handshake.ask, "__defaults__", (0.3,))
    monkeypatch.setattr(limits, "HELLO_SECONDS", 1.5)
    await host.start(password="open")
    for typo in [await host.connect() for _ in range(3)]:
        typo.send("hello", protocol=1, name="Typo", password="opne")
    await host.peers[0].expect("error")
    reports = RemoteServer(Login(host.address, "Ann", "open"), Profile(tmp_path)).reports()
    assert (await anext(reports)).name == "Ann"
    await reports.aclose()
