import pytest

from tests.support.world import World, finish, guest, restart


def rated_games(person, name):
    return person.ask("player", name=name)["standing"]["rated_games"]


def shut_out(person, code):
    asked = [person.ask(kind, table=code, text="hey") for kind in ("join", "watch", "chat")]
    return [answer.get("code") for answer in asked] == ["not_allowed"] * 3


@pytest.mark.parametrize("start", [False, True])
@pytest.mark.parametrize("name", ["Bob", "Cy"], ids=["player", "spectator"])
def test_whoever_is_removed_cannot_join_watch_or_chat(name, start):
    world = World()
    ann, bob = world.table("Ann", "Bob", start=start)
    code, cy = ann.view["table"], world.visitor("Cy")
    cy.ask("watch", table=code)
    assert bob.ask("remove", name="Cy")["code"] == "not_allowed"
    assert ann.ask("remove", name="Ann")["code"] == "not_allowed"
    assert ann.ask("remove", name=name.lower())["type"] == "view"
    removed = bob if name == "Bob" else cy
    assert [each.get("code", each["type"]) for each in removed.received[-2:]] == ["removed", "left"]
    assert shut_out(removed, code)
    restart(world, ann, removed)
    assert shut_out(removed, code)


def test_a_bot_plays_a_removed_seat_and_the_rematch_is_closed_to_them_too():
    ann, bob = World().table("Ann", "Bob", target=10)
    seat = ann.ask("remove", name="Bob")["seats"][1]
    assert (seat["bot"], seat["away"], seat["stand_in"], seat["removed"]) == (None, "left", 1, 1)
    finish(ann)
    assert shut_out(bob, ann.ask("rematch")["table"])


def test_a_removal_after_the_end_holds_for_a_rematch_that_is_already_open():
    ann, bob, cy = World().table("Ann", "Bob", "Cy", target=10)
    finish(ann, bob, cy)
    code = cy.ask("rematch")["table"]
    ann.ask("remove", name="Bob")
    assert shut_out(bob, code)


def test_removing_everybody_and_leaving_dodges_no_result():
    world = World()
    ann, _ = world.table("Ann", "Bob", target=10)
    ann.ask("remove", name="Bob")
    ann.ask("pause", paused=True)
    ann.ask("leave")
    world.wait(300)
    assert rated_games(ann, "Ann") == rated_games(ann, "Bob") == 1


@pytest.mark.parametrize("seed", range(6))
def test_a_host_who_removes_the_leader_is_rated_behind_them(seed):
    world = World(seed)
    ann, bob = world.table("Ann", "Bob", target=60)
    while not ann.view["last"] or not ann.view["last"]["worth_after"]:
        mover = (ann, bob)[ann.view["active"]]
        mover.ask("play", turn=mover.view["turn"], card=mover.view["hand"][0], seat=1)
    ann.ask("remove", name="Bob")
    finish(ann)
    people = [each["name"] for each in ann.ask("ladder")["standings"] if not each["bot"]]
    assert people == ["Bob", "Ann"]


@pytest.mark.parametrize("how", ["left", "dropped", "removed"])
def test_a_latecomer_takes_a_vacant_seat(how):
    world = World(grace=60)
    ann, bob = world.table("Ann", "Bob", target=30)
    code, cy = ann.view["table"], world.visitor("Cy")
    cy.ask("watch", table=code)
    assert cy.ask("ask_for_seat", seat=1)["code"] == "not_allowed"
    if how == "dropped":
        bob.hang_up()
        world.wait(61)
    else:
        bob.ask("leave") if how == "left" else ann.ask("remove", name="Bob")
    cy.ask("ask_for_seat", seat=1)
    assert cy.view["you"] is None
    ann.ask("answer_applicant", name="Cy", agree=True)
    assert (cy.view["you"], len(cy.view["hand"])) == (1, 3)
    assert bob.come_back()["table"] is None
    assert bob.ask("join", table=code)["code"] == "not_allowed"
    finish(ann, cy)
    assert [rated_games(ann, name) for name in ("Ann", "Bob", "Cy")] == [1, 1, 1]


