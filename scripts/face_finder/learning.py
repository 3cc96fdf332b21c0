"""Backpropagation and Adam (Kingma and Ba 2015) for the face finder's networks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from visrec.data.arrays import Floats
from visrec.faces.finder.refined.network import Convolution, Network, standardize

BATCH = 128
MOVE_WEIGHT = 3.0
WEIGHT_DECAY = 0.05


@dataclass(frozen=True)
class Examples:
    """Windows `(N, side, side)`, the answers wanted `(N, 4)`, and how much each one counts."""

    windows: Floats
    answers: Floats
    weights: Floats


def new_network(
    side: int, plan: Sequence[tuple[int, int, int]], random: np.random.Generator
) -> Network:
    """Make a network from a `(filter size, stride, outputs)` a layer, with He's random start."""
    layers, inputs = [], 1
    for size, stride, outputs in plan:
        spread = np.sqrt(2 / (size * size * inputs))
        filters = random.normal(0, spread, (size, size, inputs, outputs)).astype(np.float32)
        layers.append(Convolution(filters, np.zeros(outputs, np.float32), stride))
        inputs = outputs
    layers[-1].filters[:] *= 0.1
    return Network(side, tuple(layers))


def gradients(network: Network, batch: Examples) -> list[Floats]:
    """Return the loss's gradient for each layer's filters and bias, first layer first.

    The loss is cross-entropy for "face or not", plus Huber's loss for the three moves.
    """
    maps = [standardize(batch.windows)[..., np.newaxis]]
    patches = []
    for layer in network.layers:
        patches.append(layer.patches(maps[-1]))
        responses = layer.respond(patches[-1])
        maps.append(np.maximum(responses, 0))

    answers = responses.reshape(-1, 4)
    errors = MOVE_WEIGHT * (answers - batch.answers).clip(-0.1, 0.1)
    errors[:, 0] = expit(answers[:, 0]) - batch.answers[:, 0]
    errors *= batch.weights / len(errors)

    found: list[Floats] = []
    for index, layer in reversed(list(enumerate(network.layers))):
        errors = errors.reshape(-1, len(layer.bias))
        seen = patches[index].reshape(len(errors), -1)
        found = [(seen.T @ errors).reshape(layer.filters.shape), errors.sum(axis=0), *found]
        if index > 0:
            errors = _pass_back(layer, errors, maps[index].shape) * (maps[index] > 0)
    return found


def _pass_back(layer: Convolution, errors: Floats, shape: tuple[int, ...]) -> Floats:
    """Share out the errors of a layer's outputs among its inputs, which have `shape`."""
    size, stride = len(layer.filters), layer.stride
    across = (shape[1] - size) // stride + 1
    reach = across * stride
    shares = np.zeros(shape, np.float32)
    for row, column in np.ndindex(size, size):
        share = (errors @ layer.filters[row, column].T).reshape(shape[0], across, across, -1)
        shares[:, row : row + reach : stride, column : column + reach : stride] += share
    return shares


class Adam:
    """Trains one network in place."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.values = [part for layer in network.layers for part in (layer.filters, layer.bias)]
        self.means = [np.zeros_like(value) for value in self.values]
        self.squares = [np.zeros_like(value) for value in self.values]
        self.steps = 0

    def learn(self, examples: Examples, rate: float, random: np.random.Generator) -> None:
        """Go through the examples once, in random order."""
        order = random.permutation(len(examples.windows))
        for chosen in np.array_split(order, len(order) // BATCH):
            batch = Examples(
                examples.windows[chosen], examples.answers[chosen], examples.weights[chosen]
            )
            self._step(gradients(self.network, batch), rate)

    def _step(self, slopes: list[Floats], rate: float) -> None:
        self.steps += 1
        rate *= min(1, self.steps / 200)
        for value, slope, mean, square in zip(
            self.values, slopes, self.means, self.squares, strict=True
        ):
            slope += 1e-12  # keeps an idle unit's averages from sinking into slow subnormal floats
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            value -= rate * (mean / (np.sqrt(square) + 1e-7) + WEIGHT_DECAY * value)
