"""The experiments as the peers run them.

    python PEER.py EXPERIMENT DATA.npz EPOCHS_OR_STEPS

compare.py hands the peers their data already decoded, which favours them slightly.
"""

import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np


class Experiment(NamedTuple):
    hidden: tuple[int, ...]
    activation: str
    bias: float
    optimizer: str
    learning_rate: float
    batch_size: int
    arms: list[tuple[float, ...]]  # a dropout rate for each hidden layer
    by_epochs: bool = True
    stddev: float = 0.1


_TANH = Experiment((1000, 2000), "tanh", 0.1, "sgd", 0.2, 100, [(0, 0)])
_FASHION_RATES: list[tuple[float, ...]] = [(0, 0), (0.2, 0.2), (0.2, 0.5), (0.5, 0.5)]
EXPERIMENTS = {
    "overfit_swap": _TANH,
    "overfit_full": _TANH,
    "overfit_dropout": _TANH._replace(arms=[(0.2, 0.2)]),
    "overfit_small_sample": Experiment(
        (300,) * 4, "relu", 0, "adagrad", 0.01, 100, [(0,) * 4], by_epochs=False
    ),
    "fashion_dropout": Experiment(
        (256, 256), "relu", 0, "sgd", 0.5, 256, _FASHION_RATES, stddev=0.01
    ),
}


def from_command_line() -> tuple[Experiment, list[tuple[Any, Any]], int]:
    """The experiment; its training and test sets, as pixels and labels; and its length."""
    name, path, length = sys.argv[1:]
    with np.load(path) as data:
        sets = [
            (np.multiply(data[split], 1 / 255, dtype=np.float32), data[split + "_labels"])
            for split in ("train", "test")
        ]
    return (
        EXPERIMENTS[name],
        [(x.reshape(len(x), -1), y.astype(np.int64)) for x, y in sets],
        int(length),
    )


def rounds(experiment: Experiment, size: int, length: int) -> Iterator[list[Any]]:
    """The batches between one evaluation and the next: an epoch, or 100 steps."""
    chance, batch = np.random.default_rng(0), experiment.batch_size
    for _ in range(length if experiment.by_epochs else length // 100):
        if experiment.by_epochs:
            yield np.split(chance.permutation(size), range(batch, size, batch))
        else:
            yield [chance.choice(size, batch, replace=False) for _ in range(100)]


def chunks(size: int) -> list[slice]:
    return [slice(start, start + 1000) for start in range(0, size, 1000)]
