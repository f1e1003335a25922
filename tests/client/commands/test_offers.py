"""People do whatever they are offered, at random, on a real server."""

import asyncio
import random
import re
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import pytest

from nox_client.backends.backend import Login, Notice
from nox_client.commands.call import Asker, Call, perform
from nox_client.commands.command import COMMANDS, offers
from nox_client.errors import RequestRefusedError
from nox_client.language import ENGLISH
from nox_client.profile.profile import Profile
from nox_client.session.client import Client
from nox_client.sheets import menus
from nox_client.sheets import tournament as tournament_sheets
from nox_client.sheets.sheet import Action
from nox_client.sheets.situation import situation
from nox_client.web.buttons import Buttons
from nox_client.web.parts import parts_of, shown_board
from nox_client.web.previews import Previews
from nox_client.wording.typed_moves import spell
from nox_protocol.wire import requests
from nox_protocol.wire.message import Ping
from tests.support.waiting import until

STEPS = 150
TYPED = {
    "start": "",
    "begin": "",
    "resume": "",
    "restart": "",
    "abandon": "",
    "withdraw": "",
    "end": "",
    "arrange": "seats 2 target 10",
    "set": "timer 120",
    "speed": "instant",
    "bot": "easy",
    "new": "1 easy 10 instant",
    "tournament": "2",
    "open": "seats 2 target 10",
}
"""Commands that are also typed, with what would follow."""
# They end the client, take seconds, write a file, or never ask the server.
LEFT_OUT = {
    "quit",
    "name",
    "switch",
    "review",
    "export",
    "puzzles",
    "tutorial",
    "help",
    "settings",
    "say",
    "find",
    "title",
    "",
}
# The server checks the same conditions, so it must refuse whatever the client hides.
SHARED = [
    "start",
    "bot",
    "set",
    "pause",
    "resume",
    "hint",
    "undo",
    "abandon",
    "speed",
    "rematch",
    "clock",
    "begin",
    "end",
    "hold",
    "arrange",
    "tournament",
    "new",
]


class Person(Asker):
    def __init__(self, client):
        self.client, self.complaints, self.rows = client, [], []
        self.previews = Previews()

    def page(self):
        client, board = self.client, shown_board(self.client)
        now = situation(client, narrow=True)
        parts = dict(parts_of(client, board, now, Buttons(client), self.previews))
        if board is not None:
            fresh = dict(Previews().parts(board, board.view.position(), client.language))
            assert fresh == {name: parts[name] for name in fresh}
        return parts

    def show(self, news):
        if isinstance(news, Notice) and not news.good:
            self.complaints.append(ENGLISH.plain(news.text))

    def present(self, make):
        self.rows = list(make().rows)

    def confirm(self, warning, yes, instead):
        self.rows = [yes]

    def offered(self):
        client, rows, self.rows = self.client, self.rows, []
        if rows and client.where in ("lobby", "waiting", "playing", "over", "tournament"):
            return [row.action for row in rows if row.action]
        match client.where:
            case "lobby":
                rows = menus.lobby(client).rows
            case "waiting":
                rows = menus.waiting_room(client.table).rows
            case "tournament":
                rows = tournament_sheets.room(client, client.room.tournament).rows
            case "list":
                rows = client.here().rows
        found = [row.action for row in rows if row.action and row.tone != "muted"]
        found += [each.action for each in offers(client) if each.listed and not each.refusal]
        found += [Action(name, typed) for name, typed in TYPED.items() if self.can(name)]
        if self.can("play"):
            moves = client.table.position.legal_moves()
            found += [Action("play", str(spell(moves[0])))] * 30
        return found

    def can(self, name):
        return self.client.where in COMMANDS[name].places and not COMMANDS[name].refusal(
            self.client
        )

    def hidden(self):
        client, tournament = self.client, self.client.room.tournament
        for name in SHARED:
            applies = tournament or name not in ("begin", "end", "hold", "arrange")
            if applies and client.where in COMMANDS[name].places and not self.can(name):
                yield Action(name, TYPED.get(name, ""), agreed=True)
        if client.where == "lobby":
            rows = [row.action for row in menus.tables(client).rows]
            codes = {
                # A finished game belongs in the history.
                "join": [code for code, t in client.lobby.tables.items() if t.phase != "over"],
                "enter": [t.tournament for t in client.lobby.crowd.tournaments],
            }
            yield from (
                each
                for name in codes
                for code in codes[name]
                if (each := Action(name, code)) not in rows
            )


