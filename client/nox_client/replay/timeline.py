"""Every state of a finished game, with only a few of them in memory."""

from itertools import accumulate

from nox_protocol.game.game import Game
from nox_protocol.game.move import Move
from nox_protocol.game.record import Record

# Each state holds all the rounds before it, so the longest game's would take a gigabyte.
_KEPT_EVERY = 128


class Timeline:
    def __init__(self, record: Record) -> None:
        """Raises IllegalMoveError unless the record is whole."""
        self._moves = record.moves
        self._kept: list[Game] = []
        for game in record.states():
            if game.turn % _KEPT_EVERY == 0:
                self._kept.append(game)
        self.round_ends = game.round_ends

    def at(self, turn: int) -> Game:
        return self.between(turn, turn)[0]

    def between(self, first: int, last: int) -> list[Game]:
        kept = self._kept[min(first, last) // _KEPT_EVERY]
        moves = (Move(*move) for move in self._moves[kept.turn : last])
        return list(accumulate(moves, Game.play, initial=kept))[first - kept.turn :]
