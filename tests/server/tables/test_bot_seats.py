import pytest

from nox_protocol.game.move import Move
from nox_server.state.rating import YARDSTICKS, Skill, after_game
from tests.support.world import HastyBots, World, finish


@pytest.fixture
def world():
    return World()


def bots_of(view):
    return [(s["name"], s["bot"], s["strength"]) for s in view["seats"] if s["bot"]]


def test_a_strength_decides_and_lasts_through_a_restart_the_record_and_playing_on(world):
    (ann,) = world.table("Ann", start=False, target=10)
    for fields in ({"level": "expert", "strength": 3}, {"strength": 4}, {"strength": 7}):
        ann.ask("add_bot", **fields)
    expected = [("Strength 3 bot", "easy", 3), ("Strength 4 bot", "medium", 4)]
    expected.append(("Hard bot", "hard", 7))
    ann.ask("start")
    world.restart()
    ann.come_back()
    assert bots_of(ann.view) == expected
    finish(ann)
    record = ann.ask("record", game=ann.view["game"])["record"]
    ann.ask("leave")
    ann.ask("play_on", record=record | {"moves": record["moves"][:2]}, seat=0)
    assert (ann.view["phase"], bots_of(ann.view)) == ("playing", expected)


@pytest.mark.parametrize("fields", [{}, {"strength": 0}, {"level": "easy", "strength": 9}])
def test_there_is_no_other_strength(world, fields):
    (ann,) = world.table("Ann", start=False)
    assert ann.ask("add_bot", **fields)["type"] == "error"


@pytest.mark.parametrize(("asked", "played"), [(3, [3]), (8, [8]), (8, [6]), (8, [8, 7, 6])])
def test_a_bot_is_rated_as_it_played(world, monkeypatch, asked, played):
    made = []

    def choose(_, strength, position, chosen):
        assert strength == asked
        made.append(played[len(made) % len(played)])
        chosen(Move(max(position.hand), position.you), made[-1])

    monkeypatch.setattr(HastyBots, "choose", choose)
    (ann,) = world.table("Ann", start=False, hints=False, target=10)
    ann.ask("add_bot", strength=asked)
    ann.ask("start")
    finish(ann)
    bot = Skill(sum(YARDSTICKS[each].mu for each in made) / len(made), 0.5)
    expected, _ = after_game([Skill(), bot], [seat["score"] for seat in ann.view["seats"]])
    assert ann.ask("player", name="Ann")["ratings"] == [expected.rating]


def test_a_program_is_marked_under_any_name_and_its_game_is_unrated(world):
    ann, bob = world.table("Ann", "Bob", start=False, target=10)
    program = world.visitor("Deep", role="program")
    program.ask("rename", name="Deeper")
    program.ask("join", table=ann.view["table"])
    ann.ask("start")
    world.restart()
    ann.come_back()
    bob.come_back()
    program.connect()
    program.hello("Deeper", token=program.welcome["token"], role="program")
    assert [seat.get("program") for seat in ann.view["seats"]] == [None, None, True]
    assert [p["name"] for p in ann.ask("who")["people"] if p.get("program")] == ["Deeper"]
    finish(ann, bob, program)
    assert ann.ask("history")["games"][0]["rated"] is False
    assert ann.ask("player", name="Ann")["ratings"] == []


def test_a_program_cannot_unrate_a_game_that_has_begun(world):
    ann, bob = world.table("Ann", "Bob", bots=["easy"], target=10)
    program = world.visitor("Deep", role="program")
    program.ask("watch", table=ann.view["table"])
    assert program.ask("ask_for_seat", seat=2)["reason"] == "program_in_rated_game"
    bob.hang_up()
    bob.connect()
    bob.hello("Bob", token=bob.welcome["token"], role="program")
    finish(ann, bob)
    assert len(ann.ask("player", name="Bob")["ratings"]) == 1