@asynccontextmanager
async def person(host, folder, name):
    face = Person(Client(Login(host.address, name), Profile(folder / name)))
    running = asyncio.create_task(face.client.run(face))
    try:
        yield face
    finally:
        running.cancel()
        await asyncio.wait([running])


def facts(client):
    """What it knows, but for the clocks."""
    known = repr((client.where, client.view, client.room.tournament))
    return re.sub(r"=\d+\.\d+", "", known)


async def settle(people):
    """Until the bots have moved, and each client knows what the server would tell it now."""

    def awaits_a_bot(client):
        view = client.view
        if view is None or view.active is None or view.paused:
            return False
        # Bots do not play on by themselves.
        if not any(seat.connected and not (seat.bot or seat.stand_in) for seat in view.seats):
            return False
        return view.seats[view.active].bot is not None or view.seats[view.active].stand_in

    def awaits_a_draw(client):
        tournament, view = client.room.tournament, client.view
        if tournament is None or tournament.phase != "playing" or tournament.busy:
            return False
        if view and view.tournament and view.phase == "waiting":
            return True
        if tournament.paused and not tournament.tables:
            return False
        return not tournament.tables or bool(
            view and view.winners and view.table in tournament.tables
        )

    async def is_current(client):
        await client.catch_up()
        await client.ask(Ping())
        if awaits_a_draw(client):
            return False
        if client.where == "lobby":
            listed = await client.ask(requests.ListTables(follow=True, crowd=True))
            await client.ask(Ping())
            return {each.table: each for each in listed.tables} == client.lobby.tables
        return not awaits_a_bot(client)

    def state():
        return [facts(each.client) for each in people]

    before = None
    while before != state() or not all([await is_current(each.client) for each in people]):
        before = state()
        for each in people:
            await is_current(each.client)


@pytest.mark.parametrize("seed", range(3))
async def test_no_offered_command_is_refused_and_none_that_would_succeed_is_hidden(
    host, tmp_path, seed, monkeypatch
):
    monkeypatch.setattr("nox_protocol.wire.limits.MESSAGES_PER_SECOND", 10_000)
    monkeypatch.setattr("nox_client.net.pacing._PER_SECOND", 9_000)
    chance, done, refused = random.Random(seed), Counter(), Counter()
    async with AsyncExitStack() as stack:
        people = [
            await stack.enter_async_context(person(host, tmp_path, name))
            for name in ("North", "East", "South")
        ]
        await until(lambda: all(each.client.where == "lobby" for each in people))
        actor = people[0]
        for step in range(8 * STEPS):
            # The deals are random, and one long game would show too little.
            if step >= STEPS and len(done) >= 12 and len(refused) >= 6:
                break
            await settle(people)
            assert all(each.page()["main"] for each in people)
            # Whoever has a question in front of them answers it before anything else happens.
            actor = actor if actor.rows else chance.choice(people)
            client = actor.client
            for action in [] if actor.rows else list(actor.hidden()):
                known = facts(client)
                with suppress(RequestRefusedError):
                    await COMMANDS[action.command].run(Call(client, actor, action))
                    await client.catch_up()
                    assert facts(client) == known, f"{action} was hidden"
                refused[action.command] += 1
                actor.rows = []
            if choices := [each for each in actor.offered() if each.command not in LEFT_OUT]:
                actor.complaints.clear()
                where, action, known = client.where, chance.choice(choices), facts(client)
                # Bots play out its deserted tables, so it may end at any moment.
                runs = client.room.tournament and client.room.tournament.phase == "playing"
                await perform(client, actor, action)
                await client.catch_up()
                overtaken = runs and facts(client) != known
                assert overtaken or not actor.complaints, f"{action} was offered in {where}"
                done[action.command] += 1
    assert len(done) >= 12, done
    assert len(refused) >= 6, refused
