import sqlite3

import pytest

from nox_server.storage import tournaments
from tests.support.tournaments import ask, placing, seated_and_still, to_the_break, to_the_end, wake
from tests.support.world import World


def listed(world):
    onlooker = world.visitor(f"Onlooker {world.clock.time:.0f}")
    onlooker.ask("list", follow=True, crowd=True)
    return [each["tournament"] for each in onlooker.received[-1]["tournaments"]]


def test_the_options_can_be_changed_by_the_organiser_until_it_begins():
    world = World()
    first, second, *_ = people = world.tournament(6, begin=False, name=" Friday\tcup ")
    assert (second.tournament["name"], second.tournament["seats"]) == ("Friday cup", 6)
    assert ask(second, "configure_tournament", seats=2)["reason"] == "not_organiser"
    too_long = ask(first, "configure_tournament", name="x" * 31)
    assert too_long["reason"] == "tournament_name_too_long"
    wish = {"variant": "harsh", "games": 1, "seats": 3, "timer": 15, "target": 20}
    ask(first, "configure_tournament", id=7, **wish)
    assert first.received[-1].items() >= (wish | {"id": 7, "name": "Friday cup"}).items()
    assert second.tournament.items() >= wish.items()
    first.eager = False
    ask(first, "begin")
    assert ask(first, "configure_tournament", seats=2)["reason"] == "tournament_begun"
    shapes = {(len(p.view["seats"]), p.view["timer"], p.view["target"]) for p in people}
    assert shapes == {(3, 15, 20)}


def test_six_friends_share_a_table():
    assert len(seated_and_still(World(), 6)) == 1


def test_the_job_outlasts_a_locked_phone_and_a_deputy_only_keeps_it_warm():
    world = World()
    first, second, third = world.tournament(3, begin=False)
    first.hang_up()
    world.wait(4 * world.settings.grace)
    assert ask(second, "begin")["reason"] == "not_organiser"
    world.wait(world.settings.grace + 2)
    assert (third.tournament["organiser"], third.tournament["deputy_for"]) == ("P1", "P0")
    refused = [ask(second, kind, name="P0") for kind in ("remove_entrant", "hand_over")]
    assert {each["reason"] for each in refused} == {"only_a_deputy"}
    first.come_back()
    assert (third.tournament["organiser"], third.tournament["deputy_for"]) == ("P0", None)
    ask(first, "hand_over", name=" p2")
    world.restart()
    wake([first, second])
    assert first.tournament["organiser"] == "P2"


def test_a_pause_holds_the_next_game_also_through_a_restart():
    world = World()
    ((first, second),) = seated_and_still(world, 2)
    ask(first, "pause_tournament", paused=True)
    wake([first, second])
    to_the_break(world, first)
    world.restart()
    wake([first, second])
    world.wait(600)
    told = second.tournament
    assert (told["played"], told["tables"], told["paused"], told["next_in"]) == (1, [], True, None)
    ask(first, "pause_tournament", paused=False)
    assert to_the_end(world, first)["played"] == 2


def test_a_nuisance_is_unseated_and_silenced_unless_they_are_the_organisers_rival():
    world = World()
    own, other = sorted(seated_and_still(world, 7), key=lambda at: at[0].welcome["name"])
    organiser, rival, pest = own[0], own[1], other[0]
    for each in rival, pest:
        ask(organiser, "remove_entrant", name=each.welcome["name"].lower())
        assert "removed" in each.errors()
        assert placing(organiser, each.welcome["name"])["why"] == "removed"
        assert each.ask("chat", text="Boo", tournament=each.tournament["tournament"])["code"]
        for kind in ("enter", "follow_tournament"):
            assert ask(each, kind)["reason"] == "removed_by_organiser"
    assert rival.ask("chat", text="Boo")["reason"] == "removed_by_organiser"
    ask(organiser, "hand_over", name=other[1].welcome["name"])
    world.wait(3)
    organiser.ask("chat", text="Peace")
    assert not [each for each in rival.received if each["type"] == "chat"]
    assert not organiser.view["seats"][rival.view["you"]].get("stand_in")
    assert other[1].view["seats"][pest.view["you"]]["stand_in"]
    assert pest.ask("watch", table=organiser.view["table"])["reason"] == "barred"
    ask(other[1], "readmit_entrant", name=pest.welcome["name"])
    ask(pest, "enter")
    assert not placing(organiser, pest.welcome["name"])["out"]


