"""A back end whose server is the test: it supplies what arrives, and reads what is sent."""

import asyncio

from nox_client.backends.backend import Disconnected
from nox_client.net.answers import ANSWER_TO, ONLY_ANSWERS, Answers
from nox_protocol.wire.archive import Luck
from nox_protocol.wire.events import Done, Error, Moves, RecentChat, SeatCode, Tables, View
from nox_protocol.wire.people import Invitation
from nox_protocol.wire.requests import (
    AskForInvitation,
    AskForLuck,
    AskForMoves,
    AskForSeatCode,
    ListTables,
    Play,
    Recall,
)


class ScriptedServer:
    """What the test says answers the oldest request, if it is an error or that one's answer."""

    def __init__(self):
        self.sent, self.tables = [], Tables(())
        self.moves = Moves(())
        """The answer to a request for the game's moves."""
        self.invitation = Invitation("nox-client attic")
        self.slow = False
        """Nothing is answered unless the test says it."""
        self._arrivals = asyncio.Queue()
        self._unanswered = {}
        self._answers = Answers(self._hear)
        self.ask = self._answers.ask

    async def reports(self):
        while True:
            report, request_id = await self._arrivals.get()
            if isinstance(report, Disconnected):
                self._answers.abandon()
                self._unanswered.clear()
            if request_id is None and type(report) not in ONLY_ANSWERS:
                yield report
            elif self._answers.expected(request_id):
                self._answers.resolve(request_id, report)
            await asyncio.sleep(0)
            self._arrivals.task_done()

    async def say(self, *reports):
        for report in reports:
            request_id, request = next(iter(self._unanswered.items()), (None, None))
            if request and isinstance(report, Error | ANSWER_TO[type(request)]):
                self._answer(request_id, report)
            else:
                self._arrivals.put_nowait((report, None))
            moved = isinstance(request, Play) and isinstance(report, View)
            if moved and report.turn != request.turn and not self.slow:
                self._answer(request_id, Done())
            await self._arrivals.join()

    def _answer(self, request_id, answer):
        del self._unanswered[request_id]
        self._arrivals.put_nowait((answer, request_id))

    def _hear(self, request, request_id):
        self._unanswered[request_id] = request
        usual = {Recall: RecentChat(()), ListTables: self.tables}
        usual |= {AskForMoves: self.moves, AskForInvitation: self.invitation}
        usual |= {AskForSeatCode: SeatCode("K7QF-2M9X"), AskForLuck: Luck(())}
        if type(request) not in usual:
            self.sent.append(request)
        if ANSWER_TO[type(request)] is Done and not isinstance(request, Play):
            usual[type(request)] = Done()
        if type(request) in usual and not self.slow:
            self._answer(request_id, usual[type(request)])
