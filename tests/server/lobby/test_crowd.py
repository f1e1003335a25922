import msgpack

from nox_server.lobby import crowd
from tests.support.world import World


def crowds(person):
    return [message for message in person.received if message["type"] == "crowd"]


def test_who_says_where_people_are_but_gives_no_private_table_away():
    world = World()
    code = world.table("Ann", start=False)[0].view["table"]
    world.table("Bob", start=False, private=True)
    world.visitor("Cy").ask("watch", table=code)
    world.visitor("Gone").hang_up()
    assert world.visitor("Dee").ask("who")["people"] == [
        {"name": "Ann", "table": code},
        {"name": "Bob"},
        {"name": "Cy", "table": code, "watching": True},
        {"name": "Dee"},
    ]


def test_who_is_paged(monkeypatch):
    monkeypatch.setattr(crowd, "PEOPLE_PER_PAGE", 2)
    world = World()
    ann, *_ = [world.visitor(name) for name in ("Ann", "Bob", "Cy")]
    last = ann.ask("who", after=ann.ask("who")["next"])
    assert last == {"type": "people", "people": [{"name": "Cy"}]}


def test_the_lobby_hears_of_people_and_tournaments_only_when_they_change():
    world = World()
    ann, old = world.visitor("Ann"), world.visitor("Old")
    ann.ask("list", follow=True, crowd=True)
    old.ask("list", follow=True)
    world.tournament(2, begin=False)
    world.wait(1)
    told = crowds(ann)
    assert (told[0]["count"], told[-1]["count"]) == (2, 4)
    assert told[-1]["tournaments"][0]["entrants"] == 2
    world.wait(60)
    assert (crowds(ann), crowds(old)) == (told, [])


def bytes_for_a_rush(size):
    world = World()
    people = [world.visitor() for _ in range(size)]
    for number, person in enumerate(people):
        person.send("hello", protocol=1, name=f"P{number:03}")
        person.send("list", follow=True, crowd=True)
        world.wait(2 / size)
    world.wait(2)
    assert {crowds(person)[-1]["count"] for person in people} == {size}
    return sum(len(msgpack.packb(crowds(person))) for person in people)


def test_the_cost_grows_with_the_crowd_and_not_with_its_square():
    assert bytes_for_a_rush(240) < 4 * bytes_for_a_rush(80)
