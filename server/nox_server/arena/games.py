"""One game of a match, and what a person's bot can do wrong in it."""

import random
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from nox_protocol.game.game import Game, Setup
from nox_protocol.game.move import IllegalMoveError, Move
from nox_protocol.game.position import Position
from nox_protocol.game.scoring import VARIANTS, VariantName
from nox_protocol.game.strength import kind_named, strength_of
from nox_server.bots.levels import STRENGTHS

Bot = Callable[[Position, Random], Move]

# Bots that never score would go on for ever. A usual game has a few hundred moves.
_MOST_MOVES = 10_000


class Match(NamedTuple):
    names: tuple[str, ...]
    games: int
    variant: VariantName = "standard"
    seed: int = 0
    move_seconds: float = 5


class Fault(NamedTuple):
    bot: int
    """Its place among the names."""
    position: Position | None
    """None while its file is loading."""
    what: str = ""
    hung: bool = False


class FaultError(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Result(NamedTuple):
    winners: tuple[int, ...]
    """By their places among the names."""
    forfeit: Fault | None = None

    @staticmethod
    def forfeited(match: Match, fault: Fault) -> "Result":
        return Result(tuple(n for n in range(len(match.names)) if n != fault.bot), fault)


def play(bots: Sequence[Bot], variant: VariantName, deal: str, luck: Random) -> Iterator[Game]:
    """The game before any move and after each."""
    setup = Setup(len(bots), variant, VARIANTS[variant].target, Random(deal).randbytes(32))
    yield (game := Game.begin(setup))
    while not game.winners and game.turn < _MOST_MOVES:
        seat = game.round.active
        yield (game := game.play(bots[seat](game.seen_from(seat), luck)))


def result_of(match: Match, bots: Sequence[Bot], number: int) -> Result:
    """Each deal is played once with every bot in every seat."""
    deal, shift = divmod(number, len(bots))
    # Whom a bot follows matters too, so the neighbours change with the deal.
    ring = [0, *Random(deal).sample(range(1, len(bots)), len(bots) - 1)]
    order = ring[shift:] + ring[:shift]
    luck = _seeded(f"{match.seed}, game {number}")
    try:
        *_, end = play([bots[n] for n in order], match.variant, f"{match.seed}:{deal}", luck)
    except FaultError as error:
        return Result.forfeited(match, error.fault)
    return Result(tuple(n for seat, n in enumerate(order) if end.totals[seat] == max(end.totals)))


def load(match: Match, index: int, blame: Callable[[Fault | None], None]) -> Bot:
    """`blame` is told whose code is about to run, in case it never returns, and then None."""
    if kind := kind_named(match.names[index].lower()):
        return STRENGTHS[strength_of(kind)]
    path, _, function = match.names[index].rpartition(":")

    def guarded(position: Position | None, work: Callable[[], Any]) -> Any:
        blame(Fault(index, position))
        try:
            return work()
        except BaseException as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [f for f in frames if f.filename != __file__ and "runpy" not in f.filename]
            lines = traceback.format_list(own) + traceback.format_exception_only(error)
            raise FaultError(Fault(index, position, f"raised\n{''.join(lines)}".strip())) from None
        finally:
            blame(None)

    def bot(position: Position, _: Random) -> Move:
        move, legal = guarded(position, lambda: choose(position)), position.legal_moves()
        if isinstance(move, Move) and move in legal:
            return legal[legal.index(move)]
        what = f"played {move!r:.200}. {_objection(position, move)}"
        raise FaultError(Fault(index, position, what))

    # As for a script, so that it finds the modules beside it.
    if (folder := str(Path(path).resolve().parent)) not in sys.path:
        sys.path.insert(0, folder)
    _seeded(str(match.seed))
    if not callable(choose := guarded(None, lambda: runpy.run_path(path).get(function))):
        raise FaultError(Fault(index, None, f"has no function called {function}."))
    return bot


def _objection(position: Position, move: Any) -> str:
    try:
        position.outcome(move)
    except IllegalMoveError as error:
        return str(error)
    except Exception:
        pass
    return "That is not a Move from legal_moves()."


def _seeded(seed: str) -> Random:
    """Also seeds the shared generators, which a person's bot is likely to use."""
    luck = Random(seed)
    random.seed(shared := luck.getrandbits(32))
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(shared)
    return luck
