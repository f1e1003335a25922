"""The real server, lobby, tables and storage, on simulated time, disk and network."""

from pathlib import Path
from random import Random

import msgpack

from nox_protocol.game.move import Move
from nox_protocol.wire.archive import Luck
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Hint
from nox_protocol.wire.reasons import Reason
from nox_server.login.server_secret import ServerSecret
from nox_server.login.tickets import Ticket
from nox_server.moderation.orders import Order
from nox_server.server import Server
from nox_server.services import Services
from nox_server.settings import Settings
from tests.support.peer import any_move, framed
from tests.support.simulated import (
    Cable,
    FaultyDatabase,
    ProcessClock,
    SimulatedArchive,
    SimulatedClock,
    SimulatedStore,
)


class HastyBots:
    """Strength is beside the point here, and this keeps games short."""

    def choose(self, strength, position, chosen):
        chosen(Move(max(position.hand), position.you), strength)

    def advise(self, position, turn, advised):
        self.choose(8, position, lambda move, _: advised(Hint(turn, move)))

    def luck(self, record, done):
        done(Luck(()))

    def review(self, record, seat, reviewed):
        reviewed(RefusedError(Reason.EXPERT_BUSY))


class World:
    def __init__(self, seed=0, store=SimulatedStore, **settings):
        self.random = Random(seed)
        self.clock = SimulatedClock()
        self.database = FaultyDatabase.open()
        self.settings = Settings(Path(), **settings)
        self.cables = []
        self.server = None
        self._store = store
        self.start()

    def network_delay(self):
        return 0.001

    def disk_delay(self):
        return 0.001

    def start(self):
        self._process = clock = ProcessClock(self.clock)
        store = self._store(self.database, clock, self.disk_delay)
        archive = SimulatedArchive(self.database, clock, self.disk_delay)
        services = Services(self.settings, clock, store, archive, HastyBots(), self.random)
        self.server = Server(services, ServerSecret.load(self.database, self.random), self.database)

    def crash(self):
        self._process.alive, self.server = False, None
        for cable in self.cables:
            cable.up = False
        self.cables.clear()

    def restart(self):
        self.crash()
        self.start()

    def plug_in(self, receive, closed):
        self.cables.append(Cable(self.clock, self.network_delay, self.server, receive, closed))
        return self.cables[-1]

    def wait(self, seconds=0.1):
        self.clock.advance(seconds)

    def visitor(self, name=None, **fields):
        visitor = Visitor(self)
        if name is not None:
            visitor.hello(name, **fields)
        return visitor

    def table(self, *names, bots=(), start=True, **options):
        host, *guests = people = [self.visitor(name) for name in names]
        host.ask("create", **{"variant": "standard", "seats": 6} | options)
        for guest in guests:
            guest.ask("join", table=host.view["table"])
        for level in bots:
            host.ask("add_bot", level=level)
        if start:
            host.ask("start")
        return people

    def tournament(self, count, games=2, begin=True, **options):
        """Its entrants move as soon as it is their turn, and add to each shuffle."""
        first, *others = people = [Visitor(self) for _ in range(count)]
        for number, person in enumerate(people):
            person.eager = True
            person.send("hello", protocol=1, name=f"P{number}")
        self.wait()
        code = first.ask(
            "open_tournament", variant="standard", games=games, **{"target": 10} | options
        )
        for person in others:
            person.send("enter", tournament=code["tournament"])
        self.wait()
        if begin:
            first.send("begin", tournament=code["tournament"])
        return people

    def wait_until(self, holds, step=1.0, patience=3000):
        end = self.clock.time + patience
        while not holds():
            assert self.clock.time < end, "it never happened"
            self.wait(step)


class Visitor:
    """A client that does only what a test tells it to, apart from answering pings."""

    def __init__(self, world):
        self.world = world
        self.view = self.welcome = self.tournament = self._contributed = None
        self.eager = False
        self.connect()

    def connect(self):
        self.received, self.open = [], True
        self.cable = self.world.plug_in(self._receive, lambda: setattr(self, "open", False))

    def send(self, kind, **fields):
        self.cable.send(framed({"type": kind, **fields}))

    def ask(self, kind, **fields):
        """The first answer."""
        before = len(self.received)
        self.send(kind, **fields)
        self.world.wait()
        return self.received[before] if len(self.received) > before else None

    def hello(self, name, **fields):
        return self.ask("hello", protocol=1, name=name, **fields)

    def come_back(self):
        self.cable.up = False
        self.connect()
        self.view = None
        return self.hello(self.welcome["name"], token=self.welcome["token"])

    def hang_up(self):
        self.cable.hang_up()
        self.world.wait()

    def play(self):
        view = self.view
        return self.ask("play", turn=view["turn"], card=view["hand"][0], seat=view["you"])

    def contribute(self):
        if self.view["phase"] == "waiting" and self._contributed != self.view["commitment"]:
            self._contributed, mine = self.view["commitment"], self.world.random.randbytes(32)
            self.send("contribute", commitment=self._contributed, randomness=mine.hex())

    def play_until(self, holds):
        for _ in range(10_000):
            if holds(self.view):
                return self.view
            if self.view["active"] == self.view["you"]:
                self.play()
            else:
                self.world.wait(1)
        raise AssertionError(f"the game is stuck at {self.view}")

    def errors(self):
        return [message["code"] for message in self.received if message["type"] == "error"]

    def _receive(self, data):
        message = msgpack.unpackb(data[4:])
        if message["type"] == "ping":
            self.send("pong")
            return
        self.received.append(message)
        if message["type"] in ("view", "welcome", "tournament"):
            setattr(self, message["type"], message)
        if self.eager and message.get("tournament") and message.get("you") is not None:
            self.contribute()
        if self.eager and message.get("hand") and message["active"] == message["you"]:
            self.send("play", **any_move(message))


def finish(*people):
    while not people[0].view["winners"]:
        movers = [each for each in people if each.view["active"] == each.view["you"]]
        movers[0].play() if movers else people[0].world.wait(2)
    return people[0].view


def restart(world, *people):
    world.restart()
    for person in people:
        person.come_back()


def order(world, verb, subject=""):
    """Returns the moment that the command would, so that a crash can follow at once."""
    outcomes = []
    world.server.moderator.carry_out(Order(verb, subject), outcomes.append)
    for _ in range(1000):
        if outcomes:
            return outcomes[0]
        world.wait(0.0005)
    raise AssertionError("the order never ended")


def guest(world, name, key, browser=False, **fields):
    """Somebody who has just come through a door."""
    ticket = world.random.randbytes(16).hex()
    world.server.handshake.guard.tickets[ticket] = Ticket("192.0.2.1", key, lambda: None, browser)
    visitor = world.visitor(name, ticket=ticket, **fields)
    visitor.ticket = ticket
    return visitor
