"""Sets one puzzle after another on the real table."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable
from datetime import UTC, date, datetime
from functools import partial
from typing import Any

from msgspec.structs import replace

from nox_client.backends.backend import Attempt, Challenge, Connected, Report
from nox_client.errors import RequestRefusedError
from nox_client.profile.profile import Profile
from nox_client.puzzles.book import Book
from nox_client.puzzles.missed import Missed
from nox_client.puzzles.progress import Progress
from nox_client.puzzles.puzzle import Puzzle
from nox_client.wording import puzzles as wording
from nox_client.wording.coach import explain
from nox_protocol.game.move import IllegalMoveError, Move
from nox_protocol.wire import events, requests
from nox_protocol.wire.errors import Code
from nox_protocol.wire.message import Answer, Request

_NAMES = ("Solver", "Ada", "Ben", "Cleo", "Dan", "Eve")


def today() -> date:
    """In UTC, so that it is one day for everyone."""
    return datetime.now(UTC).date()


class Puzzles:
    """`Play` answers a puzzle, and `Rematch` asks for the next."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._requests: asyncio.Queue[tuple[Request[Any], asyncio.Future[Any]]] = asyncio.Queue()

    def ask(self, request: Request[Answer]) -> Awaitable[Answer]:
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._requests.put_nowait((request, answer))
        return answer

    async def reports(self) -> AsyncGenerator[Report]:
        """Ends when the person leaves."""
        book, own = Book.read(), Missed.of(self._profile).puzzles
        challenge = self._set(book, own)
        yield Connected(_NAMES[0])
        yield challenge
        yield self._view
        while True:
            request, answer = await self._requests.get()
            result: object = None
            match request:
                case requests.Leave():
                    return
                case requests.Recall():
                    result = events.RecentChat(())
                case requests.Play(_, card, seat, onto) if challenge.attempt is None:
                    try:
                        yield (challenge := self._judge(challenge, Move(card, seat, onto)))
                    except IllegalMoveError as error:
                        result = RequestRefusedError(Code.ILLEGAL_MOVE, str(error))
                case requests.Rematch() if challenge.attempt is not None:
                    yield (challenge := self._set(book, own))
                    yield self._view
                case _:
                    result = RequestRefusedError(Code.NOT_ALLOWED, _objection(request))
            _settle(answer, result)

    def _set(self, book: Book, own: tuple[Puzzle, ...]) -> Challenge:
        progress, self._day = Progress.of(self._profile), today()
        self._puzzle, self._source = progress.choose(book, own, self._day)
        self._view = view_of(self._puzzle, progress.tries)
        return Challenge(
            f"{wording.TITLES[self._source]}, rated {self._puzzle.rating}",
            wording.question(self._view, self._puzzle.round),
            setting=wording.setting(self._view, self._puzzle.round),
            standing=wording.standing(progress.rating, 0, progress.streak(self._day)),
        )

    def _judge(self, challenge: Challenge, move: Move) -> Challenge:
        puzzle, view, before = self._puzzle, self._view, Progress.of(self._profile)
        solved = puzzle.is_solved_by(move)
        tried = partial(
            Progress.after, puzzle=puzzle, source=self._source, today=self._day, solved=solved
        )
        after = self._profile.change(Progress, tried)
        best, other = (move, puzzle.runner_up) if solved else (puzzle.best, move)
        # Only the runner-up has been measured.
        gap = puzzle.gap if other == puzzle.runner_up else None
        change, streak = after.rating - before.rating, after.streak(self._day)
        return replace(
            challenge,
            text=explain(view, best, other, gap),
            standing=wording.standing(after.rating, change, streak),
            attempt=Attempt(move, best, wording.verdict(view, best, solved=solved)),
        )


def _settle(answer: asyncio.Future[Any], result: object) -> None:
    if answer.done():
        return
    if isinstance(result, RequestRefusedError):
        answer.set_exception(result)
    else:
        answer.set_result(result)


def _objection(request: Request[Any]) -> str:
    if isinstance(request, requests.Play):
        return "A puzzle takes one move. Go on to the next."
    if isinstance(request, requests.Rematch | requests.AskForHint):
        return "Make the move that you think is best; the explanation follows."
    return "That is for real games."


def view_of(puzzle: Puzzle, number: int) -> events.View:
    rows = zip(_NAMES, puzzle.cards, puzzle.kitties, puzzle.totals, strict=False)
    return events.View(
        table="",
        game=number,
        variant=puzzle.variant,
        phase="playing",
        you=0,
        hand=puzzle.hand,
        turn=0,
        active=0,
        deck=puzzle.position.deck,
        seats=tuple(events.SeatView(name, None, True, n, k, total) for name, n, k, total in rows),
        last=None,
        rounds=(),
        winners=(),
        target=puzzle.target,
        opener=puzzle.opener,
    )
