import msgspec
import pytest

from nox_server.storage import games, schema
from tests.support.records import random_record
from tests.support.world import World, finish, restart

PLAN = {"variant": "standard", "bots": ["easy", "hard"]}
RECORD = msgspec.to_builtins(random_record(seats=3))
CHANGES = {
    "take_back": {},
    "practise": PLAN,
    "play_on": {"record": RECORD | {"moves": RECORD["moves"][:4]}, "seat": 1},
    "abandon": {},
}
every_change = pytest.mark.parametrize("change", CHANGES)


def on_turn(view):
    return view["active"] == view["you"]


def practising(world, **plan):
    """Ann has moved once, and it is her turn again."""
    ann = world.visitor("Ann")
    ann.ask("practise", **PLAN | plan)
    ann.before = ann.play_until(on_turn)
    ann.play()
    ann.play_until(on_turn)
    return ann


def stored(world):
    return [state.id for state, _ in games.unfinished(world.database)]


def test_a_practice_game_starts_at_once_and_is_private():
    ann = practising(world := World(), variant="harsh", target=50)
    assert {each["phase"] for each in ann.received if each["type"] == "view"} == {"playing"}
    assert [seat["bot"] for seat in ann.view["seats"]] == [None, "easy", "hard"]
    assert (ann.view["variant"], ann.view["target"], ann.view["practice"]) == ("harsh", 50, True)
    assert not world.visitor("Bob").ask("list")["tables"]


def test_a_move_that_is_taken_back_leaves_the_same_cards_in_a_new_game():
    ann = practising(World())
    view = ann.ask("take_back")
    assert all(view[each] == ann.before[each] for each in ("turn", "hand", "seats", "table"))
    assert (view["altered"], view["game"] > ann.before["game"]) == (True, True)
    assert "not made a move" in ann.ask("take_back")["message"]


@every_change
@pytest.mark.parametrize("milliseconds", [0.5, 1.5, 2.5, 3.5, 50])
def test_a_crash_leaves_the_old_game_or_the_new_and_never_both(change, milliseconds):
    ann = practising(world := World())
    old = ann.view["game"]
    ann.send(change, **CHANGES[change])
    world.wait(milliseconds / 1000)
    restart(world, ann)
    assert stored(world) == ([ann.view["game"]] if ann.view else [])
    assert ann.view or change == "abandon"
    assert (stored(world) == [old]) == (milliseconds < 2)


@every_change
@pytest.mark.parametrize("fault", ["disk I/O error", "failed sync"])
@pytest.mark.parametrize("then", ["plays", "asks again"])
def test_a_failed_disk_loses_and_doubles_nothing(change, fault, then):
    ann = practising(world := World())
    before, world.database.fault = ann.view, fault
    assert ann.ask(change, **CHANGES[change])["code"] == "not_saved"
    assert ann.view == before
    world.database.fault = None
    ann.play() if then == "plays" else ann.ask(change, **CHANGES[change])
    left = ann.received[-1]["type"] == "left"
    assert stored(world) == ([] if left else [ann.view["game"]])


@pytest.mark.parametrize("kind", ["practise", "create"])
def test_a_first_game_that_was_stored_though_refused_does_not_linger(kind):
    ann = (world := World()).visitor("Ann")
    world.database.fault = "failed sync"
    assert ann.ask("practise", **PLAN)["code"] == "not_saved"
    world.database.fault = None
    ann.ask(kind, **PLAN, seats=2)
    assert stored(world) == [ann.view["game"]]


def rated(world):
    return world.table("Ann", bots=["easy"], hints=False)[0]


def shared(world):
    return world.table("Ann", "Bob", hints=True)[0]


def left_by_the_other(world):
    ann, bob = world.table("Ann", "Bob", hints=True)
    bob.ask("leave")
    return ann


def joined_late(world):
    (ann,), bob = world.table("Ann", bots=["easy"]), world.visitor("Bob")
    bob.ask("watch", table=ann.view["table"])
    bob.ask("ask_for_seat", seat=1)
    ann.ask("answer_applicant", name="Bob", agree=True)
    bob.ask("leave")
    return ann