def test_whoever_began_a_private_game_can_open_it_though_a_latecomer_finished_it():
    world = World()
    ann, bob = world.table("Ann", "Bob", target=10, private=True)
    cy = world.visitor("Cy")
    cy.ask("watch", table=ann.view["table"])
    bob.ask("leave")
    cy.ask("ask_for_seat", seat=1)
    ann.ask("answer_applicant", name="Cy", agree=True)
    finish(ann, cy)
    cy.ask("leave")
    (listed,) = bob.ask("history")["games"]
    askers = (bob, cy, world.visitor("Di"))
    answers = [each.ask("record", game=listed["game"])["type"] for each in askers]
    assert answers == ["record", "record", "error"]


def test_an_owner_who_is_back_first_keeps_the_seat():
    world = World()
    ann, bob = world.table("Ann", "Bob")
    code, cy = ann.view["table"], world.visitor("Cy")
    bob.ask("leave")
    cy.ask("watch", table=code)
    cy.ask("ask_for_seat", seat=1)
    bob.ask("join", table=code)
    assert ann.ask("answer_applicant", name="Cy", agree=True)["code"] == "not_allowed"


LAPTOP = "a" * 64


def on_laptop(world, name):
    return world.visitor(name, device=LAPTOP)


@pytest.mark.parametrize("made", ["before", "after", "after a restart"])
def test_a_removal_holds_for_every_name_on_the_device(made):
    world = World()
    (ann,) = world.table("Ann", start=False)
    code, other = ann.view["table"], on_laptop(world, "Rob") if made == "before" else None
    on_laptop(world, "Bob").ask("join", table=code)
    ann.ask("remove", name="Bob")
    if made == "after a restart":
        restart(world, ann)
    other = other or on_laptop(world, "Rob")
    assert shut_out(other, code)
    assert world.visitor("Cy", device="b" * 64).ask("join", table=code)["type"] == "view"
    ann.ask("readmit", name="Bob")
    assert other.ask("join", table=code)["type"] == "view"


def test_whoever_has_a_seat_keeps_it_though_they_share_the_device_of_somebody_removed():
    world = World()
    ann, bob, rob = (on_laptop(world, name) for name in ("Ann", "Bob", "Rob"))
    code = ann.ask("create", variant="standard", seats=2, target=10)["table"]
    bob.ask("join", table=code)
    rob.ask("watch", table=code)
    ann.ask("start")
    assert "watchers" not in ann.ask("remove", name="Bob")
    finish(ann)
    assert ann.ask("rematch")["you"] == 0


@pytest.mark.parametrize("how", ["join", "watch"])
@pytest.mark.parametrize("renamed", ["just before", "after"])
def test_a_removal_holds_through_a_change_of_name(how, renamed):
    world = World()
    (ann,), bob = world.table("Ann", start=False), world.visitor("Bob")
    code = bob.ask(how, table=ann.view["table"])["table"]
    if renamed == "just before":
        bob.ask("rename", name="Rob")
        assert "Rob" in (ann.view["seats"][-1]["name"], *ann.view.get("watchers", ()))
    ann.ask("remove", name="Bob")
    bob.ask("rename", name="Rob")
    assert shut_out(bob, code)
    assert world.visitor("Bob").ask("join", table=code)["type"] == "view"
    assert ann.view["removed"] == ["Rob"]
    ann.ask("readmit", name="Rob")
    assert bob.ask("join", table=code)["type"] == "view"


@pytest.mark.parametrize("key", [None, "SHA256:key secret", "browser:digest"])
def test_a_removal_holds_for_somebody_else_who_plays_through_the_same_door(key):
    world, browser = World(), key == "browser:digest"
    (ann,), bob = world.table("Ann", start=False), guest(world, "Bob", key, browser)
    code = bob.ask("join", table=ann.view["table"])["table"]
    ann.ask("remove", name="Bob")
    rob = world.visitor("Rob", ticket=bob.ticket, device=LAPTOP)
    assert rob.welcome["name"] == "Rob"
    assert shut_out(rob, code)
    assert guest(world, "Cy", "SHA256:other secret").ask("join", table=code)["type"] == "view"


