"""Steps in a tournament on a `World`."""

from tests.support.referee import Referee


def ask(person, kind, about=None, **fields):
    return person.ask(kind, tournament=(about or person).tournament["tournament"], **fields)


def placing(person, name):
    return next(each for each in person.tournament["standings"] if each["name"] == name)


def games_of(person):
    return {each["game"] for each in person.received if each["type"] == "view"}


def to_the_end(world, person):
    world.wait_until(lambda: person.tournament["phase"] == "over")
    Referee(world).audit_tournament(person.tournament["tournament"], person.tournament)
    return person.tournament


def to_the_break(world, person):
    world.wait_until(lambda: person.tournament["played"])


def seated_and_still(world, size, games=2, **options):
    """The entrants of each table, none of whom has moved yet."""
    people = world.tournament(size, games, **options)
    for person in people:
        person.eager = False
    world.wait_until(lambda: all(p.view and p.view["phase"] == "playing" for p in people))
    codes = people[0].tournament["tables"]
    return [[each for each in people if each.view["table"] == code] for code in codes]


def wake(people):
    for person in people:
        person.eager = True
        person.come_back()
