import random

import pytest

from nox_client.profile.seat_codes import as_seat_code
from nox_server.state import seat_codes
from nox_server.storage import proofs
from tests.support.world import World, finish, guest, order, restart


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


def test_a_seat_code_adds_a_device_and_locks_no_other_out():
    world = World()
    ann, bob = world.table("Ann", "Bob")
    code, spare = ann.welcome["code"], world.visitor()
    assert spare.hello("Ann", code=bob.welcome["code"])["code"] == "bad_code"
    world.wait(1)
    spare.hello("ann", code=f" {code.lower().replace('-', ' ')}\r\n")
    assert (spare.view["hand"], ann.errors()) == (ann.view["hand"], ["replaced"])
    assert guest(world, "Ann", "ssh", code=code).view["you"] == 0
    assert guest(world, "Ann", "cookie", browser=True, code=code).view["you"] == 0
    world.restart()
    for comes_back in (
        lambda: world.visitor("Ann", token=ann.welcome["token"]),
        lambda: world.visitor("Ann", token=spare.welcome["token"]),
        lambda: guest(world, "Ann", "ssh"),
        lambda: guest(world, "Ann", "cookie", browser=True),
    ):
        device = comes_back()
        assert (device.view["you"], device.ask("seat_code")["code"]) == (0, code)
    assert code.replace("-", "").encode() not in world.database.serialize()


def test_an_ssh_key_without_its_doors_secret_signs_in_but_unmasks_no_code():
    world = World()
    code = guest(world, "Ann", "fingerprint secret").welcome["code"]
    assert guest(world, "Ann", "fingerprint secret").ask("seat_code")["code"] == code
    assert guest(world, "Ann", "fingerprint").ask("seat_code")["code"] != code


def test_signing_the_others_out_leaves_one_device_and_one_new_code():
    world = World()
    thief = world.visitor("Ann", attempt="a" * 32)
    old = thief.welcome["code"]
    guest(world, "Ann", "stolen", code=old)
    new = guest(world, "Ann", "phone", browser=True, code=old).ask("sign_out_others")["code"]
    assert thief.come_back()["code"] == "name_taken"
    assert world.visitor("Ann", attempt="a" * 32).errors() == ["name_taken"]
    assert guest(world, "Ann", "stolen").errors() == ["name_taken"]
    assert world.visitor("Ann", code=old).errors() == ["bad_code"]
    world.wait(1)
    assert guest(world, "Ann", "phone", browser=True).ask("seat_code")["code"] == new
    assert world.visitor("Ann", code=new).welcome["name"] == "Ann"


def test_any_number_of_sign_ins_takes_bounded_room_and_keeps_the_code():
    world = World()
    code = world.visitor("Ann").welcome["code"]
    for _ in range(proofs.MOST_OF_A_KIND + 20):
        assert world.visitor("Ann", code=code).ask("seat_code")["code"] == code
    rows = world.database.execute("SELECT kind, count(*) FROM proofs GROUP BY kind")
    assert dict(rows) == {"code": 1, "token": proofs.MOST_OF_A_KIND}


def test_a_reconnection_takes_over_only_from_its_own_device():
    world = World()
    laptop = world.visitor("Ann").welcome
    phone = world.visitor("Ann", code=laptop["code"])
    assert world.visitor("Ann", token=laptop["token"], unasked=True).errors() == ["replaced"]
    assert phone.open
    assert world.visitor("Ann", token=phone.welcome["token"], unasked=True).welcome


def test_a_new_name_keeps_seat_tournament_and_rating():
    world = World()
    ann, bob = world.table("Ann", "Bob", target=10)
    finish(ann, bob)
    before = ann.ask("player", name="Ann")
    code = ann.ask("open_tournament", variant="standard", games=2, target=10)["tournament"]
    bob.ask("enter", tournament=code)
    ann.ask("begin", tournament=code)
    cy = world.visitor("Cy")
    cy.ask("list", follow=True)
    hand = ann.view["hand"]
    ann.received.clear()
    ann.ask("rename", name="Annie")
    assert ann.received[0] == {"type": "renamed", "name": "Annie"}
    listed = [m["listing"] for m in cy.received if m["type"] == "table_changed"][-1]
    assert set(listed["players"]) == {"Annie", "Bob"}
    for _ in range(2):
        assert {seat["name"] for seat in bob.view["seats"]} == {"Annie", "Bob"}
        latest = [m for m in ann.received if m["type"] == "tournament"][-1]
        assert {e["name"]: e["out"] for e in latest["standings"]} == {"Annie": False, "Bob": False}
        assert ann.view["hand"] == hand
        assert ann.ask("player", name="Annie")["ratings"] == before["ratings"] != []
        restart(world, ann, bob)


