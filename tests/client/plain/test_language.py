"""A tour of plain mode in a made-up language, in which only what one types may be English."""

import re
from contextlib import AsyncExitStack
from typing import get_args

import pytest

from nox_client import locales
from nox_client.commands.command import COMMANDS
from nox_client.exercises import lesson
from nox_client.net.discovery import Found
from nox_client.profile.profile import Profile
from nox_client.replay.replay import Replay
from nox_client.session.client import Where
from nox_client.wording.typed_moves import spell
from nox_protocol.game.record import Participant
from nox_protocol.game.strength import KINDS, Level
from nox_protocol.wire.message import Speed
from nox_server.state.player import bot_name
from tests.support.brackets import BRACKETS, CYRILLIC, bare_english
from tests.support.records import random_record
from tests.support.screens import plain_client
from tests.support.waiting import until

NAMES = "Ann", "Bob", "Cy", "Di", "Screen", "attic", "Ada", "Ben", "Cleo", "Dan", "Eve"
BOTS = [bot_name(kind) for kind in KINDS]
ARGUMENTS = *get_args(Level), *get_args(Speed), "on", "to", "seat", "'s"
ARGUMENTS += "evening", "month", "year", "all", "after"
CODES = r"\b[A-Z\d]{4}-[A-Z\d]{4}\b|\b[B-DF-HJ-NP-TV-Z]{4,}\b"
# On the full screen these are pages. Plain mode reads them out and stays where it is.
NOT_PLACES = {"connecting", "review", "list", "results"}
LOOKING = "help", "table", "hand", "moves", "stacks", "sideways"


class Tour:
    """Notes the places that it has been to, and the commands that it has used where they work."""

    def __init__(self, host, folder, language, stack):
        self.host, self._folder, self._language, self._stack = host, folder, language, stack
        self.people, self.places, self.commands = [], set(), set()

    async def arrive(self, name, address, **login):
        profile = Profile(self._folder / (name or "screen"))
        started = plain_client(address, profile, name, self._language, **login)
        self.people.append(person := await self._stack.enter_async_context(started))
        await person.does()
        return person

    async def do(self, person, *lines):
        for line in lines:
            self.places.add(person.client.where)
            if (found := COMMANDS.get(line.partition(" ")[0])) and found.is_listed(person.client):
                self.commands.add(found.name)
            await person.does(line)

    async def play_out(self, *people):
        while not all(person.view.winners for person in people):
            await until(
                lambda: any(p.client.table.my_turn for p in people) or people[0].view.winners
            )
            for person in people:
                if person.client.table.my_turn:
                    await self.do(person, f"play {person.view.hand[0]}")
            await until(lambda: len({person.view.turn for person in people}) == 1)
        await until(lambda: all(person.client.table.record for person in people))


async def alone(tour, di):
    await tour.do(di, "help", "rules", "results", "settings", "settings bell off", "settings x")
    await tour.do(di, "language")
    await tour.do(di, "yes", "tables", "new sideways", "tutorial", *LOOKING, "3", "try 9", "wait")
    await tour.do(di, *(str(spell(task.move)) for task in lesson.TASKS), "close", "puzzles")
    await tour.do(di, *LOOKING, "puzzles", "99", str(di.view.hand[0]), "1", "", "leave")
    await tour.do(di, "new easy 10 instant", "stop", "continue", "leave", "abandon", "no")
    await tour.do(di, "abandon", "yes", "help", "games", "stop", "close", "connect")


async def against_bots(tour, ann):
    await tour.do(
        ann,
        "help",
        "games",
        "ladder",
        "new easy 10",
        "wait",
        *LOOKING,
        "log",
        "scores",
        "hint",
        "1 on 99",
    )
    await tour.do(ann, str(ann.view.hand[0]), "wait", "undo", "yes", "speed", "speed instant")
    await tour.do(ann, "restart", "yes")
    await tour.play_out(ann)
    while (
        not ann.client.table.replay().reviews or not ann.client.table.replay().reviews[0].mistakes
    ):
        if ann.client.table.replay().reviews:
            await tour.do(ann, "rematch")
            await tour.play_out(ann)
        await tour.do(ann, "review")
    await tour.do(
        ann,
        *LOOKING,
        "log",
        "scores",
        "results",
        "export",
        "replay",
        *LOOKING,
        "scores",
        "next",
        "next round",
    )
    await tour.do(ann, "back", "mistake 9", "mistake", "why", "retry", *LOOKING)
    card = ann.view.hand[0]
    await tour.do(ann, str(card), "close", f"retry {card}", "playon", "abandon", "yes", "games")


