import logging

import msgspec
import pytest

from nox_protocol.wire.tournaments import Tournament, TournamentNews
from tests.support.tournaments import ask, placing, seated_and_still, to_the_break, to_the_end, wake
from tests.support.world import World, order


def heard(person):
    return [each["text"] for each in person.received if each["type"] == "chat"]


@pytest.mark.parametrize("seed", range(6))
def test_a_no_show_wins_nothing_and_the_best_of_the_rest_wins_the_game(seed):
    world = World(seed)
    first, second, absent = world.tournament(3, games=1, begin=False)
    absent.hang_up()
    ask(first, "begin")
    *played, last = to_the_end(world, second)["standings"]
    assert (last["name"], last["points"], last["wins"], last["total"]) == ("P2", 0, 0, 0)
    assert (sum(each["points"] for each in played), played[0]["wins"]) == (36, 1)
    (game,) = second.ask("history")["games"]
    assert [name for name, won in zip(game["players"], game["won"], strict=True) if won] == [
        played[0]["name"]
    ]
    ladder = [each for each in second.ask("ladder")["standings"] if not each.get("bot")]
    assert [(each["name"], each["wins"]) for each in ladder] == [
        (each["name"], each["wins"]) for each in (*played, last)
    ]
    assert ladder[-1]["rating"] < 1500


@pytest.mark.parametrize("impatient", [False, True])
def test_it_ends_when_a_minority_comes_back_after_a_restart(impatient):
    world = World()
    four, three = seated_and_still(world, 7)
    if impatient:
        ask(
            min(four + three, key=lambda p: p.welcome["name"]),
            "hand_over",
            name=three[0].welcome["name"],
        )
    wake(three)
    world.wait_until(lambda: three[0].view["winners"])
    if not impatient:
        ask(min(four + three, key=lambda p: p.welcome["name"]), "pause_tournament", paused=True)
    world.restart()
    wake(three)
    told, began = three[0].tournament, world.clock.time
    assert (told["missing"], round(told["next_in"])) == (4, 3 * world.settings.grace)
    if impatient:
        ask(three[0], "begin")
    to_the_break(world, three[0])
    assert (world.clock.time - began < 3 * world.settings.grace) == impatient
    assert {placing(three[0], each.welcome["name"])["why"] for each in four} == {"away"}
    world.wait(5 * world.settings.grace)
    for each in three:
        ask(each, "pause_tournament", paused=False)
    assert to_the_end(world, three[0])["played"] == 2


def test_one_who_looks_in_on_the_morning_after_has_long_to_wait_for_the_others():
    world = World()
    ((first, *_),) = seated_and_still(world, 3)
    world.restart()
    first.come_back()
    world.wait(29 * world.settings.grace)
    assert (first.tournament["played"], first.tournament["missing"]) == (0, 2)
    wake([first])
    assert to_the_end(world, first)["ended_by"] == "too_few"


@pytest.mark.parametrize("way_back", [None, "enter", "join"])
def test_whoever_leaves_a_game_is_told_at_once_and_can_come_back(way_back):
    world = World()
    ((first, second, leaver),) = seated_and_still(world, 3)
    leaver.ask("leave")
    assert placing(leaver, "P2").items() >= {"out": True, "why": "left"}.items()
    if way_back:
        leaver.ask(way_back, table=first.view["table"], tournament=first.view["tournament"])
    wake([first, second, leaver])
    to_the_end(world, first)
    assert len(first.view["seats"]) == (3 if way_back else 2)


def test_it_says_so_when_too_few_are_left():
    world = World()
    first, second = world.tournament(2)
    to_the_break(world, first)
    ask(second, "withdraw")
    assert to_the_end(world, first)["ended_by"] == "too_few"


def test_an_entrant_is_called_from_a_practice_game_which_is_kept():
    world = World()
    first, second = world.tournament(2, games=1, begin=False)
    second.eager = False
    kept = second.ask("practise", variant="standard", bots=["easy"])["table"]
    assert first.tournament["busy"] == 0
    second.eager = True
    ask(first, "begin")
    to_the_end(world, first)
    second.eager = False
    assert {seat["name"] for seat in first.view["seats"]} == {"P0", "P1"}
    second.ask("join", table=kept)
    assert (second.view["table"], second.view["phase"], second.view["you"]) == (kept, "playing", 0)


def test_an_entrant_who_is_stuck_in_another_game_does_not_hold_it_up():
    world = World()
    first, second = world.tournament(2)
    to_the_break(world, first)
    second.eager = False
    for kind, fields in [
        ("create", {"variant": "harsh", "seats": 2, "hints": False}),
        ("add_bot", {"level": "easy"}),
        ("start", {}),
    ]:
        second.ask(kind, **fields)
    second.hang_up()
    assert to_the_end(world, first)["ended_by"] == "too_few"


def test_everybody_adds_to_the_shuffle_and_one_who_does_not_delays_it_a_moment():
    world = World()
    first, second = world.tournament(2, begin=False)
    second.eager = False
    ask(first, "begin")
    assert first.view["phase"] == "waiting"
    world.wait(3)
    wake([second])
    to_the_break(world, first)
    record = first.ask("record", game=first.view["game"])["record"]
    added = {each["name"]: bool(each.get("contribution")) for each in record["players"]}
    assert added == {"P0": True, "P1": False}
    ask(first, "begin")
    assert first.view["phase"] != "waiting"