@pytest.mark.parametrize(
    ("name", "code"),
    [("bob", "name_taken"), ("B\u043eb", "name_taken"), (" ", "bad_name"), ("Eve", "bad_name")],
)
def test_a_refused_name_changes_nothing(name, code):
    world = World()
    ann, bob = world.table("Ann", "Bob")
    order(world, "ban", "Eve")
    assert ann.ask("rename", name=name)["code"] == code
    assert (ann.open, bob.view["seats"][0]["name"]) == (True, "Ann")


def test_an_old_name_is_free_and_the_other_devices_still_get_in():
    world = World()
    laptop = world.visitor("Ann", attempt="a" * 32)
    phone = guest(world, "Ann", "phone", browser=True, code=laptop.welcome["code"])
    assert phone.ask("rename", name="ANN")["name"] == "ANN"
    phone.ask("rename", name="Zoe")
    assert world.visitor("Z\u043ee").errors() == ["name_taken"]
    other = world.visitor("\u0410nn", attempt="b" * 32)
    other.ask("rename", name="Cy")
    other = world.visitor("Ann", attempt="a" * 32)
    assert other.welcome["name"] == "Ann"
    assert other.welcome["code"] != laptop.welcome["code"]
    assert laptop.come_back()["name"] == "Zoe"
    assert guest(world, "Ann", "phone", browser=True).welcome["name"] == "Zoe"


def test_a_released_name_does_not_come_with_its_seat_and_is_told_from_its_old_owner():
    world = World()
    ann, bob = world.table("Ann", "Bob", target=10)
    bob.ask("chat", text="Hello")
    order(world, "release", "BOB")
    new = world.visitor("Bob")
    assert new.welcome["table"] is None
    new.ask("watch", table=ann.view["table"])
    assert [seat["name"] for seat in new.view["seats"]] == ["Ann", "Bob #2"]
    assert [line["name"] for line in new.ask("recall")["lines"]] == ["Bob #2"]
    finish(ann)
    (game,) = new.ask("history")["games"]
    players = new.ask("record", game=game["game"])["record"]["players"]
    assert game["players"] == [each["name"] for each in players] == ["Ann", "Bob #2"]
    assert new.ask("player", name="Bob")["games"] == 0


def test_every_seat_code_is_told_from_a_name():
    for number in range(500):
        code = seat_codes.make(random.Random(number).randbytes(16))
        assert as_seat_code(code) == as_seat_code(code.lower().replace("-", "")) == code
    assert [as_seat_code(name) for name in ("Margaret", "Mary Jane", "Mary-Jane")] == [None] * 3


def test_a_shared_key_asks_who_is_playing_unless_the_user_name_says():
    world = World()
    guest(world, "asmith", "key").ask("rename", name="Ann")
    assert guest(world, "asmith", "key").welcome["name"] == "Ann"
    bob = guest(world, "Bob", "key")
    assert (bob.received[-1]["reason"], bob.view) == ("who_is_playing", None)
    assert bob.hello("Bob", ticket=bob.ticket)["name"] == "Bob"
    assert [guest(world, n, "key").welcome["name"] for n in ("Bob", "Ann")] == ["Bob", "Ann"]
    # Cy takes Ann's place at the keyboard, so her user name may now mean either.
    world.visitor("Cy", ticket=guest(world, "Ann", "key").ticket)
    assert guest(world, "Ann", "key").received[-1]["reason"] == "who_is_playing"
    assert guest(world, "Bob", "another key").errors() == ["name_taken"]


def test_a_hello_that_outlives_its_visit_takes_no_name_from_the_guest():
    world = World()
    late = world.visitor("Ann", ticket="of a tab that has been closed")
    assert (late.received[-1]["reason"], late.welcome) == ("visit_over", None)
    assert guest(world, "Ann", "browser", browser=True).welcome["name"] == "Ann"


def test_a_page_that_was_told_to_wait_for_another_device_is_still_its_renamed_person():
    world = World()
    code = guest(world, "Ann", "phone", browser=True).welcome["code"]
    world.visitor("Ann", code=code).ask("rename", name="Zoe")
    page = guest(world, "Ann", "phone", browser=True, unasked=True)
    assert page.errors() == ["replaced"]
    assert world.visitor("Ann", ticket=page.ticket).welcome["name"] == "Zoe"
