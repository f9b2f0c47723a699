"""The plain values that training yields. Every output is made from these."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Weights = dict[str, NDArray[np.float32]]  # by variable name, such as "hidden1/weights"


class Score(NamedTuple):
    loss: float
    accuracy: float | None  # 0 to 1; None for regression


class Guesses(NamedTuple):
    classes: NDArray[np.int32]  # for each example, the class that the network finds likeliest
    confidences: NDArray[np.float32]  # and the probability that it gives to that class
    margins: NDArray[np.float32]  # zeros, unless the objective has them


@dataclass(frozen=True)
class Started:
    graph: bytes  # a GraphDef of one training step
    augmented: NDArray[np.float32] | None  # a few training images as the network sees them


@dataclass(frozen=True)
class Trained:
    step: int  # steps done so far
    losses: NDArray[np.float32]  # of the batches of the latest steps, before their updates


@dataclass(frozen=True)
class Measurement:
    step: int
    scores: dict[str, Score]  # by the name of the set; a large "train" is not in every one
    weights: Weights
    guesses: Guesses | None = None  # a classifier's, on the test set
    losses: NDArray[np.float32] | None = None  # of each example of the test set


@dataclass(frozen=True)
class Finished:
    final: Measurement  # the last, or under early stopping the best


@dataclass(frozen=True)
class Diverged:
    step: int  # by which a loss or a weight had turned NaN or infinite


Event = Started | Trained | Measurement | Finished | Diverged


def gap(train_accuracy: float | None, test_accuracy: float | None) -> float | None:
    """Train accuracy minus test accuracy, in points."""
    if train_accuracy is None or test_accuracy is None:
        return None
    return 100 * (train_accuracy - test_accuracy)
