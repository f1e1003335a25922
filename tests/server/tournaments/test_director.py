import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from nox_server.storage import games, schema
from nox_server.tournaments import actions
from tests.support.tournaments import (
    ask,
    games_of,
    placing,
    seated_and_still,
    to_the_break,
    to_the_end,
    wake,
)
from tests.support.world import World


@pytest.mark.parametrize("size", [2, 9, 200])
def test_it_goes_from_the_draw_to_the_podium_by_itself(size):
    world = World()
    people = world.tournament(size)
    podium = to_the_end(world, people[0])
    points = [each["points"] for each in podium["standings"]]
    assert (podium["played"], points) == (2, sorted(points, reverse=True))
    assert all(each.tournament == podium and len(games_of(each)) == 2 for each in people)
    assert people[-1].ask("player", name="P0")["standing"]["rated_games"] == 2


def test_only_the_organiser_begins_and_not_alone_and_nobody_is_in_two():
    world = World()
    first, second = world.tournament(2, begin=False)
    other = world.visitor("Ann")
    other.ask("open_tournament", variant="harsh", games=1)
    refused = [ask(second, "begin"), ask(second, "end_tournament"), ask(other, "begin")]
    refused.append(ask(first, "enter", other))
    assert [each["code"] for each in refused] == ["not_allowed"] * 4
    assert other.ask("enter", tournament="NONE")["code"] == "no_table"


def test_the_standings_are_shown_for_a_while_and_the_leaders_meet_last():
    world = World()
    people = world.tournament(13)
    to_the_break(world, people[0])
    leaders = [each["name"] for each in people[0].tournament["standings"][:5]]
    assert (round(people[0].tournament["next_in"]), people[0].view["phase"]) == (30, "over")
    assert people[0].ask("rematch")["code"] == "not_allowed"
    to_the_end(world, people[0])
    assert [seat["name"] for seat in people[int(leaders[0][1:])].view["seats"]] == leaders


def test_people_enter_late_and_drop_out_and_the_organiser_may_go():
    world = World()
    organiser, second, third = world.tournament(3)
    to_the_break(world, second)
    won, late = placing(second, "P0")["points"], world.visitor("Late")
    late.eager = True
    ask(late, "enter", second)
    ask(organiser, "withdraw")
    assert (second.tournament["organiser"], placing(second, "P0")["out"]) == ("P1", True)
    to_the_end(world, second)
    assert {seat["name"] for seat in third.view["seats"]} == {"P1", "P2", "Late"}
    assert placing(second, "P0")["points"] == won


def test_it_goes_on_without_an_organiser_who_vanishes_and_sits_them_out_until_they_enter():
    world = World()
    organiser, second, _ = world.tournament(3, games=3)
    world.wait(0.002)
    organiser.hang_up()
    world.wait_until(lambda: second.tournament["played"] == 2)
    assert (len(second.view["seats"]), second.tournament["organiser"]) == (2, "P0")
    organiser.come_back()
    assert placing(organiser, "P0").items() >= {"out": True, "why": "away", "points": 0}.items()
    ask(organiser, "enter")
    to_the_end(world, second)
    assert len(second.view["seats"]) == 3


def test_an_early_end_gives_a_podium_that_stays_in_the_history():
    world = World()
    first, second = world.tournament(2, games=5)
    to_the_break(world, first)
    podium = ask(first, "end_tournament")
    assert (podium["phase"], podium["played"]) == ("over", 1)
    heard = len(second.received)
    first.ask("open_tournament", variant="harsh", games=1)
    assert len(second.received) == heard
    world.crash()
    world.wait(86_400)
    world.start()
    reader = world.visitor("Ann")
    (listed,) = reader.ask("history")["tournaments"]
    assert listed["leaders"] == [each["name"] for each in podium["standings"]]
    assert ask(reader, "follow_tournament", second) == podium


def test_nobody_is_removed_or_replaced_and_those_who_finish_early_can_watch():
    world = World()
    slow, quick = seated_and_still(world, 7)
    for kind, fields in [
        ("remove", {"name": slow[1].welcome["name"]}),
        ("configure", {"timer": 1}),
        ("pause", {"paused": True}),
    ]:
        assert {each.ask(kind, **fields)["reason"] for each in slow} == {"no_host"}
    wake(quick)
    world.wait_until(lambda: len(quick[0].tournament["tables"]) == 1)
    assert quick[0].ask("watch", table=quick[0].tournament["tables"][0])["you"] is None
    slow[-1].ask("leave")
    assert quick[0].ask("ask_for_seat", seat=slow[-1].view["you"])["code"] == "not_allowed"
    wake(slow)
    assert to_the_end(world, quick[0])["played"] == len(games_of(quick[0])) - 1


@pytest.mark.parametrize("trouble", ["idle", "deserted", "lost in a crash"])
def test_one_table_does_not_hold_the_rest_up(trouble):
    world = World()
    stuck, rest = seated_and_still(world, 9)
    for person in stuck:
        if trouble == "deserted":
            person.hang_up()
    if trouble == "lost in a crash":
        world.restart()
    wake(rest)
    assert to_the_end(world, rest[0])["played"] == 2
    assert len(rest[0].view["seats"]) == 4


def test_the_server_calls_the_clock_only_once_another_table_has_finished():
    world = World()
    (slow, *_), quick = seated_and_still(world, 7)
    world.wait(3 * world.settings.grace)
    assert (slow.view["turn"], slow.view.get("called")) == (0, None)
    wake(quick)
    world.wait_until(lambda: "called" in slow.view)
    assert quick[0].view["phase"] == "over"


def test_a_rush_of_entries_is_told_in_a_few_messages():
    first, *_ = World().tournament(50, begin=False)
    told = [each for each in first.received if each["type"] == "tournament"]
    assert (len(told) <= 4, len(told[-1]["standings"])) == (True, 50)


def test_a_bug_in_one_action_is_answered_and_the_tournament_goes_on(monkeypatch):
    first, _ = (world := World()).tournament(2, begin=False)
    with monkeypatch.context() as patch:
        patch.setattr(actions, "next_game", None)
        assert ask(first, "begin")["code"] == "server_error"
    ask(first, "begin")
    assert to_the_end(world, first)["played"] == 2


def test_a_crash_before_or_after_any_commit_but_a_move_loses_nothing():
    """The server is killed ever later, until it is too late."""
    for stage in count():
        world = World(pace=0)
        people, changes, last = world.tournament(2), 0, None
        while changes <= stage and people[0].tournament["phase"] != "over":
            world.wait(0.0005)
            stored = "SELECT state, (SELECT count(*) + total(finished) FROM games) FROM tournaments"
            now = world.database.execute(stored).fetchall(), people[0].tournament
            changes, last = changes + (now != last), now
        world.restart()
        wake(people)
        if people[0].tournament["phase"] == "waiting":
            ask(people[0], "begin")
        assert to_the_end(world, people[0])["played"] == 2
        if changes <= stage:
            break
    assert stage >= 10


def test_the_first_releases_database_gains_tournaments_and_keeps_its_games(tmp_path):
    pinned = Path(__file__).parents[2] / "releases" / "0.1.0" / "nox.sqlite3"
    world = World()
    world.crash()
    with closing(sqlite3.connect(shutil.copy(pinned, tmp_path))) as old:
        old.backup(world.database)
    before = list(games.unfinished(world.database))
    schema.migrate(world.database)
    world.start()
    assert to_the_end(world, world.tournament(3)[0])["played"] == 2
    assert list(games.unfinished(world.database)) == before != []