def test_a_removal_holds_on_the_persons_other_devices_and_for_who_else_plays_there():
    world = World()
    ann, bob = world.table("Ann", "Bob")
    code = ann.ask("remove", name="Bob")["table"]
    assert shut_out(world.visitor("Bob", code=bob.welcome["code"], device=LAPTOP), code)
    assert on_laptop(world, "Rob").ask("watch", table=code)["reason"] == "device_barred"


def test_leaving_just_before_a_removal_does_not_dodge_it():
    ann, bob = World().table("Ann", "Bob", start=False)
    bob.ask("leave")
    assert ann.ask("remove", name="Bob")["removed"] == ["Bob"]
    assert shut_out(bob, ann.view["table"])


def test_going_on_to_the_rematch_first_dodges_no_removal_and_removes_no_host():
    ann, bob, cy = World().table("Ann", "Bob", "Cy", target=10)
    finish(ann, bob, cy)
    code = cy.ask("rematch")["table"]
    ann.ask("rematch")
    bob.ask("remove", name="Ann")
    bob.ask("remove", name="Cy")
    assert [seat["name"] for seat in ann.view["seats"]] == ["Ann"]
    assert shut_out(cy, code)
    bob.ask("readmit", name="Cy")
    assert cy.ask("join", table=code)["type"] == "view"


@pytest.mark.parametrize("link", ["closed", "silently dead"])
@pytest.mark.parametrize("start", [False, True])
def test_somebody_who_was_offline_is_told_why_until_they_have_seen_the_lobby(start, link):
    world = World()
    ann, bob = world.table("Ann", "Bob", start=start)
    bob.hang_up() if link == "closed" else setattr(bob.cable, "up", False)
    ann.ask("remove", name="Bob")
    world.restart()
    for _ in range(2):
        assert bob.come_back()["sent_away"]["reason"] == "removed_by_host"
    bob.ask("list")
    assert bob.come_back()["sent_away"] is None


def test_somebody_who_heard_of_their_removal_is_not_told_again():
    ann, bob = World().table("Ann", "Bob")
    ann.ask("remove", name="Bob")
    bob.ask("list")
    assert bob.come_back()["sent_away"] is None


def test_only_the_host_lifts_a_removal_and_the_seat_is_still_there():
    ann, bob, cy = World().table("Ann", "Bob", "Cy")
    code = ann.ask("remove", name="Bob")["table"]
    assert bob.ask("list", follow=True)["barred"] == [code]
    assert cy.ask("readmit", name="Bob")["reason"] == "not_host"
    assert ann.ask("readmit", name="Cy")["reason"] == "not_removed"
    assert "removed" not in ann.ask("readmit", name="bob")
    assert bob.received[-1]["readmitted"]
    assert (bob.ask("join", table=code)["you"], len(bob.view["hand"])) == (1, 3)


@pytest.mark.parametrize("phase", ["waiting", "playing", "over"])
def test_a_host_stays_the_host_for_the_grace(phase):
    world = World(grace=60)
    ann, bob = world.table("Ann", "Bob", target=10, start=phase != "waiting")
    if phase == "over":
        finish(ann, bob)
    ann.hang_up()
    world.wait(59)
    assert bob.ask("remove", name="Ann")["reason"] == "not_host"
    world.wait(1)
    assert bob.view["host"] == 1
    bob.come_back()
    assert bob.view["host"] == 1
    ann.come_back()
    assert bob.view["host"] == 0


def test_a_table_that_turns_public_does_not_name_whom_it_removed_in_private():
    ann, bob = World().table("Ann", "Bob", start=False, private=True)
    assert ann.ask("remove", name="Bob")["removed"] == ["Bob"]
    ann.ask("configure", private=False)
    assert "Bob" not in str(ann.view)
    assert bob.ask("join", table=ann.view["table"])["reason"] == "barred"
