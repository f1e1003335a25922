"""Backpropagation and Adam, for a network too small to be worth a framework."""

from itertools import pairwise

import numpy as np

from nox_protocol.game.move import MAX_SEATS
from nox_server.bots.learned.boards import Array
from nox_server.bots.learned.features import SEAT_FEATURES, SHARED_FEATURES, Features
from nox_server.bots.learned.kitties import KITTY_FEATURES, POINTS_SCALE
from nox_server.bots.learned.network import Network, softmax
from scripts.training.self_play import Lessons
from scripts.training.sight import compiled

AVERAGING = 0.002
DECAY = 0.01


def new_network(seats: int, hidden: tuple[int, ...], random: np.random.Generator) -> Network:
    sizes = [SHARED_FEATURES + seats * SEAT_FEATURES, *hidden, 2 * MAX_SEATS]
    kitty_inputs = seats * KITTY_FEATURES.shape[1]
    arrays = [random.normal(0, kitty_inputs**-0.5, (kitty_inputs, hidden[0]))]
    for inputs, outputs in pairwise(sizes):
        arrays += [random.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]
    arrays[-2] *= 0.1
    return Network.of([array.astype(np.float32) for array in arrays])


class Learner:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.average = Network.of([array.copy() for array in network.arrays])
        """A running mean of the weights, which plays better than the latest ones."""
        self._means = [np.zeros_like(array) for array in network.arrays]
        self._squares = [np.zeros_like(array) for array in network.arrays]
        self._steps = 0

    def step(self, lessons: Lessons, rows: Array, rate: float, aside: float) -> None:
        """`aside` is how much predicting the round's points counts beside the chances."""
        features = Features(*(each.take(rows, axis=0) for each in lessons.features))
        kitties, *values = self.network.activations(features)
        seats, error = features.kitties.shape[1], np.zeros_like(values[-1])
        error[:, :seats] = softmax(values[-1][:, :seats]) - lessons.chances[rows]
        points = slice(MAX_SEATS, MAX_SEATS + seats)
        error[:, points] = aside * (values[-1][:, points] - lessons.points[rows] / POINTS_SCALE)
        gradients, ones = [], np.ones(len(rows), np.float32)
        for (weights, _), below in zip(self.network.layers[::-1], values[-2::-1], strict=True):
            gradients[:0] = [below.T @ error, ones @ error]
            if below is not features.situation:
                error = error @ weights.T
                _only_where_active(error.ravel(), below.ravel())
        self._apply([kitties.T @ error, *gradients], rate)

    def _apply(self, gradients: list[Array], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        averaging = max(AVERAGING, self._steps**-0.5)
        groups = (gradients, self.network.arrays, self.average.arrays, self._means, self._squares)
        for arrays in zip(*groups, strict=True):
            _adam(*(array.ravel() for array in arrays), *np.float32([rate, averaging, DECAY]))


@compiled
def _only_where_active(error, activation):
    for index in range(len(error)):
        error[index] = error[index] if activation[index] > 0 else np.float32(0)


@compiled
def _adam(gradient, array, average, mean, square, rate, averaging, decay):
    # `tiny` keeps idle units away from denormal numbers, which are slow.
    fast, slow, floor, tiny = np.float32(0.1), np.float32(1e-3), np.float32(1e-4), np.float32(1e-20)
    for at in range(len(gradient)):
        mean[at] += fast * (gradient[at] - mean[at]) + tiny
        square[at] += slow * (gradient[at] * gradient[at] - square[at]) + tiny
        array[at] -= rate * (mean[at] / (np.sqrt(square[at]) + floor) + decay * array[at])
        average[at] += averaging * (array[at] - average[at])
