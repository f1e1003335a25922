"""A small dense network that estimates each seat's chance of winning the game."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from nox_protocol.game.cards import COPIES, DECK
from nox_server.bots.learned.boards import Array, Boards
from nox_server.bots.learned.features import describe, first_guess

WEIGHTS = Path(__file__).with_name("weights")
FORMAT_VERSION = 1
# Small enough that a block's activations stay in the processor's cache.
_BLOCK = 256


class Network:
    def __init__(self, layers: list[tuple[Array, Array]]) -> None:
        self.layers = layers
        """Weights and biases. Fewer seats use only the first rows and columns."""

    @staticmethod
    def load(path: Path) -> "Network":
        with np.load(path, allow_pickle=False) as stored:
            if stored["version"] != FORMAT_VERSION:
                raise ValueError(f"{path} holds weights in another format")
            arrays = [stored[f"arr_{n}"].astype(np.float32) for n in range(len(stored) - 1)]
        return Network(list(zip(arrays[::2], arrays[1::2], strict=True)))

    def save(self, path: Path) -> None:
        arrays = [array.astype(np.float16) for layer in self.layers for array in layer]
        np.savez_compressed(path, *arrays, version=FORMAT_VERSION)

    def activations(self, features: Array) -> list[Array]:
        """The input, each hidden layer, and the raw output."""
        values = [features]
        for weights, bias in self.layers:
            if len(values) > 1:
                np.maximum(values[-1], 0, out=values[-1])
            values.append(values[-1] @ weights[: values[-1].shape[1]])
            values[-1] += bias
        guess = first_guess(features)
        values[-1][:, : guess.shape[1]] += guess
        return values

    def chances(self, boards: Boards) -> Array:
        """By board and seat. A finished round is scored first, and a finished game is exact."""
        ended = boards.ended()
        boards = next_round(boards, ended) if ended.any() else boards
        features = describe(boards)
        blocks = (features[start : start + _BLOCK] for start in range(0, len(features), _BLOCK))
        scores = np.concatenate([self.activations(block)[-1] for block in blocks])
        chances = softmax(scores[:, : boards.seats])
        over = np.flatnonzero(ended)
        over = over[boards.needed[over].min(1) <= 0]
        winners = boards.needed[over] == boards.needed[over].min(1, keepdims=True)
        chances[over] = winners / winners.sum(1, keepdims=True)
        return chances


def next_round(boards: Boards, ended: Array) -> Boards:
    """Where `ended`, the board with its points added and nothing dealt yet."""
    where, opener = ended[:, None], (boards.opener + 1) % boards.seats
    return replace(
        boards,
        tops=boards.tops * ~where,
        needed=boards.needed - boards.points() * where,
        hand=boards.hand * ~where,
        unseen=np.where(where, np.float32(COPIES), boards.unseen),
        unplayed=np.where(ended, len(DECK), boards.unplayed),
        mover=np.where(ended, opener, boards.mover),
        opener=np.where(ended, opener, boards.opener),
    )


def softmax(scores: Array) -> Array:
    raised = np.exp(scores.T - scores.T.max(0), order="C")
    return np.asarray((raised / raised.sum(0)).T)


def log_odds(chances: Array) -> Array:
    """A certain result comes out beyond anything that the network estimates."""
    tiny = 1e-9
    exact = chances.astype(np.float64)
    return np.asarray(np.log(exact + tiny) - np.log(1 - exact + tiny))


def weights_for(seats: int) -> Path:
    # A duel is a different game: every point taken from the other is a point gained.
    return WEIGHTS / ("duel.npz" if seats == 2 else "group.npz")


@cache
def network_for(seats: int) -> Network:
    return Network.load(weights_for(seats))
