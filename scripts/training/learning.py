"""Backpropagation and Adam, for a network too small to be worth a framework."""

from itertools import pairwise

import numpy as np

from nox_protocol.game.move import MAX_SEATS
from nox_server.bots.learned.boards import Array
from nox_server.bots.learned.features import SEAT_FEATURES, SHARED_FEATURES
from nox_server.bots.learned.network import Network, softmax

POINTS_SCALE = 30
AVERAGING = 0.001


def new_network(seats: int, hidden: tuple[int, ...], random: np.random.Generator) -> Network:
    sizes = [SHARED_FEATURES + seats * SEAT_FEATURES, *hidden, 2 * MAX_SEATS]
    layers = [
        (random.normal(0, (1 / inputs) ** 0.5, (inputs, outputs)), np.zeros(outputs))
        for inputs, outputs in pairwise(sizes)
    ]
    return Network([(w.astype(np.float32), b.astype(np.float32)) for w, b in layers])


class Learner:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.average = Network([(w.copy(), b.copy()) for w, b in network.layers])
        """A running mean of the weights, which plays better than the latest ones."""
        self._means = [np.zeros_like(array) for array in _arrays(network)]
        self._squares = [np.zeros_like(array) for array in _arrays(network)]
        self._steps = 0

    def step(
        self, features: Array, chances: Array, points: Array, rate: float, aside: float
    ) -> None:
        """`aside` is how much predicting the round's points counts beside the chances."""
        seats, values = chances.shape[1], self.network.activations(features)
        error = np.zeros_like(values[-1])
        error[:, :seats] = softmax(values[-1][:, :seats]) - chances
        predicted = values[-1][:, MAX_SEATS : MAX_SEATS + seats]
        error[:, MAX_SEATS : MAX_SEATS + seats] = aside * (predicted - points / POINTS_SCALE)
        gradients = []
        for (weights, _), below in zip(self.network.layers[::-1], values[-2::-1], strict=True):
            gradients[:0] = [below.T @ error, error.sum(0)]
            if below is not features:
                error = error @ weights.T * (below > 0)
        self._apply(gradients, rate)

    def _apply(self, gradients: list[Array], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        groups = (_arrays(self.network), _arrays(self.average), self._means, self._squares)
        for gradient, *whole in zip(gradients, *groups, strict=True):
            array, average, mean, square = (each[: len(gradient)] for each in whole)
            # The small constants keep idle units away from denormal numbers, which are slow.
            mean += 0.1 * (gradient - mean) + 1e-20
            square += 0.001 * (gradient * gradient - square) + 1e-20
            array -= rate * (mean / (np.sqrt(square) + 1e-4) + 0.01 * array)
            average += max(AVERAGING, 1 / self._steps**0.5) * (array - average)


def _arrays(network: Network) -> list[Array]:
    return [array for layer in network.layers for array in layer]
