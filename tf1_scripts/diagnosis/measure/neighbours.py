"""What the nearest neighbours of some rows tell of them, with no model."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tf1_scripts.diagnosis.measure.scores import Array
from tf1_scripts.diagnosis.watch.rows import Row, flat

_MAX_VALUES = 3_000_000  # of a table of inputs
_PROBES = 300
_RELATED = 0.25
_MIN_WIDTH = 8  # in fewer dimensions, rows are often close by chance


class Kinship(NamedTuple):
    """How alike the labels of neighbours are: 0 by chance, and 1 if always the same."""

    value: float
    noise: float

    @property
    def is_chance(self) -> bool:
        return self.value < self.noise

    def is_far_above(self, other: Kinship) -> bool:
        return self.value - self.noise > max(other.value + other.noise, _RELATED)


def are_originals(rows: Sequence[Row], trained: Sequence[Row], inputs: int, size: int) -> bool:
    """Whether `trained` are altered copies of `rows`, which are a sample of a set of `size`."""
    count = min(len(rows), len(trained), _affordable(rows))
    own, copies = flat(rows[:count], slice(inputs)), flat(trained[:count], slice(inputs))
    if own.shape != copies.shape or own.shape[1] < _MIN_WIDTH or count < 20:
        return False
    have_a_copy = (1 - math.exp(-count / size)) * min(count, _PROBES)
    # Noise leaves a row near its original. Flips and shifts leave its sorted values so.
    for order, ratio in (np.asarray, 0.5), (np.sort, 0.05):
        table = order(own)
        to_own, to_copies = _nearest(table, table)[1], _nearest(table, order(copies))[1]
        nearer = int((to_copies < ratio * to_own).sum())
        farther = int((to_own < ratio * to_copies).sum())
        if nearer > max(have_a_copy / 2, 5 * farther + 5):
            return True
    return False


def kinship(rows: Sequence[Row], inputs: int, labels: Array) -> Kinship:
    """`labels` has a class for each of `rows`, or a row of amounts."""
    count = min(len(rows), _affordable(rows))
    table, places = np.unique(flat(rows[:count], slice(inputs)), axis=0, return_index=True)
    labels = labels[places]
    if labels.dtype.kind == "i":
        labels = labels[:, None] == np.unique(labels)
    centred = labels - labels.mean(0)
    nearest, _ = _nearest(table, table, probes=len(table))
    products = (centred * centred[nearest]).sum(1) / np.square(centred).sum(1).mean()
    return Kinship(float(products.mean()), 2.5 * max(products.std(), 1) / math.sqrt(len(table)))


def _affordable(rows: Sequence[Row]) -> int:
    return min(max(_MAX_VALUES // sum(part.size for part in rows[0]), 50), 2_000)


def _nearest(table: Array, others: Array, probes: int = _PROBES) -> tuple[Array, Array]:
    """For the first rows of `table`, the place of the nearest of `others`, and how far it is."""
    centre = table.mean(0)
    some, rest = table[:probes] - centre, others - centre
    squares = np.square(rest).sum(1) - 2 * some @ rest.T
    if table is others:
        np.fill_diagonal(squares, np.inf)
    nearest = squares.argmin(1)
    return nearest, np.linalg.norm(some - rest[nearest], axis=1)