def test_in_duels_each_of_an_odd_number_is_left_over_in_turn():
    world = World()
    people = world.tournament(3, games=3, seats=2)
    to_the_end(world, people[0])
    byes = {each.get("bye") for each in people[0].received if each["type"] == "tournament"}
    assert byes == {None, "P0", "P1", "P2"}


def test_one_chat_reaches_every_table_the_waiting_and_the_spectators():
    world = World()
    here, there = seated_and_still(world, 7)
    late, fan, stranger = (world.visitor(name) for name in ("Late", "Fan", "Stranger"))
    code = here[0].view["tournament"]
    ask(late, "enter", here[0])
    fan.ask("watch", table=there[0].view["table"])
    stranger.ask("list", follow=True)
    here[0].ask("chat", text="One")
    late.ask("chat", text="Two", tournament=code)
    fan.ask("chat", text="Three")
    assert stranger.ask("chat", text="No", tournament=code)["reason"] == "not_following"
    assert all(heard(each) == ["One", "Two", "Three"] for each in (*here, *there, late, fan))
    assert heard(stranger) == []
    world.restart()
    wake([there[0]])
    there[0].eager = False
    there[0].send("recall")
    world.wait()
    recalled = next(each for each in there[0].received if each["type"] == "recent_chat")
    assert [each["text"] for each in recalled["lines"]] == ["One", "Two", "Three"]


def test_brief_news_add_up_to_what_the_others_are_told():
    world = World()
    people = world.tournament(20, games=3, begin=False)
    whole, brief = world.visitor("Whole"), world.visitor("Brief", brief=True)
    for each in whole, brief:
        ask(each, "follow_tournament", people[0])
    for name in ("Late", "Later"):
        ask(world.visitor(name), "enter", people[0])
    ask(people[0], "begin")
    to_the_end(world, people[0])
    known, short = [], 0
    for each in brief.received[1:]:
        if each["type"] == "tournament":
            known.append(msgspec.convert(each, Tournament))
        else:
            known.append(msgspec.convert(each, TournamentNews).applied_to(known[-1]))
            short += 1
    assert known == [msgspec.convert(each, Tournament) for each in whole.received[1:]]
    assert short > len(known) / 2


def test_a_screen_sees_every_table_and_is_nobody(caplog):
    caplog.set_level(logging.INFO)
    world = World()
    here, there = seated_and_still(world, 7, games=1)
    caplog.clear()
    screen = world.visitor("P0", role="screen")
    ask(screen, "follow_tournament", here[0])
    screen.ask("watch", table=here[0].view["table"])
    assert not {"watchers", "more_watchers"} & here[0].view.keys()
    assert (len(here[0].ask("who")["people"]), here[0].open) == (7, True)
    assert len(order(world, "who").text.splitlines()) == 7
    for kind, fields in [("enter", {}), ("join", {"table": "BCDF"}), ("chat", {"text": "Hi"})]:
        assert ask(screen, kind, **fields)["reason"] == "only_a_screen"
    screen.ask("leave")
    assert not caplog.messages
    wake(here + there)
    to_the_end(world, here[0])
    views = [each for each in screen.received if each["type"] == "view"]
    assert not any(each["hand"] for each in views)
    assert {v["table"] for v in views if v["winners"]} == {p.view["table"] for p in here + there}
    assert world.database.execute("SELECT count(*) FROM players").fetchone() == (7,)
    assert world.visitor("TV", role="screen").tournament == here[0].tournament


def test_a_screen_is_not_shown_a_private_table():
    world = World()
    (ann,) = world.table("Ann", bots=["easy"], start=False)
    screen = world.visitor("TV", role="screen")
    screen.ask("watch", table=ann.view["table"])
    ann.ask("configure", private=True)
    assert screen.received[-1]["type"] == "left"
    assert screen.ask("watch", table=ann.view["table"])["reason"] == "private_on_screen"


def test_a_screen_hears_no_chat_and_does_not_get_round_a_removal():
    world = World()
    (ann,) = world.table("Ann", bots=["easy"])
    code, screen = ann.view["table"], world.visitor("TV", role="screen")
    for each in screen, world.visitor("Pest", device="laptop"):
        each.ask("watch", table=code)
    ann.ask("remove", name="Pest")
    ann.ask("chat", text="Gone at last")
    assert (heard(screen), screen.ask("recall")["reason"]) == ([], "only_a_screen")
    disguised = world.visitor("TV", role="screen", device="laptop")
    assert disguised.ask("watch", table=code)["reason"] == "device_barred"


def test_the_organiser_sees_who_is_offline_and_can_begin_without_them():
    world = World()
    first, second, absent = world.tournament(3, games=1, begin=False)
    absent.hang_up()
    assert placing(first, "P2")["offline"]
    ask(first, "begin", without_offline=True)
    assert len(second.view["seats"]) == 2
    assert to_the_end(world, second)["standings"][-1].items() >= {"name": "P2", "missed": 1}.items()


def test_a_new_name_does_not_free_an_entrant_for_a_second_tournament():
    first, _ = (world := World()).tournament(2, begin=False)
    first.send("rename", name="Ann")
    first.ask("open_tournament", variant="standard", games=1)
    assert first.errors() == ["not_allowed"]
    assert len(world.server.tournaments.directors) == 1
