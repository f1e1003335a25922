"""Who a game counts for, as players see it."""

import pytest

from nox_protocol.game.move import Move
from nox_protocol.wire.archive import FIRST_RATING
from tests.support.world import HastyBots, World, finish, order, restart


def career(asker, name):
    page = asker.ask("player", name=name)
    rated, rating = page["standing"]["rated_games"], page["standing"]["rating"]
    return (
        page["games"],
        page["wins"],
        page["best_kitty"] > 0,
        rated,
        rating and rating - FIRST_RATING,
    )


def feed(seat, people, until=lambda view: False):
    """Everybody builds the kitty of `seat`, so that it wins."""
    while not (view := people[0].view)["winners"] and not until(view):
        if movers := [each for each in people if each.view["you"] == view["active"]]:
            movers[0].ask("play", turn=view["turn"], card=movers[0].view["hand"][0], seat=seat)
        else:
            people[0].world.wait(0.5)
    return view


def bots_feed(seat, monkeypatch):
    monkeypatch.setattr(HastyBots, "choose", lambda _, n, at, then: then(Move(at.hand[0], seat), n))


def take_over(host, person, seat):
    person.ask("watch", table=host.view["table"])
    person.ask("ask_for_seat", seat=seat)
    host.ask("answer_applicant", name=person.welcome["name"], agree=True)
    assert person.view["you"] == seat
    return person


def late(view):
    return view["seats"][1]["score"] > 0.7 * view["target"]


@pytest.mark.parametrize("private", [False, True])
def test_the_win_goes_to_the_latecomer_who_played_the_game(private):
    world = World()
    ann, bob = world.table("Ann", "Bob", target=60, private=private)
    feed(1, [ann, bob], lambda view: view["turn"] == 2)
    bob.ask("leave")
    cy = take_over(ann, world.visitor("Cy"), 1)
    restart(world, ann, bob, cy)
    seat = feed(1, [ann, cy])["seats"][1]
    assert (seat["name"], seat["earlier"][0]["name"], "credited" in seat) == ("Cy", "Bob", False)
    counted = int(not private)
    assert career(ann, "Bob") == (counted, 0, False, counted, 0)
    *counts, gain = career(ann, "Cy")
    assert (counts, gain > 0) == ([counted] * 4, True)
    for person in (bob, cy):
        (game,) = person.ask("history")["games"]
        assert (game["players"], game["earlier"]) == (["Ann", "Cy"], [[], ["Bob"]])
    record = bob.ask("record", game=game["game"])["record"]
    assert record["players"][1]["earlier"] == [{"name": "Bob", "until": 2, "bot": None}]
    assert ann.ask("rematch")["wins"] == {"Cy": 1}


def test_the_win_stays_with_who_played_it_if_a_latecomer_only_finishes():
    world = World()
    ann, bob = world.table("Ann", "Bob", target=300)
    feed(1, [ann, bob], late)
    bob.ask("leave")
    cy = take_over(ann, world.visitor("Cy"), 1)
    assert feed(1, [ann, cy])["seats"][1]["credited"] == ["Bob"]
    assert career(ann, "Cy") == (1, 0, False, 0, None)
    assert career(ann, "Bob")[:4] == (1, 1, True, 1)


@pytest.mark.parametrize("winner", [0, 1])
def test_whoever_leaves_it_to_a_bot_can_lose_but_not_gain(winner, monkeypatch):
    monkeypatch.setattr(
        HastyBots, "choose", lambda _, n, at, then: then(Move(at.hand[0], winner), n)
    )
    ann, bob = World().table("Ann", "Bob", target=60)
    bob.ask("leave")
    view = feed(winner, [ann])
    assert (view["winners"], view["seats"][1]["credited"]) == ([winner], [])
    *counts, gain = career(ann, "Bob")
    assert (counts, gain < 0, gain > 0) == ([1, 0, False, 1], winner == 0, False)
    assert ann.ask("moves")["stand_ins"][:2] == [2, 4]


def test_somebody_who_had_two_seats_has_played_one_game():
    world = World()
    ann, bob = world.table("Ann", "Bob", bots=["easy"], target=30)
    bob.ask("leave")
    cy = take_over(ann, world.visitor("Cy"), 1)
    finish(ann, take_over(ann, bob, 2), cy)
    games, *_, rated, _ = career(ann, "Bob")
    assert (games, rated, len(bob.ask("history")["games"])) == (1, 1, 1)