async def with_the_coach(tour, ann):
    """The costliest move of this game allowed a reply."""
    players = Participant("Ann"), Participant("Bob")
    ann.client.open("replay", Replay(random_record(seed=3, target=10, players=players), "Ann"))
    await tour.do(ann, "compare", "mistake", "why", "compare", "threat", *LOOKING, "close", "close")


async def with_people(tour, ann, bob, cy, di):
    await tour.do(ann, "who", "invite", "code", "say", "say :)", "open sideways", "open target 10")
    await tour.do(bob, "tables", "mute Cy", "unmute Cy", "join AEIO", "join", "start", "clock")
    await tour.do(
        ann, *LOOKING, "bot x", "bot easy", "set harsh target 10 timer 60 reserve 30", "remove"
    )
    await tour.do(ann, "invite", "start", "pause", "table", "resume", "leave", "no")
    for person, answer in (di, "decline"), (cy, "agree"):
        await tour.do(person, "tables", f"join {ann.view.table}", "watch", *LOOKING, "take")
        await until(lambda: ann.view.applicant)
        await tour.do(ann, answer)
    await tour.do(ann, "spectators", "spectators x")
    await tour.do(di, "leave")
    waiting = await until(lambda: [p for p in (ann, bob) if COMMANDS["clock"].is_listed(p.client)])
    await tour.do(waiting[0], "clock")
    await tour.play_out(ann, bob, cy)
    await until(lambda: ann.client.table.standing)
    await tour.do(
        ann,
        "ladder",
        "ladder month",
        "ladder Bob",
        "player y",
        "remove Cy",
        "yes",
        "readmit",
        "readmit Cy",
    )
    await tour.do(ann, "rematch", "leave")
    await tour.do(bob, "leave")


async def in_a_tournament(tour, ann, bob, cy):
    await tour.do(ann, "past", "past XXXXX")
    await tour.do(ann, "standings", "tournament 12", "tournament 2 harsh", "help", "")
    for person in bob, cy:
        await until(lambda person=person: person.client.lobby.crowd.tournaments)
        await tour.do(person, "tables", "enter", "standings")
    await tour.do(cy, "withdraw", "signout", "yes", "name", "help", "Cy 2", "switch", "Cy 3")
    await tour.do(ann, "arrange", "arrange x", "arrange seats 2", "title :)", "organise", "expel")
    await tour.do(ann, "expel Di", "yes", "allow Di", "appoint", "appoint Bob")
    await tour.do(bob, "begin", "hold", "organise", "end after", "end", "yes", "standings")


@pytest.mark.parametrize("language", [BRACKETS, CYRILLIC], ids=["brackets", "cyrillic"])
async def test_no_bare_english_is_left(host, tmp_path, monkeypatch, language):
    """The second language also shows English that is put into a translated sentence."""

    async def search(found):
        found([Found("attic", host.address)])

    monkeypatch.setattr("nox_client.session.home.search", search)
    monkeypatch.setattr(lesson, "REPLY_SECONDS", 0)
    monkeypatch.chdir(tmp_path)
    await host.start(grace=0.2)
    async with AsyncExitStack() as stack:
        tour = Tour(host, tmp_path, language, stack)
        await alone(tour, di := await tour.arrive("Di", None))
        await tour.do(await tour.arrive(None, host.address, watch=True), "help", "join")
        ann, bob, cy = [await tour.arrive(name, host.address) for name in NAMES[:3]]
        await with_the_coach(tour, ann)
        await against_bots(tour, ann)
        await with_people(tour, ann, bob, cy, di)
        await in_a_tournament(tour, ann, bob, cy)
    heard = "".join(person.text for person in tour.people)
    heard = re.sub(rf"{CODES}|{re.escape(str(tmp_path))}\S*|nox-client|--table", "", heard)
    allowed = *NAMES, *BOTS, *COMMANDS, *ARGUMENTS, *map(str.capitalize, COMMANDS), "sideways"
    allowed += *locales.NAMES, *locales.NAMES.values()
    assert {line for line in heard.splitlines() if bare_english(line, allowed)} == set()
    assert tour.places == set(get_args(Where)) - NOT_PLACES
    assert {name for name, each in COMMANDS.items() if each.help} - tour.commands == {"quit"}
