import pytest

from nox_server.moderation import names
from nox_server.storage import players
from tests.support.peer import any_move
from tests.support.world import World, finish, guest, order, restart


def tournament(world, count, begin=True):
    first, *others = people = [world.visitor(f"P{number}") for number in range(count)]
    code = first.ask("open_tournament", variant="standard", games=2)["tournament"]
    for other in others:
        other.ask("enter", tournament=code)
    if begin:
        first.ask("begin", tournament=code)
        world.wait_until(lambda: first.view["phase"] == "playing")
    return code, people


def test_a_ban_holds_name_token_and_code_through_expiry_and_restart():
    world = World()
    ann = world.visitor("Ann Lee")
    token, code = ann.welcome["token"], ann.welcome["code"]
    assert order(world, "ban", "\u0410NN  lee").text.startswith("Ann Lee is banned.")
    players.expire(float("inf"), [], world.database)
    world.restart()
    for name, fields in [
        ("ann lee", {}),
        ("\u0410nn Lee", {}),
        ("Bea", {"token": token}),
        ("Ann Lee", {"code": code}),
    ]:
        visitor = world.visitor(name, **fields)
        assert (visitor.errors(), visitor.open) == (["banned"], False)
    assert order(world, "ban", "Ann Lee").text == "Ann Lee is already banned."
    assert "--unban first" in order(world, "release", "Ann Lee").text
    assert order(world, "unban", "Bea").text == "Bea is not banned. These are: Ann Lee."
    assert not order(world, "unban", "ann lee").failed
    assert ann.come_back()["name"] == "Ann Lee"


def test_a_name_that_nobody_has_can_be_banned():
    world = World()
    assert "Nobody has it yet" in order(world, "ban", "Eve").text
    assert world.visitor("\u0415ve").errors() == ["banned"]
    order(world, "unban", "\u0415VE")
    assert world.visitor("Eve").welcome


def test_a_ban_holds_a_doors_key_with_all_its_names_and_no_other_key():
    world = World()
    annie = guest(world, "Ann", "hers")
    guest(world, "Bob", "his")
    annie = world.visitor("Annie", ticket=annie.ticket)
    assert order(world, "ban", "Ann").text.endswith("Annie was disconnected.")
    assert guest(world, "Cy", "hers").errors() == annie.errors() == ["banned"]
    assert guest(world, "Bob", "his").welcome["name"] == "Bob"
    assert guest(world, "Di", None).welcome


def test_a_ban_reaches_everywhere_that_the_person_appears_and_lifting_it_undoes_that():
    world = World()
    ann, bob = world.table("Ann", "Bob", target=10)
    ann.ask("chat", text="Rude")
    finish(ann, bob)

    def seen():
        world.wait(5)
        game = bob.ask("history")["games"][0]
        answers = [bob.ask(kind) for kind in ("recall", "ladder", "who")]
        answers += [bob.ask("player", name=name) for name in ("Ann", "Bob")]
        return [str(each) for each in (*answers, game, bob.ask("record", game=game["game"]))]

    before = seen()
    order(world, "ban", "Ann")
    shown = [each for each in [*seen(), str(bob.view)] if "no_such_player" not in each]
    assert not [each for each in shown if "Ann" in each or "Rude" in each]
    order(world, "unban", "Ann")
    assert ann.come_back()["name"] == "Ann"
    assert seen()[:2] + seen()[3:] == before[:2] + before[3:]


def test_the_unbanned_get_their_seat_and_their_place_in_the_tournament_back():
    world = World()
    code, (first, second, _third) = tournament(world, 3)
    before = second.view
    order(world, "ban", "P1")
    order(world, "unban", "P1")
    second.come_back()
    second.ask("enter", tournament=code)
    second.ask("join", table=before["table"])
    assert (second.errors(), second.view["you"]) == ([], before["you"])
    standings = {each["name"]: each["out"] for each in first.tournament["standings"]}
    assert standings == {"P0": False, "P1": False, "P2": False}


@pytest.mark.parametrize("verb", ["ban", "release"])
@pytest.mark.parametrize("running", [True, False])
def test_the_name_goes_from_every_place_that_showed_it(verb, running):
    world = World()
    ann, bob, cy = world.table("Ann", "Bob", "Cy", target=10)
    finish(ann, bob, cy)
    code = bob.ask("open_tournament", variant="standard", games=2, target=10)["tournament"]
    cy.ask("enter", tournament=code)
    bob.ask("begin", tournament=code)
    finish(bob, cy)
    bob.ask("end_tournament", tournament=code)
    # His seat at Ann's next table goes to Cy, and he is removed from it.
    table = ann.ask("create", variant="standard", seats=2)["table"]
    bob.ask("join", table=table)
    bob.ask("chat", text="Hello")
    ann.ask("start")
    ann.ask("remove", name="Bob")
    cy.ask("watch", table=table)
    cy.ask("ask_for_seat", seat=1)
    ann.ask("answer_applicant", name="Cy", agree=True)
    di = world.visitor("Di")
    bob.ask("chat", text="Hello", lobby=True)

    def places():
        world.wait(5)
        history = di.ask("history")
        answers = [di.ask("record", game=each["game"]) for each in history["games"]]
        answers += [di.ask(kind) for kind in ("list", "who", "ladder", "recall")]
        answers += [history, di.ask("follow_tournament", tournament=code), ann.ask("recall")]
        return {each["type"] for each in (*answers, ann.view, cy.view) if "'Bob'" in str(each)}

    assert places() == {
        "record",
        "people",
        "ladder",
        "recent_chat",
        "history",
        "tournament",
        "view",
    }
    if running:
        order(world, verb, "Bob")
    else:
        world.crash()
        with world.database:
            names.JOBS[verb]("Bob", world.database)
        restart(world, ann, cy, di)
    assert places() == set()


