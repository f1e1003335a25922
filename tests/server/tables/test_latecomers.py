import pytest

from tests.support.world import World, finish, restart


@pytest.fixture
def world():
    return World()


@pytest.fixture
def ann(world):
    return world.table("Ann", bots=["easy", "easy"], target=10)[0]


def asking(ann, name, seat):
    person = ann.world.visitor(name)
    person.ask("watch", table=ann.view["table"])
    person.ask("ask_for_seat", seat=seat)
    return person


def heard(person):
    return [(each["reason"], each.get("details")) for each in person.received if "reason" in each]


def test_requests_wait_in_order_and_each_hears_its_outcome(world, ann):
    asked = {"Bob": 1, "Cy": 1, "Dee": 1, "Eve": 2}
    bob, cy, dee, eve = (asking(ann, *each) for each in asked.items())
    for name, agree in ("Bob", False), ("Cy", True):
        assert ann.view["applicant"] == {"name": name, "seat": 1}
        shown = ann.ask("answer_applicant", name=name, agree=agree)
    assert shown["applicant"] == {"name": "Eve", "seat": 2}
    finish(ann, cy)
    assert heard(bob) == [("said_no", {"name": "Easy bot"})]
    assert (heard(cy), cy.view["you"]) == ([], 1)
    assert heard(dee) == [("seat_gone", {"name": "Cy"})]
    assert heard(eve) == [("ended_unanswered", None)]


def test_a_no_holds_for_that_seat_alone(world, ann):
    bob = asking(ann, "Bob", 1)
    ann.ask("answer_applicant", name="Bob", agree=False)
    restart(world, ann, bob)
    bob.ask("watch", table=ann.view["table"])
    assert bob.ask("ask_for_seat", seat=1)["reason"] == "declined"
    assert bob.ask("ask_for_seat", seat=2)["applicant"] == {"name": "Bob", "seat": 2}


def test_the_asker_hears_that_the_seats_owner_is_back(world):
    ann, bob = world.table("Ann", "Bob")
    bob.hang_up()
    world.wait(61)
    cy = asking(ann, "Cy", 1)
    bob.come_back()
    assert heard(cy) == [("seat_gone", {"name": "Bob"})]
    assert "applicant" not in ann.view


def test_somebody_who_dropped_is_passed_over_and_hears_on_their_return(ann):
    bob, _ = asking(ann, "Bob", 1), asking(ann, "Cy", 1)
    bob.hang_up()
    assert ann.view["applicant"]["name"] == "Cy"
    ann.ask("answer_applicant", name="Cy", agree=True)
    bob.come_back()
    bob.ask("watch", table=ann.view["table"])
    assert heard(bob) == [("seat_gone", {"name": "Cy"})]


def test_the_queue_is_bounded_and_the_absent_make_room(world, ann):
    first, *_, last = (asking(ann, f"Fan {number}", 1) for number in range(21))
    assert heard(last) == [("too_many_applicants", None)]
    first.hang_up()
    world.wait(2)
    assert last.ask("ask_for_seat", seat=1)["applicant"]["name"] == "Fan 1"


def test_every_spectator_of_a_private_table_is_listed_to_it_alone(world, monkeypatch):
    monkeypatch.setattr("nox_server.handlers.seating.PEOPLE_PER_PAGE", 22)
    (ann,) = world.table("Ann", bots=["easy"], private=True, start=False)
    for name in (names := [f"Fan {number}" for number in range(25)]):
        world.visitor(name).ask("watch", table=ann.view["table"])
    world.wait(2)
    first = ann.ask("who", watchers=True)
    last = ann.ask("who", watchers=True, after=first["next"])
    assert [each["name"] for each in first["people"] + last["people"]] == names
    assert "next" not in last
    assert world.visitor("Cy").ask("who", watchers=True)["reason"] == "not_at_a_table"