def test_a_removal_holds_for_a_new_name_on_the_same_device():
    world = World()
    (organiser,) = world.tournament(1, begin=False)
    ask(world.visitor("Pest", device="laptop"), "enter", organiser)
    ask(organiser, "remove_entrant", name="Pest")
    again = world.visitor("Saint", device="laptop")
    assert ask(again, "enter", organiser)["reason"] == "removed_by_organiser"
    assert [each["name"] for each in organiser.tournament["standings"]] == ["P0"]


@pytest.mark.parametrize("scored", [False, True])
def test_a_finished_table_counts_when_it_is_ended_and_the_other_hears_of_that(scored):
    world = World()
    own, other = sorted(seated_and_still(world, 7, target=60), key=lambda at: at[0].welcome["name"])
    while scored and not any(seat["score"] for seat in other[0].view["seats"]):
        next(each for each in other if each.view["active"] == each.view["you"]).play()
    wake(own)
    world.wait_until(lambda: own[0].view["winners"], step=0.01)
    ask(own[0], "end_tournament")
    podium = other[0].tournament
    gained = [sum(placing(own[0], p.welcome["name"])["points"] for p in at) for at in (own, other)]
    assert gained == [12 * len(own), 12 * len(other)]
    assert any(placing(own[0], p.welcome["name"])["wins"] for p in other) == scored
    assert (podium["phase"], podium["ended_by"]) == ("over", "organiser")
    assert all(each.view["tournament_ended"] for each in other)
    wake(other)
    world.wait_until(lambda: other[0].view["winners"])
    assert other[0].tournament == podium


def test_an_organiser_cannot_void_a_game_that_she_is_about_to_lose():
    world = World()
    (people,) = seated_and_still(world, 3, target=200)
    while not any(seat["score"] for seat in people[0].view["seats"]):
        next(each for each in people if each.view["active"] == each.view["you"]).play()
    ask(people[0], "end_tournament")
    leader = max(people[0].view["seats"], key=lambda seat: seat["score"])
    assert placing(people[0], leader["name"])["wins"] == 1


def test_the_running_game_can_be_made_the_last():
    world = World()
    (people,) = seated_and_still(world, 3, games=5)
    ask(people[0], "end_tournament", after_game=True)
    wake(people)
    podium = to_the_end(world, people[1])
    assert (podium["played"], podium["ended_by"]) == (1, "organiser")


def test_an_empty_one_disappears_and_a_deserted_one_is_not_offered():
    world = World()
    (first,) = world.tournament(1, begin=False)
    first.hang_up()
    assert listed(world) == [first.tournament["tournament"]]
    world.wait(5 * world.settings.grace)
    assert listed(world) == []
    first.come_back()
    world.wait(1)
    assert listed(world) == [first.tournament["tournament"]]
    ask(first, "withdraw")
    world.wait(1)
    assert listed(world) == []


def test_an_organiser_whose_new_name_the_disk_refused_still_organises(monkeypatch):
    def fail(*_):
        raise sqlite3.OperationalError("database or disk is full")

    world = World()
    first, second = world.tournament(2, begin=False)
    with monkeypatch.context() as patch:
        patch.setattr(tournaments, "save", fail)
        first.ask("rename", name="Ann")
    world.wait(2)
    assert second.tournament["organiser"] == "Ann"
    assert ask(first, "begin")["phase"] == "playing"


def test_a_paused_one_that_everybody_has_left_ends():
    world = World()
    people = world.tournament(2)
    to_the_break(world, people[0])
    ask(people[0], "pause_tournament", paused=True)
    for each in people:
        ask(each, "withdraw")
    assert ask(people[0], "follow_tournament")["ended_by"] == "too_few"
