"""A small dense network that estimates each seat's chance of winning the game."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from nox_protocol.game.scoring import VariantName
from nox_server.bots.learned.boards import Array, Boards
from nox_server.bots.learned.features import Features, describe
from nox_server.bots.learned.kitties import KITTY_FEATURES

WEIGHTS = Path(__file__).with_name("weights")
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Network:
    """A table with fewer seats uses only the first inputs and outputs."""

    kitty_weights: Array
    """From each seat's kitty features into the first layer."""
    layers: list[tuple[Array, Array]]
    """Weights and biases. The first layer's inputs are the situation."""

    @staticmethod
    def of(arrays: list[Array]) -> "Network":
        return Network(arrays[0], list(zip(arrays[1::2], arrays[2::2], strict=True)))

    @property
    def arrays(self) -> list[Array]:
        return [self.kitty_weights, *(array for layer in self.layers for array in layer)]

    @staticmethod
    def load(path: Path) -> "Network":
        with np.load(path, allow_pickle=False) as stored:
            if stored["version"] != FORMAT_VERSION:
                raise ValueError(f"{path} holds weights in another format")
            names = [f"arr_{number}" for number in range(len(stored) - 1)]
            return Network.of([stored[name].astype(np.float32) for name in names])

    def save(self, path: Path) -> None:
        halved = [array.astype(np.float16) for array in self.arrays]
        np.savez_compressed(path, *halved, version=FORMAT_VERSION)

    def activations(self, features: Features) -> list[Array]:
        """The kitties' features, the situation, each hidden layer, and the raw output."""
        count, seats = features.kitties.shape
        kitties = KITTY_FEATURES.take(features.kitties, axis=0).reshape(count, -1)
        values = [kitties, features.situation]
        for number, (weights, bias) in enumerate(self.layers):
            layer = values[-1] @ weights[: values[-1].shape[1]]
            layer += bias
            if number == 0:
                layer += kitties @ self.kitty_weights[: kitties.shape[1]]
            if number < len(self.layers) - 1:
                np.maximum(layer, 0, out=layer)
            values.append(layer)
        values[-1][:, :seats] += features.guess
        return values

    def chances(self, boards: Boards) -> Array:
        """By board and seat. A finished round is scored first, and a finished game is exact."""
        ended = boards.ended()
        chances = np.empty(boards.tops.shape, np.float32)
        if not ended.all():
            chances[~ended] = self._estimate(boards.take(~ended))
        if ended.any():
            chances[ended] = self._between_rounds(boards.take(ended))
        return chances

    def _between_rounds(self, boards: Boards) -> Array:
        # Nobody has a secret now, so everyone takes the next opener's view. If each took their
        # own, all could learn that a new deal favours them, and end rounds without scoring.
        seats, opener = np.arange(boards.seats), boards.opener[:, None] + 1
        needed = boards.needed - boards.points()
        needed = np.take_along_axis(needed, (seats + opener) % boards.seats, 1)
        fewest = needed.min(1, keepdims=True)
        winners = (needed == fewest) / (needed == fewest).sum(1, keepdims=True)
        estimate = self._estimate(Boards.undealt(needed, boards.variant))
        chances = np.where(fewest <= 0, winners, estimate)
        return np.take_along_axis(chances, (seats - opener) % boards.seats, 1)

    def _estimate(self, boards: Boards) -> Array:
        return softmax(self.activations(describe(boards))[-1][:, : boards.seats])


def softmax(scores: Array) -> Array:
    raised = np.exp(scores.T - scores.T.max(0), order="C")
    return np.asarray((raised / raised.sum(0)).T)


def log_odds(chances: Array) -> Array:
    """The log-odds of `chances`. A certain result is finite, but beyond any estimate."""
    tiny = 1e-9
    exact = chances.astype(np.float64)
    return np.asarray(np.log(exact + tiny) - np.log(1 - exact + tiny))


def weights_for(seats: int, variant: VariantName) -> Path:
    # A duel is a different game: every point taken from the other is a point gained.
    return WEIGHTS / f"{'duel' if seats == 2 else 'group'}-{variant}.npz"


@cache
def network_for(seats: int, variant: VariantName) -> Network:
    return Network.load(weights_for(seats, variant))
