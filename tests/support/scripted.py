"""A back end whose server is the test: it supplies what arrives, and reads what is sent."""

import asyncio

from nox_client.backends.backend import Disconnected
from nox_client.net.answers import Answers
from nox_protocol.wire.events import Moves, RecentChat, Tables
from nox_protocol.wire.message import Message, Ping, Pong
from nox_protocol.wire.party import Invitation
from nox_protocol.wire.requests import AskForInvitation, AskForMoves, ListTables, Recall


class ScriptedServer:
    def __init__(self):
        self.sent, self.tables = [], Tables(())
        self.moves = Moves(())
        """The answer to a request for the game's moves."""
        self.invitation = Invitation("nox-client attic")
        self.slow = False
        """Even a ping is left unanswered."""
        self._arrivals = asyncio.Queue()
        self._answers = Answers(self._hear)
        self.ask = self._answers.ask

    async def reports(self):
        while True:
            report = await self._arrivals.get()
            if isinstance(report, Disconnected):
                self._answers.abandon()
            if not (isinstance(report, Message) and self._answers.claim(report)):
                yield report
            await asyncio.sleep(0)
            self._arrivals.task_done()

    async def say(self, *reports):
        for report in reports:
            self._arrivals.put_nowait(report)
            await self._arrivals.join()

    def _hear(self, request):
        usual = {Ping: Pong(), Recall: RecentChat(()), ListTables: self.tables}
        usual |= {AskForMoves: self.moves, AskForInvitation: self.invitation}
        if type(request) not in usual:
            self.sent.append(request)
        elif not self.slow:
            self._arrivals.put_nowait(usual[type(request)])