def test_a_bot_stands_in_for_the_banned_and_the_result_counts():
    world = World()
    ann, bob = world.table("Ann", "Bob", target=10)
    order(world, "ban", "Ann")
    finish(bob)
    assert (ann.errors(), ann.open) == (["banned"], False)
    order(world, "unban", "Ann")
    world.wait()
    assert bob.ask("player", name="Ann")["standing"]["rated_games"] == 1


def test_a_ban_catches_somebody_who_is_being_seated():
    for head_start in range(6):
        world = World()
        (ann,) = world.table("Ann", start=False)
        world.visitor("Bob").send("join", table=ann.view["table"])
        world.wait(head_start * 0.0005)
        order(world, "ban", "Bob")
        world.wait()
        assert [seat["name"] for seat in ann.view["seats"]] == ["Ann"]


@pytest.mark.parametrize("verb", ["ban", "release"])
@pytest.mark.parametrize("running", [True, False])
def test_the_ousted_lose_their_seat_and_their_tournament(verb, running):
    world = World()
    code, (first, second, _) = tournament(world, 3)
    if running:
        assert not order(world, verb, "p2").failed
    else:
        names.JOBS[verb]("p2", world.database)
    restart(world, first, second)
    header = world.server.lobby.tables[first.view["table"]].state.header
    shown = ["Banned #3" if verb == "ban" else "P2 #3"]
    assert [seat.name for seat in header.seats if seat.left] == shown
    gone = world.server.tournaments.find(code).state.players("gone")
    assert [each.name for each in gone] == shown


@pytest.mark.parametrize("phase", ["waiting", "playing", "over"])
def test_a_closed_table_stays_gone_and_a_finished_game_keeps_its_history(phase):
    world = World()
    ann, bob = world.table("Ann", "Bob", start=phase != "waiting", target=10)
    code, cy = ann.view["table"], world.visitor("Cy")
    cy.ask("watch", table=code)
    if phase == "over":
        finish(ann, bob)
    assert order(world, "close", " ".join(code.lower())).text == f"Table {code} is closed."
    world.wait()
    for person in (ann, bob, cy):
        assert [each["type"] for each in person.received[-2:]] == ["error", "left"]
        assert "operator has closed" in person.received[-2]["message"]
    restart(world, ann, bob)
    assert (ann.welcome["table"], world.server.lobby.tables) == (None, {})
    assert len(ann.ask("history")["games"]) == (phase == "over")
    assert order(world, "close", code).failed


def test_a_code_is_found_in_lookalike_letters():
    world = World()
    world.random.choices = lambda letters, k: "BCHK"
    world.table("Ann", start=False)
    assert order(world, "close", "\u0432\u0441\u043d\u043a").text == "Table BCHK is closed."


def test_a_tournament_goes_on_without_a_closed_table_also_after_a_crash():
    world = World()
    code, people = tournament(world, 3)
    closed = people[0].view["table"]
    assert not order(world, "close", closed).failed
    restart(world, *people)
    assert (world.server.tournaments.find(code).state.played, people[0].view) == (1, None)
    assert {(each["points"], each["wins"]) for each in people[0].tournament["standings"]} == {
        (0, 0)
    }
    world.wait(40)
    assert people[0].view["table"] != closed


@pytest.mark.parametrize("begin", [True, False])
def test_closing_a_tournament_ends_it(begin):
    world = World()
    code, (first, _) = tournament(world, 2, begin)
    assert f"in tournament {code}" in order(world, "who").text
    assert not order(world, "close", code.lower()).failed
    world.wait()
    assert [m for m in first.received if m["type"] == "tournament"][-1]["phase"] == "over"
    assert order(world, "close", code).failed


@pytest.mark.parametrize("fault", ["database or disk is full", "failed sync"])
@pytest.mark.parametrize("in_tournament", [False, True])
def test_a_table_plays_on_if_the_disk_refuses_to_close_it(in_tournament, fault):
    world = World()
    people = tournament(world, 2)[1] if in_tournament else world.table("Ann", "Bob")
    code = people[0].view["table"]
    world.database.fault = fault
    outcome = order(world, "close", code)
    assert (outcome.failed, "was not closed" in outcome.text) == (True, True)
    world.database.fault = None
    world.wait(2)
    mover = next(each for each in people if each.view["active"] == each.view["you"])
    turn = mover.play()["turn"]
    restart(world, *people)
    assert (mover.view["table"], mover.view["turn"]) == (code, turn)
    assert not order(world, "close", code).failed
    world.restart()
    assert not world.server.lobby.tables


def test_a_move_on_its_way_does_not_bring_a_closed_table_back():
    for head_start in range(8):
        world = World()
        people = world.table("Ann", "Bob")
        mover = next(each for each in people if each.view["active"] == each.view["you"])
        mover.send("play", **any_move(mover.view))
        world.wait(head_start * 0.0005)
        assert not order(world, "close", mover.view["table"]).failed
        world.wait()
        world.restart()
        assert not world.server.lobby.tables
