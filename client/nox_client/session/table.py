"""The table at which the person sits or that they watch, for the length of one game."""

import asyncio
import time
from collections import deque

from nox_client.errors import ClientError
from nox_client.replay.replay import Replay
from nox_client.session.shuffle_check import ShuffleCheck
from nox_client.wording.narration import Phrase
from nox_client.wording.news import news
from nox_protocol.game.move import Move
from nox_protocol.game.record import Record
from nox_protocol.wire.events import Hint, View

WARNING_SECONDS = 10
"""Before the turn timer runs out."""
_LOG_LINES = 100
_LAG_SECONDS = 0.15


class Table:
    def __init__(self, view: View, shuffle: ShuffleCheck) -> None:
        self.view = view
        self.shuffle = shuffle
        self.log: deque[Phrase] = deque(maxlen=_LOG_LINES)
        self.summary: View | None = None
        """A view that tells how a round ended, until the person has read it."""
        self.deadline: float | None = None
        """When the turn timer runs out, on the monotonic clock."""
        self.record: Record | None = None
        self.sent_move: asyncio.Future[None] | None = None
        self._summarised_turn = 0

    @property
    def my_turn(self) -> bool:
        """It ends as the move is sent, so a second Enter sends nothing."""
        view, sending = self.view, self.sent_move is not None and not self.sent_move.done()
        return view.you is not None and view.active == view.you and not (sending or view.paused)

    @property
    def hosting(self) -> bool:
        return self.view.you is not None and self.view.host == self.view.you

    def take(self, before: View | None, view: View, *, returned: bool) -> list[Phrase]:
        """Returns what `view` added to the log."""
        self.view = view
        self.shuffle.observe(view)
        # The server's timer started a moment before this one.
        overdue = self.deadline is not None and time.monotonic() > self.deadline - _LAG_SECONDS
        overdue &= before is not None and view.turn == before.turn + 1
        self.deadline = None if view.seconds_left is None else time.monotonic() + view.seconds_left
        lines = list(news(before, view, overdue=overdue, returned=returned))
        self.log.extend(lines)
        if view.ending is not None and view.ending.turn != self._summarised_turn:
            self.summary, self._summarised_turn = view, view.ending.turn
        return lines

    def hinted_move(self, hint: Hint) -> Move:
        if hint.turn != self.view.turn or hint.move not in self.view.position().legal_moves():
            raise ClientError("That hint does not fit the table as it is now; ask again.")
        return hint.move

    def replay(self, name: str) -> Replay:
        if self.record is None:
            raise ClientError("The server has not sent the record of this game yet.")
        return Replay(self.record, name)
