"""A real server process under load, killed at random moments."""

import asyncio
from collections import Counter

from tests.support.peer import Peer, any_move
from tests.support.process import ServerProcess
from tests.support.waiting import until


class Player:
    def __init__(self, name, tally):
        self.name, self.tally = name, tally
        self.attempt = name.ljust(32, "-")
        self.token = self.view = self.peer = None

    async def return_to(self, address):
        """Check that all that this player saw before the kill is still there."""
        self.peer = await Peer.connect(address)
        welcome = await self.peer.hello(self.name, token=self.token, attempt=self.attempt)
        seen, self.token = self.view, welcome["token"]
        self.view = await self.peer.expect("view") if welcome["table"] else None
        if seen is None or seen["phase"] == "over":
            return
        now = self.view
        assert now is not None, f"{self.name} lost their seat"
        assert (now["table"], now["you"]) == (seen["table"], seen["you"])
        assert now["turn"] >= seen["turn"], f"{self.name} saw a move that was lost"
        assert now["rounds"][: len(seen["rounds"])] == seen["rounds"]
        if (now["turn"], now["phase"]) == (seen["turn"], seen["phase"]):
            assert _cards(now) == _cards(seen)
            self.tally["exact comparisons"] += 1
        self.tally["seats checked"] += 1

    async def play(self, partner, hosts):
        self._act(partner, hosts)
        while (message := await self.peer.receive()) is not None:
            if message["type"] == "view":
                self.view = message
                self._act(partner, hosts)
                if hosts and message["phase"] == "waiting" and partner.peer is not None:
                    partner._act(self, hosts=False)
        self.peer.close()

    def _act(self, partner, hosts):
        view, send = self.view, self.peer.send
        if view is None or view["phase"] == "over":
            if hosts:
                send("create", variant="standard", seats=2)
            elif partner.view and partner.view["phase"] == "waiting":
                send("join", table=partner.view["table"])
        elif view["phase"] == "waiting":
            if hosts and len(view["seats"]) == 2:
                send("start")
        elif view["active"] == view["you"]:
            self.tally["moves sent"] += 1
            send("play", **any_move(view))


def _cards(view):
    kitties = [seat["kitty"] for seat in view["seats"] if seat["kitty"]]
    return view["hand"], view["deck"], view["active"], view["last"], kitties


async def kill_repeatedly(program, data, kills, random, tables=10, progress=iter):
    tally = Counter()
    players = [Player(f"P{number}", tally) for number in range(2 * tables)]
    for round_number in progress(range(kills + 1)):
        server = ServerProcess(program, data)
        try:
            # Everyone is checked before anyone moves.
            await asyncio.gather(*(player.return_to(server.address) for player in players))
            if round_number == kills:
                break
            playing = asyncio.gather(
                *(p.play(players[n ^ 1], n % 2 == 0) for n, p in enumerate(players))
            )
            moment = tally["moves sent"] + random.randrange(1, 100 * tables)
            await until(lambda at=moment: tally["moves sent"] >= at)
        finally:
            server.kill()
        tally["kills"] += 1
        await playing
    for player in players:
        player.peer.close()
    return tally
