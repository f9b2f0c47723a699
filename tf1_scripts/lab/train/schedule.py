"""Which examples each step trains on, and after which steps the network is measured."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from tf1_scripts.lab.train.seeds import generator


@dataclass(frozen=True)
class Schedule:
    steps: int
    batch_size: int
    train_size: int
    measure_every: int
    measure_train_every: int
    steps_per_epoch: int | None  # None: every batch is drawn on its own

    def __post_init__(self) -> None:
        if self.batch_size > self.train_size:
            raise UserError(
                f"--batch-size {self.batch_size:,} is more than "
                f"the {self.train_size:,} training examples"
            )

    @property
    def short_batch(self) -> int:
        """The size of an epoch's last batch if that is smaller than the rest, or else 0."""
        return self.train_size % self.batch_size if self.steps_per_epoch else 0

    def batches(self, seed: int) -> Iterator[NDArray[np.int64]]:
        """Row numbers without end. An epoch's last batch is smaller if the size does not divide."""
        chance = generator(seed, "batches")
        if self.batch_size == self.train_size:
            yield from repeat(np.arange(self.train_size))
        while True:
            if self.steps_per_epoch is None:
                yield chance.choice(self.train_size, self.batch_size, replace=False)
            else:
                yield from in_batches(chance.permutation(self.train_size), self.batch_size)

    def next_measurement(self, step: int) -> int:
        return min(step + self.measure_every, self.steps)

    def is_milestone(self, step: int, count: int) -> bool:
        """Whether a measurement is one of about `count` that are spread evenly over the run."""
        stride = math.ceil(self.steps / self.measure_every / count) * self.measure_every
        return step % stride == 0 or step == self.steps


def by_epochs(epochs: int, batch_size: int, train_size: int) -> Schedule:
    epoch = math.ceil(train_size / batch_size)
    return Schedule(epochs * epoch, batch_size, train_size, epoch, epoch, epoch)


def by_steps(steps: int, batch_size: int, every: int, train_size: int, test_size: int) -> Schedule:
    # A training set many times the test set's size is evaluated that many times less often.
    train_every = every * max(1, train_size // test_size)
    return Schedule(steps, batch_size, train_size, every, train_every, None)


def in_batches(rows: NDArray[np.int64], size: int) -> Iterator[NDArray[np.int64]]:
    return (rows[start : start + size] for start in range(0, len(rows), size))
