import pytest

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
    assert guessers[-1].errors() == ["too_fast"]


def test_many_right_passwords_from_one_address_are_not_slowed():
    world = World(password="open")
    people = [world.visitor() for _ in range(50)]
    for number, person in enumerate(people):
        person.send("hello", protocol=1, name=f"P{number}", password="open")
    world.wait()
    assert all(person.welcome for person in people)