def test_a_second_removal_from_a_seat_leaves_the_first_one_protected():
    world = World()
    ann, bob = world.table("Ann", "Bob", target=150)
    feed(1, [ann, bob], lambda view: view["seats"][1]["score"] > 0)
    ann.ask("remove", name="Bob")
    cy = take_over(ann, world.visitor("Cy"), 1)
    feed(0, [ann, cy], lambda view: view["seats"][0]["score"] > view["seats"][1]["score"])
    ann.ask("remove", name="Cy")
    assert feed(0, [ann, take_over(ann, world.visitor("Di"), 1)])["winners"] == [0]
    _, wins, best_kitty, rated, gain = career(ann, "Ann")
    assert (wins, best_kitty, rated, gain < 0) == (0, False, 1, True)
    assert career(ann, "Bob")[-1] >= 0


def test_a_host_gains_nothing_by_swapping_a_rival_for_a_bot_at_the_start(monkeypatch):
    bots_feed(0, monkeypatch)
    ann, _ = World().table("Ann", "Bob", target=60)
    ann.ask("remove", name="Bob")
    assert feed(0, [ann])["winners"] == [0]
    assert career(ann, "Ann") == (1, 0, False, 1, 0)


@pytest.mark.parametrize("restarted", [False, True])
def test_a_new_name_is_on_the_seat_that_one_had_and_in_the_tally(restarted):
    world = World()
    ann, bob = world.table("Ann", "Bob", target=60)
    feed(1, [ann, bob])
    for person in (ann, bob):
        person.ask("rematch")
    ann.ask("start")
    bob.ask("leave")
    cy = take_over(ann, world.visitor("Cy"), 1)
    bob.ask("rename", name="Rob")
    if restarted:
        restart(world, ann, cy)
    assert (ann.view["seats"][1]["earlier"][0]["name"], ann.view["wins"]) == ("Rob", {"Rob": 1})
    order(world, "release", "Rob")
    (old,) = feed(0, [ann, cy])["seats"][1]["earlier"]
    assert ann.view["wins"] == {"Ann": 1, old["name"]: 1}
    assert old["name"].startswith("Rob #")
    assert ann.ask("history")["games"][0]["earlier"] == [[], [old["name"]]]
    record = ann.ask("record", game=ann.view["game"])["record"]
    assert record["players"][1]["earlier"][0]["name"] == old["name"]


def test_a_rematch_that_opens_during_a_change_of_name_has_the_new_one():
    world = World()
    ann, bob = world.table("Ann", "Bob", target=10)
    feed(1, [ann, bob])
    bob.send("rename", name="Rob")
    world.wait(0.0025)
    ann.ask("rematch")
    assert ann.view["wins"] == {"Rob": 1}


def test_a_host_in_the_lead_keeps_her_win_after_a_removal(monkeypatch):
    bots_feed(0, monkeypatch)
    ann, bob = World().table("Ann", "Bob", target=200)
    feed(0, [ann, bob], lambda view: view["seats"][0]["score"] > 150)
    ann.ask("remove", name="Bob")
    assert (feed(0, [ann])["winners"], career(ann, "Ann")[1]) == ([0], 1)


def test_whoever_played_it_all_is_rated_though_a_latecomer_took_the_only_bots_seat():
    world = World()
    (ann,) = world.table("Ann", bots=["easy"], target=30, hints=False)
    finish(ann, take_over(ann, world.visitor("Cy"), 1))
    assert career(ann, "Ann")[3] == 1


@pytest.mark.parametrize("hints", [None, True])
def test_a_rematch_of_a_game_alone_loses_automatic_hints_when_a_friend_joins(hints):
    world = World()
    (ann,) = world.table("Ann", bots=["easy"], target=10, hints=hints)
    assert finish(ann)["hints"]
    code, bob = ann.ask("rematch")["table"], world.visitor("Bob")
    ann.ask("configure", seats=3)
    bob.ask("join", table=code)
    ann.ask("start")
    assert finish(ann, bob).get("hints") == hints
    assert career(ann, "Ann")[3] == career(ann, "Bob")[3] == (0 if hints else 1)


def test_a_last_move_that_was_counted_though_refused_is_not_replaced_by_another():
    world = World()
    ann, bob = world.table("Ann", "Bob", target=10)
    while True:
        mover = (ann, bob)[ann.view["active"]]
        turn, hand = mover.view["turn"], mover.view["hand"]
        world.database.fault = "failed sync"
        assert mover.play()["code"] == "not_saved"
        world.database.fault = None
        if games := ann.ask("history")["games"]:
            break
        mover.play()
    mover.ask("play", turn=turn, card=hand[1], seat=1 - mover.view["you"])
    assert [seat["score"] for seat in ann.view["seats"]] == games[0]["totals"]
    assert (ann.view["phase"], ann.view["last"]["card"]) == ("over", hand[0])
