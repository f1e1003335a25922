"""The table at which the person sits or that they watch, for the length of one game."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import starmap
from typing import Any

from msgspec.structs import asdict, replace

from nox_client.backends.backend import Notice
from nox_client.errors import ClientError, RequestRefusedError
from nox_client.language import Words, _
from nox_client.profile import results
from nox_client.profile.profile import Profile
from nox_client.puzzles.missed import keep_missed_moves
from nox_client.replay.move_log import MoveLog
from nox_client.replay.replay import Replay
from nox_client.session.changes import News, Refreshed, Suggested
from nox_client.session.connection import Connection
from nox_client.session.shuffle_check import ShuffleCheck
from nox_client.wording.news import news
from nox_protocol.game.move import Move
from nox_protocol.game.record import Record
from nox_protocol.game.strength import KINDS, Kind, Strength, kind_named, nearest_level, strength_of
from nox_protocol.wire import requests, why_not
from nox_protocol.wire.archive import FIRST_RATING, Standing
from nox_protocol.wire.events import Hint, View

WARNING_SECONDS = 10
"""Before the turn timer runs out."""
_LAG_SECONDS = 0.15


def options_of(view: View) -> dict[str, Any]:
    """By their names in `Configure`."""
    now = {
        name: getattr(view, name) for name in ("variant", "timer", "reserve", "hints", "private")
    }
    return now | {"target": view.target_points, "seats": view.capacity or len(view.seats)}


def people_at(view: View) -> list[str]:
    return [*(seat.name for seat in view.seats if not seat.bot), *view.watchers]


class Table:
    def __init__(
        self,
        view: View,
        name: str,
        server: Connection,
        profile: Profile,
        is_current: Callable[[], bool],
    ) -> None:
        self.view, self.position, self.log = view, view.position(), MoveLog(view)
        self.shuffle = ShuffleCheck(view, name, profile)
        self.record: Record | None = None
        self.standing: Standing | None = None
        """The person's on the ladder, once this game has counted."""
        self.gain = 0
        """What this game did to their rating."""
        self.suggestion: Strength | None = None
        """For the next game, if this one was against others."""
        self.hint: Hint | None = None
        self.next_bot: Kind = "medium"
        """Of the next bot that the host adds."""
        self.dismissed = False
        """The person has seen enough of how it ended."""
        self.departed: list[str] = []
        """The latest people to have come and gone, whom a host may still want to keep out."""
        self.name, self._server, self._profile = name, server, profile
        self._is_current = is_current
        self._heard = time.monotonic()
        self._replay: Replay | None = None
        self._sent_move: asyncio.Future[None] | None = None
        self._sent_options: list[tuple[asyncio.Future[None], requests.Configure]] = []

    @property
    def my_turn(self) -> bool:
        """It ends as the move is sent, so a second Enter sends nothing."""
        view, sending = self.view, self._sent_move is not None and not self._sent_move.done()
        return view.you is not None and view.active == view.you and not (sending or view.paused)

    @property
    def call(self) -> tuple[object, ...] | None:
        """None unless the table waits for the person. It changes whenever to alert them."""
        view, left = self.view, self.left_of(self.view.seconds_left)
        called = view.called is not None and view.called == view.you
        if view.tournament and view.you is not None and not view.turn and not called:
            # They may have been looking elsewhere since the last game.
            return (view.game,)
        if not called and (self.has_stand_in or not self.my_turn):
            return None
        hurry = self.my_turn and left is not None and left <= WARNING_SECONDS
        return view.game, view.turn, called, hurry

    @property
    def hosting(self) -> bool:
        return self.view.you is not None and self.view.host == self.view.you

    @property
    def has_stake(self) -> bool:
        return self.view.phase == "playing" and self.view.you is not None

    @property
    def has_stand_in(self) -> bool:
        view = self.view
        return view.you is not None and view.seats[view.you].stand_in and not view.winners

    @property
    def is_own_practice(self) -> bool:
        return self.view.practice and self.view.you is not None

    @property
    def plan(self) -> requests.Practise:
        """Another game like this one."""
        view = self.view
        kinds = (KINDS[s.strength - 1] if s.strength else kind_named(s.bot) for s in view.seats)
        bots = tuple(filter(None, kinds))
        return requests.Practise(view.variant, bots or ("medium",), view.target, view.speed)

    @property
    def holder(self) -> int:
        """The seat that the table is waiting for."""
        view = self.view
        return (view.host if view.paused or view.active is None else view.active) or 0

    @property
    def waited(self) -> float:
        """Seconds since the view came, less a little so that the server's clock is ahead."""
        return time.monotonic() - self._heard - _LAG_SECONDS

    def left_of(self, seconds: float | None) -> float | None:
        """What remains of a time that the view gave."""
        if seconds is None or self._server.dropped:
            return None
        return max(self._heard + seconds - time.monotonic(), 0)

    @property
    def clock_in(self) -> float | None:
        """Seconds until the person can call the clock. None if they never could."""
        if self.view.clock_in is None or why_not.call_clock(self.view, self.view.clock_in):
            return None
        return self.left_of(self.view.clock_in + _LAG_SECONDS)

    def play(self, move: Move) -> None:
        if refusal := why_not.play(self.view):
            raise refusal
        if self.my_turn:
            turn = self.view.turn
            self._sent_move = self._server.send(
                requests.Play(turn, move.card, move.seat, move.onto)
            )

    def configure(self, change: requests.Configure) -> None:
        self._sent_options = [each for each in self._sent_options if not each[0].done()]
        self._sent_options.append((sent := self._server.send(change), change))
        sent.add_done_callback(lambda _sent: self._server.tell(Refreshed()))

    def options(self) -> dict[str, Any]:
        """With the changes that the server has yet to answer."""
        now = options_of(self.view)
        for sent, change in self._sent_options:
            if not sent.done():
                now |= {name: value for name, value in asdict(change).items() if value is not None}
        return now

    async def ask_for_hint(self) -> None:
        hint = await self._server.ask(requests.AskForHint(self.view.turn))
        if hint.turn != self.view.turn or hint.move not in self.position.legal_moves():
            raise ClientError(_("That hint does not fit the table as it is now; ask again."))
        self.hint, self.log.summary = hint, None
        self._tell(hint)

    def replay(self) -> Replay | None:
        """None until the record has come."""
        if self._replay is None and self.record is not None:
            self._replay = Replay(self.record, self.name)
        return self._replay

    def take(self, before: View | None, view: View, *, returned: bool) -> list[Words]:
        """Returns what `view` added to the log."""
        if self.view.turn != view.turn:
            # The move's `done` comes only after this view, which may be the person's turn again.
            self._sent_move = None
        was, now = people_at(self.view), people_at(view)
        # A name that goes as another comes is a change of name.
        gone = (*self.departed, *(was if len(now) < len(was) else ()))
        self.departed = [n for n in dict.fromkeys(gone) if n not in (*now, *view.removed)][-3:]
        self.view, self.position, self._heard = view, view.position(), time.monotonic()
        self.shuffle.observe(view)
        return self.log.take(before, view, news(before, view, returned=returned))

    def contribute(self) -> None:
        if self.view.you is not None and (mine := self.shuffle.contribution()):
            self._server.send(mine)

    async def fill_log(self) -> None:
        moves, stand_ins = list[Move](), set[int]()
        with suppress(RequestRefusedError):
            while self.log.has_gaps and len(moves) < self.view.turn and self._is_current():
                if not (page := await self._server.ask(requests.AskForMoves(len(moves)))).moves:
                    break
                moves += starmap(Move, page.moves)
                stand_ins.update(page.stand_ins)
        if moves and self._is_current():
            self.log.fill_in(moves, stand_ins)
            self._server.tell(Refreshed())

    async def check_shuffle(self) -> None:
        view = self.view
        if self.record or view.game is None or view.commitment is None or why_not.record(view):
            return
        record = self.record = (await self._server.ask(requests.AskForRecord(view.game))).record
        if self.log.has_gaps:
            self.log.fill_in(starmap(Move, record.moves), set(record.stand_ins))
        self._tell(verdict := self.shuffle.judge(record))
        if verdict.grade == "failed" and not self._is_current():
            self._server.tell(Notice(verdict.text))
        if view.you is not None and view.practice and not view.altered:
            await self._keep_result(record, view.you)

    async def learn_luck(self) -> None:
        if not (self.log.luck or why_not.record(self.view)):
            with suppress(RequestRefusedError):
                self.log.luck = (luck := await self._server.ask(requests.AskForLuck())).seats
                self._tell(luck)

    async def learn_rating(self) -> None:
        if self.view.you is not None and not (self.view.hints or self.standing):
            with suppress(RequestRefusedError):
                page = await self._server.ask(requests.AskForPlayer(self.name))
                if page.ratings and page.rated_game == self.view.game:
                    *_earlier, before, after = FIRST_RATING, *page.ratings
                    self.standing, self.gain = page.standing, after - before
                    self._tell(page.standing)

    def _tell(self, answer: News) -> None:
        """A face would take it to be about the table that the person has been moved to since."""
        if self._is_current():
            self._server.tell(answer)

    async def _keep_result(self, record: Record, seat: int) -> None:
        view, bots = self.view, self.plan.bots
        result = results.Result(
            record.commitment,
            record.date,
            view.variant,
            nearest_level(max(bots, key=strength_of)),
            len(view.seats),
            seat in view.winners and view.seats[seat].credited is None,
            strengths=tuple(map(strength_of, bots)),
        )
        # First without the loss, because the person may not wait for the review.
        results.keep(self._profile, result)
        suggestion = results.Results.of(self._profile).suggestion()
        if suggestion and suggestion not in result.strengths:
            self.suggestion = suggestion
            self._server.tell(Suggested(suggestion))
        with suppress(RequestRefusedError):
            review = await self._server.ask(requests.AskForReview(record, seat))
            keep_missed_moves(review, record, self.name, self._profile)
            error = review.luck[seat].error if review.luck[seat:] else None
            results.keep(self._profile, replace(result, loss=review.loss, error=error))
