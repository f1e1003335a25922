"""Runs the bots. The strong ones think in other processes, so that no table waits for them."""

from collections.abc import Callable
from functools import partial
from random import Random

from nox_protocol.game.move import IllegalMoveError, Move
from nox_protocol.game.position import Position
from nox_protocol.game.record import Record
from nox_protocol.game.strength import Strength, strength_of
from nox_protocol.wire.archive import Luck, Review
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Hint
from nox_protocol.wire.reasons import Reason
from nox_server.bots import jobs
from nox_server.bots.levels import STRENGTHS
from nox_server.bots.workers import Workers

# A second's work for the workers.
_MOST_HINTS_WAITING = 64
_MOST_REVIEWS = 16
# The tables of the largest tournament.
_MOST_AWAITING_LUCK = 100
# With this many jobs waiting, bots think less: experts as the hard bot, and then all as the medium.
_HURRY_FROM = 16
_RUSH_FROM = 128
# Only a job that is stuck takes this long: a move needs milliseconds, and a review that for each.
_MOVE_SECONDS = 10
_REVIEW_SECONDS = 600
_MEDIUM, _HARD = strength_of("medium"), strength_of("hard")


class BotRunner:
    def __init__(self, random: Random) -> None:
        self._random = random
        # Apart, because a review takes as long as dozens of moves.
        self._moves = Workers(most=2, job_seconds=_MOVE_SECONDS)
        self._reviews = Workers(most=1, job_seconds=_REVIEW_SECONDS)
        self._awaiting_luck: dict[str, list[Callable[[Luck | RefusedError], None]]] = {}

    def choose(
        self, strength: Strength, position: Position, chosen: Callable[[Move, Strength], None]
    ) -> None:
        """`chosen` also gets the strength that made the move, which is lower under load."""

        def thought(move: Move | None) -> None:
            if move is None:
                chosen(self.fallback(position), _MEDIUM)
            else:
                chosen(move, strength)

        if self._moves.pending >= _HURRY_FROM:
            strength = min(strength, _HARD if self._moves.pending < _RUSH_FROM else _MEDIUM)
        if strength <= _MEDIUM:
            chosen(STRENGTHS[strength](position, self._random), strength)
        else:
            self._moves.run(partial(jobs.choose, strength, position), thought)

    def advise(self, position: Position, turn: int, done: Callable[[Hint | None], None]) -> None:
        _require_room(self._moves.urgently_waiting, _MOST_HINTS_WAITING)
        self._moves.run(partial(jobs.hint, position, turn), done, urgent=True)

    def fallback(self, position: Position) -> Move:
        """The medium bot's move, for when a strong bot has failed."""
        return STRENGTHS[_MEDIUM](position, self._random)

    def review(
        self, record: Record, seat: int, done: Callable[[Review | RefusedError], None]
    ) -> None:
        def finished(result: Review | IllegalMoveError | None) -> None:
            if isinstance(result, IllegalMoveError):
                done(RefusedError(Reason.CANNOT_REPLAY, problem=str(result)))
            else:
                done(result or RefusedError(Reason.REVIEW_FAILED))

        _require_room(self._reviews.pending - len(self._awaiting_luck), _MOST_REVIEWS)
        self._reviews.run(partial(jobs.judge, record, seat), finished)

    def luck(self, record: Record, done: Callable[[Luck | RefusedError], None]) -> None:
        """Everybody at a table asks at once, and it is worked out once."""

        def finished(result: Luck | None) -> None:
            for each in self._awaiting_luck.pop(record.commitment):
                each(result or RefusedError(Reason.REVIEW_FAILED))

        if record.commitment not in self._awaiting_luck:
            _require_room(len(self._awaiting_luck), _MOST_AWAITING_LUCK)
            self._reviews.run(partial(jobs.luck, record), finished, urgent=True)
        self._awaiting_luck.setdefault(record.commitment, []).append(done)

    async def aclose(self) -> None:
        await self._moves.aclose()
        await self._reviews.aclose()


def _require_room(waiting: int, most: int) -> None:
    if waiting >= most:
        raise RefusedError(Reason.EXPERT_BUSY)
