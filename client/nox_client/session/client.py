"""What the client has been told, gathered for whichever interface shows it."""

import time
from collections import deque
from collections.abc import Callable
from typing import TypeVar, cast

from nox_client.backends.backend import Happening, Lesson, Offline
from nox_client.profile.profile import Profile
from nox_client.session.chat import ChatRoom
from nox_client.session.listings import Listings
from nox_client.session.shuffle_check import ShuffleCheck
from nox_client.wording.narration import Phrase
from nox_client.wording.news import news
from nox_protocol.game.move import Move
from nox_protocol.wire import archive, events, requests
from nox_protocol.wire.errors import Code
from nox_protocol.wire.message import Message

Kind = TypeVar("Kind")

WARNING_SECONDS = 10
"""Before the turn timer runs out."""
_LOG_LINES = 100
_LAG_SECONDS = 0.15


class Model:
    def __init__(self, profile: Profile, send: Callable[[Message], bool] = lambda _: False) -> None:
        self.profile = profile
        self.reset(send)

    def reset(self, send: Callable[[Message], bool]) -> None:
        self.send = send
        self.name = ""
        self.seat_code: str | None = None
        self.dropped = False
        self.listings = Listings()
        self.view: events.View | None = None
        self.log: deque[Phrase] = deque(maxlen=_LOG_LINES)
        self.summary: events.View | None = None
        """A view that tells how a round ended, until the person has read it."""
        self.chat = ChatRoom(self.profile)
        self.audit: ShuffleCheck | None = None
        self.lesson: Lesson | None = None
        self.deadline: float | None = None
        """When the turn timer runs out, on the monotonic clock."""
        self._latest: dict[type, object] = {}
        self._listed = self._paging = self._move_in_flight = self._arriving = False
        self._summarised_turn = 0

    @property
    def ready(self) -> bool:
        """There is a table or a lobby to show."""
        return self.view is not None or self._listed

    @property
    def my_turn(self) -> bool:
        view = self.view
        mine = view is not None and view.active is not None and view.active == view.you
        return mine and not self._move_in_flight and not (view and view.paused)

    @property
    def hosting(self) -> bool:
        view = self.view
        return view is not None and view.host is not None and view.host == view.you

    def latest(self, kind: type[Kind]) -> Kind | None:
        """The newest message of a kind, such as the answer to a question."""
        return cast("Kind | None", self._latest.get(kind))

    def ask(self, question: Message, answer: type) -> bool:
        self._latest.pop(answer, None)
        return self.send(question)

    def play(self, move: Move) -> bool:
        """Send a move. The turn counts as over at once, so a second Enter sends nothing."""
        turn = self.view.turn if self.view else 0
        self._move_in_flight = self.send(requests.Play(turn, move.card, move.seat, move.onto))
        return self._move_in_flight

    def say(self, text: str) -> bool:
        return self.send(requests.Say(text, lobby=self.view is None))

    def apply(self, happening: Happening) -> list[Phrase]:
        """Take in `happening`. Returns what it added to the log."""
        self._latest[type(happening)] = happening
        match happening:
            case events.View():
                return self._take_view(happening)
            case events.Welcome():
                self._take_welcome(happening)
            case Offline():
                self.dropped, self._move_in_flight = True, False
            case events.Error(Code.REMOVED) if self.view is not None:
                self.listings.barred.add(self.view.table)
            case events.Error():
                self._move_in_flight = False
                if self._arriving and self.view is not None and self.view.you is None:
                    # The table that was being watched has gone.
                    self._enter_lobby()
            case events.Left():
                self._enter_lobby()
            case events.Tables():
                self._take_page(happening)
            case events.TableChanged():
                self.listings.take_change(happening)
            case events.Chat() if happening.lobby == (self.view is None):
                self.chat.hear(happening)
            case events.RecentChat() if happening.lobby == (self.view is None):
                missed = self.chat.catch_up(happening.lines)
                return [(f"Earlier, {line.name} said: {line.text}",) for line in missed[-5:]]
            case archive.GameRecord() if self.audit and self.audit.game == happening.game:
                self.audit.judge(happening.record)
            case Lesson():
                self.lesson = happening
        return []

    def _take_welcome(self, welcome: events.Welcome) -> None:
        self.name, self.seat_code, self._arriving = welcome.name, welcome.code, True
        if welcome.table is not None:
            # The person is back only once the table on screen is current.
            return
        if self.view is not None and self.view.you is None:
            self.send(requests.Watch(self.view.table))
        else:
            self._enter_lobby()

    def _enter_lobby(self) -> None:
        if self.view is not None:
            self.view = self.summary = self.audit = self.deadline = None
            self._listed = False
            self.chat.clear()
        self.dropped = self._paging = self._arriving = self._move_in_flight = False
        self.send(requests.ListTables(follow=True))
        self.send(requests.Recall())

    def _take_page(self, page: events.Tables) -> None:
        if not self._paging:
            self.listings.clear()
        more = self.listings.take_page(page)
        self._listed, self._paging = True, more is not None and self.send(more)

    def _take_view(self, view: events.View) -> list[Phrase]:
        before, returned = self.view, self.dropped
        self.view, self.dropped = view, False
        if before is None or self.audit is None or before.game != view.game:
            before, self.summary, self._summarised_turn, self._arriving = None, None, 0, True
            self.audit = ShuffleCheck(view, self.name, self.profile)
            self._latest.pop(events.Hint, None)
            self.log.clear()
            self.chat.clear()
        self._move_in_flight &= before is not None and before.turn == view.turn
        # The server's timer started a moment before this one.
        overdue = self.deadline is not None and time.monotonic() > self.deadline - _LAG_SECONDS
        overdue &= before is not None and view.turn == before.turn + 1
        self.deadline = None if view.seconds_left is None else time.monotonic() + view.seconds_left
        self._keep_up(before, view, self.audit)
        lines = list(news(before, view, overdue=overdue, returned=returned))
        self.log.extend(lines)
        if view.ending is not None and view.ending.turn != self._summarised_turn:
            self.summary, self._summarised_turn = view, view.ending.turn
        return lines

    def _keep_up(self, before: events.View | None, view: events.View, audit: ShuffleCheck) -> None:
        """Send what a view calls for. A reconnection sends it again, in case it was lost."""
        arriving, self._arriving = self._arriving, False
        audit.observe(view)
        if arriving:
            self.send(requests.Recall())
        if (
            before is not None
            and not arriving
            and (before.phase, before.you) == (view.phase, view.you)
        ):
            return
        if view.phase == "waiting" and view.you is not None and (mine := audit.contribution()):
            self.send(mine)
        if view.phase == "over" and view.game is not None and view.commitment is not None:
            self.send(requests.AskForRecord(view.game))
