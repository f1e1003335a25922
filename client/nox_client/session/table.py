"""The table at which the person sits or that they watch, for the length of one game."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from operator import itemgetter
from typing import get_args

from nox_client.errors import ClientError
from nox_client.replay.replay import Replay
from nox_client.replay.steps import Step, steps_of
from nox_client.session.shuffle_check import ShuffleCheck
from nox_client.wording import narration
from nox_client.wording.awards import awards
from nox_client.wording.narration import Phrase
from nox_client.wording.news import news
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import IllegalMoveError, Move
from nox_protocol.game.record import Record
from nox_protocol.wire.events import Hint, View
from nox_protocol.wire.message import Level
from nox_protocol.wire.requests import Practise
from nox_protocol.wire.text import name_key

WARNING_SECONDS = 10
"""Before the turn timer runs out."""
_LAG_SECONDS = 0.15


class Table:
    def __init__(self, view: View, shuffle: ShuffleCheck) -> None:
        self.view = view
        self.shuffle = shuffle
        self.position = view.position()
        self.steps: dict[int, Step] = {}
        """By turn. Those that were missed are filled in if the server can tell them."""
        self.recent: tuple[Step, ...] = ()
        """What has happened in this round since the person last moved."""
        self.log: tuple[Phrase, ...] = ()
        self._entries: list[tuple[float, Phrase]] = []
        self.stand_ins: dict[int, float] = {}
        """By seat, when a bot will take over, on the monotonic clock."""
        self.summary: View | None = None
        """A view that tells how a round ended, until the person has read it."""
        self.deadline: float | None = None
        """When the turn timer runs out, on the monotonic clock."""
        self.clock_at: float | None = None
        """When the clock can be called, on the same."""
        self.dismissed = False
        """The person has seen enough of how it ended."""
        self.record: Record | None = None
        self.sent_move: asyncio.Future[None] | None = None
        # A game that was taken back begins where that round's end has been read.
        self._summarised_turn = (
            view.ending.turn if view.ending and view.altered and not view.winners else 0
        )

    @property
    def my_turn(self) -> bool:
        """It ends as the move is sent, so a second Enter sends nothing."""
        view, sending = self.view, self.sent_move is not None and not self.sent_move.done()
        return view.you is not None and view.active == view.you and not (sending or view.paused)

    @property
    def hosting(self) -> bool:
        return self.view.you is not None and self.view.host == self.view.you

    @property
    def is_own_practice(self) -> bool:
        return self.view.practice and self.view.you is not None

    @property
    def is_private_practice(self) -> bool:
        """Nobody else could take a seat in it."""
        return self.is_own_practice and self.view.private

    @property
    def has_record(self) -> bool:
        """That of a private game is for its players alone."""
        return self.view.you is not None or not self.view.private

    @property
    def plan(self) -> Practise:
        """Another game like this one."""
        view, bots = self.view, [seat.bot for seat in self.view.seats]
        levels = tuple(level for bot in bots for level in get_args(Level) if level == bot)
        return Practise(view.variant, levels or ("medium",), view.target, view.speed)

    @property
    def holder(self) -> int | None:
        """The seat that the table is waiting for."""
        return self.view.host if self.view.paused or self.view.active is None else self.view.active

    @property
    def could_call_clock(self) -> bool:
        """Now or later."""
        return self.clock_at is not None and self.view.you not in (None, self.holder)

    @property
    def can_call_clock(self) -> bool:
        return self.could_call_clock and time.monotonic() >= (self.clock_at or 0)

    @property
    def vacant_seats(self) -> list[int]:
        """Those that the person could ask for."""
        view = self.view
        asks = view.you is None and view.phase == "playing" and view.tournament is None
        return [n for n, seat in enumerate(view.seats) if asks and (seat.bot or seat.stand_in)]

    @property
    def removable(self) -> list[str]:
        view = self.view
        others = [s for n, s in enumerate(view.seats) if n != view.you and not s.removed]
        if view.phase != "waiting":
            others = [seat for seat in others if not seat.bot and view.tournament is None]
        return [*(seat.name for seat in others), *view.watchers]

    def person_called(self, name: str) -> str | None:
        """Among the `removable`. A bot can be added again, but a person is barred for good."""
        bots = {seat.name for seat in self.view.seats if seat.bot}
        people = (each for each in self.removable if each not in bots)
        return next((each for each in people if name_key(each) == name_key(name)), None)

    def take(self, before: View | None, view: View, *, returned: bool) -> list[Phrase]:
        """Returns what `view` added to the log."""
        earlier, self.view, self.position = self.position, view, view.position()
        if before is None or before.turn != view.turn:
            # The move's `done` comes only after this view, which may be the person's turn again.
            self.sent_move = None
        self.shuffle.observe(view)
        # The server's timer started a moment before this one.
        overdue = self.deadline is not None and time.monotonic() > self.deadline - _LAG_SECONDS
        overdue &= before is not None and view.turn == before.turn + 1
        self.deadline = None if view.seconds_left is None else time.monotonic() + view.seconds_left
        self.clock_at = (
            None if view.clock_in is None else time.monotonic() + view.clock_in + _LAG_SECONDS
        )
        waits = {n: seat.stand_in_seconds for n, seat in enumerate(view.seats)}
        self.stand_ins = {n: time.monotonic() + wait for n, wait in waits.items() if wait}
        moved = view.last is not None and (before is None or before.turn != view.turn)
        lines = list(news(before, view, overdue=overdue, returned=returned))
        self._entries += [(view.turn + (-0.5 if moved else 0.5), line) for line in lines]
        if view.last is not None and moved:
            ended = len(view.rounds) if view.ending and view.ending.turn == view.turn else 0
            known = before is not None and len(before.seats) == len(view.seats)
            kitty = earlier.kitties[view.last.seat] if known else Kitty()
            lines += self._note(Step(view.turn, view.last, kitty, ended))
        self._gather()
        if view.ending is not None and view.ending.turn != self._summarised_turn:
            self.summary, self._summarised_turn = view, view.ending.turn
        if view.called is not None and view.called == view.you:
            self.summary = None
        return lines

    @property
    def has_gaps(self) -> bool:
        return len(self.steps) < self.view.turn

    def fill_in(self, moves: Iterable[Move]) -> None:
        """`moves` are the game's, from the first."""
        with suppress(IllegalMoveError):
            for step in steps_of(moves, self.view):
                if step.turn not in self.steps and step.turn <= self.view.turn:
                    self._note(step)
        self._entries.sort(key=itemgetter(0))
        self._gather()

    def awards(self) -> list[tuple[str, Phrase]]:
        return list(awards(self.view, [step.played for step in self.steps.values()]))

    def hinted_move(self, hint: Hint) -> Move:
        if hint.turn != self.view.turn or hint.move not in self.position.legal_moves():
            raise ClientError("That hint does not fit the table as it is now; ask again.")
        return hint.move

    def replay(self, name: str) -> Replay:
        if self.record is None and not self.has_record:
            raise ClientError("Only its players can replay a private game.")
        if self.record is None:
            raise ClientError("The server has not sent the record of this game yet.")
        return Replay(self.record, name)

    def _note(self, step: Step) -> list[Phrase]:
        self.steps[step.turn] = step
        lines = [narration.tell_move(self.view, step.played)]
        if step.ends_round:
            latest = self.view.ending is not None and self.view.ending.turn == step.turn
            over = (f"Round {step.ends_round} is over",)
            lines.append(narration.tell_round_end(self.view) if latest else over)
        self._entries += [(step.turn, line) for line in lines]
        return lines

    def _gather(self) -> None:
        view, recent = self.view, list[Step]()
        self.log = tuple(map(itemgetter(1), self._entries))
        for turn in range(view.turn, view.turn - len(view.seats), -1):
            step = self.steps.get(turn)
            if step is None or step.ends_round or (step.played.by == view.you and recent):
                break
            recent.insert(0, step)
            if step.played.by == view.you:
                break
        self.recent = tuple(recent)
