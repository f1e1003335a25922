import msgspec
import pytest

from tests.support.records import random_record
from tests.support.world import World, finish, restart

RECORD = msgspec.to_builtins(random_record(seats=2))
PRACTICE = {
    "practise": {"variant": "standard", "bots": ["easy"]},
    "play_on": {"record": RECORD | {"moves": []}, "seat": 0},
}


def watching(world, player, name="Cy"):
    spectator = world.visitor(name)
    spectator.ask("watch", table=player.view["table"])
    return spectator


def recalled(person):
    return [line["text"] for line in person.ask("recall")["lines"]]


def was_sent_away(person):
    error, left = person.received[-2:]
    return (error.get("code"), left) == ("removed", {"type": "left"})


def rematch_made(world, *, private):
    """Ann has opened it and changed its access. Bob and a spectator are still at the old table."""
    ann, bob = world.table("Ann", "Bob", target=10, private=not private)
    cy = watching(world, ann)
    ann.ask("chat", text="before")
    finish(ann, bob)
    ann.ask("rematch")
    ann.ask("configure", private=private)
    ann.ask("chat", text="after")
    return ann, bob, cy


def test_a_table_that_is_made_private_sends_its_spectators_away():
    (ann,) = (world := World()).table("Ann", start=False)
    cy = watching(world, ann)
    code = ann.ask("configure", private=True)["table"]
    ann.ask("chat", text="Alone at last")
    assert (was_sent_away(cy), recalled(cy), code in str(cy.received)) == (True, [], False)
    assert cy.ask("watch", table=code)["private"]


@pytest.mark.parametrize("change", PRACTICE)
def test_so_does_a_practice_game(change):
    (ann,) = (world := World()).table("Ann", bots=["easy"])
    cy = watching(world, ann)
    code = ann.ask(change, **PRACTICE[change])["table"]
    assert (was_sent_away(cy), code in str(cy.received)) == (True, False)


def test_the_old_code_seats_nobody_while_the_change_is_being_stored():
    (ann,), cy = (world := World()).table("Ann", start=False), world.visitor("Cy")
    ann.send("configure", private=True)
    assert cy.ask("join", table=ann.view["table"]).get("code") == "no_table"
    assert len(ann.view["seats"]) == 1


def test_a_rematch_that_is_made_private_is_closed_to_spectators_of_the_public_game():
    ann, bob, cy = rematch_made(world := World(), private=True)
    assert recalled(cy) == ["before"]
    assert cy.ask("rematch").get("code") == "not_allowed"
    assert bob.ask("rematch")["table"] == ann.view["table"]
    ann.ask("start")
    assert ann.view["table"] not in str(cy.received)
    assert not cy.view["seats"][1].get("again")
    restart(world, bob)
    assert recalled(bob) == ["after"]


def test_it_is_closed_to_a_player_who_had_left_the_public_game():
    ann, bob, cy = World().table("Ann", "Bob", "Cy", target=10)
    cy.ask("leave")
    code = finish(ann, bob)["table"]
    ann.ask("rematch")
    ann.ask("configure", private=True)
    cy.ask("join", table=code)
    assert cy.ask("rematch").get("code") == "not_allowed"


def test_a_rematch_that_turns_into_private_practice_is_closed_too():
    ann, bob = (world := World()).table("Ann", "Bob", target=10)
    finish(ann, bob)
    ann.ask("rematch")
    bob.hang_up()
    ann.ask("add_bot", level="easy")
    ann.ask("configure", hints=True)
    ann.ask("start")
    ann.ask("practise", **PRACTICE["practise"])
    ann.ask("chat", text="Between me and the bot")
    bob.come_back()
    assert recalled(watching(world, bob)) == []
    assert recalled(ann) == ["Between me and the bot"]


def test_spectators_of_a_private_game_follow_its_rematch():
    ann, bob = (world := World()).table("Ann", "Bob", target=10, private=True)
    cy = watching(world, ann)
    finish(ann, bob)
    ann.ask("rematch")
    assert cy.ask("rematch")["table"] == ann.view["table"]


def test_a_table_that_is_made_public_forgets_what_was_said_in_private():
    (ann,) = (world := World()).table("Ann", start=False, private=True)
    ann.ask("chat", text="Between us")
    ann.ask("configure", private=False)
    assert recalled(watching(world, ann)) == []


def test_a_rematch_that_is_made_public_shows_neither_chat_nor_wins_of_the_private_game():
    ann, bob, _ = rematch_made(world := World(), private=False)
    dee = watching(world, ann, "Dee")
    assert (recalled(dee), dee.view["wins"], recalled(bob)) == (["after"], {}, ["before"])
    assert sum(ann.ask("configure", private=True)["wins"].values()) >= 1
    assert recalled(ann) == ["before"]


def test_a_spectator_gets_no_record_of_a_private_game():
    ann, bob = (world := World()).table("Ann", "Bob", target=10, private=True)
    cy = watching(world, ann)
    game = finish(ann, bob)["game"]
    assert cy.ask("record", game=game) == cy.ask("record", game=game + 1)
    assert ann.ask("record", game=game)["type"] == "record"


def test_no_later_table_inherits_a_line_that_was_said_as_a_private_one_closed():
    (ann,) = (world := World()).table("Ann", start=False, private=True)
    cy = watching(world, ann)
    ann.send("leave")
    cy.ask("chat", text="Between us")
    world.restart()
    assert recalled(*world.table("Dee", start=False)) == []


def test_a_change_to_public_that_only_seemed_to_fail_opens_no_later_private_line():
    (ann,) = (world := World()).table("Ann", start=False, private=True)
    world.database.fault = "failed sync"
    assert ann.ask("configure", private=False)["code"] == "not_saved"
    world.database.fault = None
    assert ann.ask("chat", text="Between us")["text"] == "Between us"
    restart(world, ann)
    assert not ann.view.get("private")
    assert recalled(watching(world, ann)) == []