@pytest.mark.parametrize("seated", [rated, shared, left_by_the_other, joined_late])
def test_a_game_that_is_rated_or_somebody_elses_too_cannot_be_touched(seated):
    ann = seated(world := World())
    for change, fields in (CHANGES | {"configure": {"speed": "fast"}}).items():
        assert ann.ask(change, **fields)["code"] == "not_allowed"
    assert stored(world) == [ann.view["game"]]


def alone_at_an_open_table(world):
    return world.table("Ann", bots=["easy"])[0]


def still_waiting(world):
    return world.table("Ann", bots=["easy"], start=False, hints=True)[0]


def finished_alone(world):
    finish(ann := world.table("Ann", bots=["easy"], target=10)[0])
    return ann


@pytest.mark.parametrize(
    ("seated", "practice"),
    [(each, True) for each in (practising, alone_at_an_open_table, finished_alone)]
    + [(each, False) for each in (rated, shared, left_by_the_other, joined_late, still_waiting)],
)
def test_a_game_stored_before_headers_named_their_kind_opens_as_what_it_was(seated, practice):
    ann = seated(world := World())
    assert ann.view.get("practice", False) == practice
    world.crash()
    world.database.executescript(
        "UPDATE games SET header = json_remove(header, '$.practice'); PRAGMA user_version = 3;"
        "INSERT INTO games VALUES (98, '{damaged', x'', 0, 1), (99, x'ff00', x'', 0, 1)"
    )
    schema.migrate(world.database, schema.MIGRATIONS[:4])
    restart(world, ann)
    assert ann.view.get("practice", False) == practice


def test_a_spectator_follows_every_change_and_makes_none():
    ann, bob = practising(world := World()), world.visitor("Bob")
    bob.ask("watch", table=ann.view["table"])
    bob.ask("chat", text="Not that one")
    assert [bob.ask(each)["code"] for each in ("take_back", "abandon")] == ["not_allowed"] * 2
    for change in ("take_back", "practise", "play_on"):
        ann.ask(change, **CHANGES[change])
        assert (bob.view["game"], bob.view["hand"]) == (ann.view["game"], [])
    assert bob.ask("recall")["lines"][0]["text"] == "Not that one"
    assert ann.ask("abandon") == bob.received[-1] == {"type": "left"}
    assert not world.server.lobby.tables


def test_a_game_that_is_played_on_from_a_won_position_is_nobodys_win():
    record = random_record(seats=3)
    (winner, *_), ann = list(record.states())[-1].winners, World().visitor("Ann")
    assert "is over" in ann.ask("play_on", record=RECORD, seat=winner)["message"]
    ann.ask("play_on", record=RECORD | {"moves": RECORD["moves"][:-1]}, seat=winner)
    assert finish(ann)["altered"]
    page = ann.ask("player", name="Ann")
    assert (page["wins"], page["best_kitty"], page["ratings"]) == (0, 0, [])


def test_a_record_that_cannot_be_played_on_leaves_the_game_as_it_was():
    ann = practising(world := World())
    assert ann.ask("play_on", record=RECORD, seat=5)["code"] == "bad_message"
    wrong = RECORD | {"moves": [[1, 0, 15]]}
    assert ann.ask("play_on", record=wrong, seat=0)["code"] == "illegal_move"
    assert stored(world) == [ann.view["game"]]


def test_the_speed_is_the_bots_and_ends_when_somebody_else_sits_down():
    ann, bob = practising(world := World(pace=1), speed="slow"), world.visitor("Bob")
    turn = ann.play()["turn"]
    world.wait(1.5)
    assert ann.view["turn"] == turn
    ann.ask("configure", speed="instant")
    ann.play_until(on_turn)
    ann.play()
    assert on_turn(ann.view)
    bob.ask("watch", table=ann.view["table"])
    bob.ask("ask_for_seat", seat=1)
    assert "speed" not in ann.ask("answer_applicant", name="Bob", agree=True)


@pytest.mark.parametrize("kind", ["take_back", "abandon", "start", "call_clock", "rematch", "luck"])
def test_a_request_that_waits_behind_the_abandoning_meets_no_bug(kind):
    ann, bob = practising(world := World()), world.visitor("Bob")
    bob.ask("watch", table=ann.view["table"])
    ann.send("abandon")
    world.wait(0.0002)
    bob.ask(kind)
    assert "server_error" not in ann.errors() + bob.errors()
    assert not world.server.lobby.tables
