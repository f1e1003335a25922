"""A real client's model against the real server, which is made to cheat in one way or another."""

from contextlib import aclosing

import pytest
from msgspec.structs import replace

from nox_client.backends.remote import RemoteServer
from nox_client.session.client import Model
from nox_client.session.options import Login
from nox_client.session.shuffle_check import check_record
from nox_protocol.game import game as rules
from nox_protocol.game.move import Move
from nox_protocol.game.record import Participant
from nox_protocol.wire import events, requests
from nox_server.tables import actions
from nox_server.tables.state import TableState
from tests.support.records import random_record


async def play(host, profile, until=lambda model: model.audit and model.audit.verdict, at_end=None):
    connection = RemoteServer(Login(host.address, "Ann"), profile)
    model = Model(profile, connection.send)
    async with aclosing(connection.happenings()) as happenings:
        async for happening in happenings:
            if at_end and isinstance(happening, events.View) and happening.winners:
                at_end()
            model.apply(happening)
            if until(model):
                return model
            if isinstance(happening, events.Tables):
                connection.send(requests.Create("standard", 2, target=20))
            elif isinstance(happening, events.View) and len(happening.seats) == 1:
                connection.send(requests.AddBot("easy"))
                connection.send(requests.Start())
            elif model.my_turn:
                model.play(Move(model.view.hand[0], 0))
    return None


async def test_an_honest_server_passes_even_after_both_sides_restart(host, profile):
    await play(host, profile, until=lambda model: model.view and model.view.turn > 3)
    await host.start()
    assert (await play(host, profile)).audit.verdict.grade == "fair"


async def test_a_stacked_deck(host, profile, monkeypatch):
    honest = rules.shuffled_deck
    monkeypatch.setattr(rules, "shuffled_deck", lambda *seed: tuple(sorted(honest(*seed))))
    model = await play(host, profile, at_end=monkeypatch.undo)
    assert model.audit.verdict.grade == "failed"


async def test_a_secret_changed_after_the_commitment(host, profile, monkeypatch):
    honest = actions.start
    monkeypatch.setattr(
        actions, "start", lambda state: honest(actions.amend(state, secret=bytes(32)))
    )
    assert "changed its commitment" in (await play(host, profile)).audit.verdict.text


async def test_a_contribution_that_is_left_out(host, profile, monkeypatch):
    monkeypatch.setattr(actions, "contribute", lambda state, **_: state)
    verdict = (await play(host, profile)).audit.verdict
    assert (verdict.grade, "left out your randomness" in verdict.text) == ("unproven", True)


async def test_randomness_of_the_servers_own_passed_off_as_a_persons(host, profile, monkeypatch):
    start, record = actions.start, TableState.record

    def with_late_randomness(state):
        return start(
            actions.with_seat(state, 1, replace(state.header.seats[1], contribution="00" * 32))
        )

    def disguised(state, date):
        true = record(state, date)
        return replace(true, players=tuple(replace(each, bot=None) for each in true.players))

    monkeypatch.setattr(actions, "start", with_late_randomness)
    monkeypatch.setattr(TableState, "record", disguised)
    assert "randomness for a bot" in (await play(host, profile)).audit.verdict.text


async def test_a_record_of_another_game_from_the_same_secret(host, profile, monkeypatch):
    honest = TableState.record

    def invented(state, date):
        true = honest(state, date)
        same = {name: getattr(true, name) for name in ("secret", "commitment", "players", "target")}
        return random_record(**same)

    monkeypatch.setattr(TableState, "record", invented)
    assert "what you saw" in (await play(host, profile)).audit.verdict.text


@pytest.mark.parametrize(
    ("record", "grade"),
    [
        (random_record(), "fair"),
        (random_record(players=(Participant("A"), Participant("B"))), "unproven"),
        (random_record(commitment="00" * 32), "failed"),
        (random_record(players=(Participant("A"), Participant("B", "easy", "00" * 32))), "failed"),
        (replace(random_record(), moves=random_record().moves[:-1]), "failed"),
    ],
)
def test_a_record_on_its_own(record, grade):
    assert check_record(record).grade == grade
