"""A real client against the real server, which is made to cheat in one way or another."""

import pytest
from msgspec.structs import replace

from nox_client.backends.backend import Login, Notice
from nox_client.session.changes import TableUpdated
from nox_client.session.client import Client, Face
from nox_client.session.shuffle_check import check_record
from nox_protocol.game import game as rules
from nox_protocol.game.move import Move
from nox_protocol.game.record import Participant
from nox_protocol.wire import requests
from nox_server.state.table import TableState
from nox_server.tables import actions
from tests.support.records import random_record


class Player(Face):
    def __init__(self, client, until, at_end):
        self.client, self.until, self.at_end = client, until, at_end

    def show(self, change):
        if self.client.table and self.client.table.view.winners:
            self.at_end()

    async def attend(self):
        client = self.client
        await client.catch_up()
        if client.table is None:
            for request in (
                requests.Create("standard", 2, 20),
                requests.AddBot("easy"),
                requests.Start(),
            ):
                await client.ask(request)
        while not self.until(table := client.table):
            if table.my_turn:
                table.play(Move(table.view.hand[0], 0))
            await client.next_change()


async def play(host, profile, until=lambda table: table.shuffle.verdict, at_end=lambda: None):
    client = Client(Login(host.address, "Ann"), profile)
    await client.run(Player(client, until, at_end))
    return client.table.shuffle


async def test_an_honest_server_passes_even_after_both_sides_restart(host, profile):
    await play(host, profile, until=lambda table: table.view.turn > 3)
    await host.start()
    assert (await play(host, profile)).verdict.grade == "fair"


async def test_a_stacked_deck(host, profile, monkeypatch):
    honest = rules.shuffled_deck
    monkeypatch.setattr(rules, "shuffled_deck", lambda *seed: tuple(sorted(honest(*seed))))
    check = await play(host, profile, at_end=monkeypatch.undo)
    assert check.verdict.grade == "failed"


async def test_a_secret_changed_after_the_commitment(host, profile, monkeypatch):
    honest = actions.start
    monkeypatch.setattr(
        actions, "start", lambda state: honest(actions.amend(state, secret=bytes(32)))
    )
    assert "changed its commitment" in str((await play(host, profile)).verdict.text)


async def test_a_failure_is_told_even_to_somebody_who_has_left_the_table(
    host, profile, monkeypatch
):
    class Leaver(Player):
        def show(self, change):
            told.append(change)
            if isinstance(change, TableUpdated) and client.view.winners:
                client.server.send(requests.Leave())

        async def attend(self):
            await super().attend()
            await client.until(lambda: client.table is None)
            await client.catch_up()

    honest, told = TableState.record, []
    monkeypatch.setattr(TableState, "record", lambda *of: replace(honest(*of), secret="00" * 32))
    client = Client(Login(host.address, "Ann"), profile)
    await client.run(Leaver(client, lambda table: table is None or table.view.winners, None))
    assert any(isinstance(each, Notice) and "FAILED" in str(each.text) for each in told)


async def test_a_contribution_that_is_left_out(host, profile, monkeypatch):
    monkeypatch.setattr(actions, "contribute", lambda state, **_: state)
    verdict = (await play(host, profile)).verdict
    assert (verdict.grade, "left out your randomness" in str(verdict.text)) == ("unproven", True)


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
    assert "randomness for a bot" in str((await play(host, profile)).verdict.text)


async def test_a_record_of_another_game_from_the_same_secret(host, profile, monkeypatch):
    honest = TableState.record

    def invented(state, date):
        true = honest(state, date)
        same = {name: getattr(true, name) for name in ("secret", "commitment", "players", "target")}
        return random_record(**same)

    monkeypatch.setattr(TableState, "record", invented)
    assert "what you saw" in str((await play(host, profile)).verdict.text)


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


async def test_a_client_that_takes_over_in_the_waiting_room_accuses_nobody(host, profile):
    class Starter(Player):
        async def attend(self):
            await self.client.catch_up()
            await self.client.ask(requests.Start())
            await super().attend()

    (locked,) = await host.table("Ann", bots=["easy"], start=False, target=20)
    await locked.ask(
        "contribute", "view", commitment=locked.view["commitment"], randomness="1" * 64
    )
    client = Client(Login(host.address, "Ann", code=locked.welcome["code"]), profile)
    await client.run(Starter(client, lambda table: table.shuffle.verdict, lambda: None))
    assert "had no part" in str(client.table.shuffle.verdict.text)
