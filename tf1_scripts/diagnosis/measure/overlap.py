"""How much of an evaluated set was trained on, and how much chance alone would give."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from tf1_scripts.diagnosis.watch.rows import Row
from tf1_scripts.diagnosis.watch.training import Training

NEARLY_ALL = 0.95
MIN_SHARED = 5  # real data has a few twins, as Iris does
_NEVER = 1e-15  # a chance of two equal rows below which each such pair is a copy
_PROBES = 500


class Overlap:
    def __init__(self, training: Training, rows: Sequence[Row]) -> None:
        assert training.layout
        self._training, self._seen = training, training.rows.identities
        columns = slice(None if training.layout.are_amounts else len(training.layout.inputs))
        self._chance_of_twins = _chance_of_twins([row[columns] for row in rows[:_PROBES]])
        self.repeats_by_nature = self._chance_of_twins > _NEVER

    def shared(self, keys: Sequence[int]) -> float:
        """The share of these rows that was trained on, each as often as it occurs."""
        known = list(self._seen.answerable(keys))
        return sum(key in self._seen.keys for key in known) / max(len(known), 1)

    def covered(self, keys: Sequence[int]) -> float:
        """The share of the trained rows that is among these."""
        return len(self._seen.keys.intersection(keys)) / len(self._seen.keys)

    def by_chance(self, keys: Sequence[int]) -> float:
        """The most that `shared` would be for rows that were drawn apart from the trained ones."""
        if not self.repeats_by_nature:
            return 0.0
        # Rows have twins in another set as they do in their own, in proportion to its size.
        twinned = sum(count for count in Counter(keys).values() if count > 1)
        own = (twinned + 1) / len(keys) * max(len(self._seen) / len(keys), 1)
        expected = min(max(own, len(self._seen) * self._chance_of_twins), 1)
        return min(expected + 3 * math.sqrt(expected / len(keys)), 1)

    def is_beyond_chance(self, keys: Sequence[int]) -> bool:
        share = self.shared(keys)
        return share > self.by_chance(keys) and (share * len(keys) >= MIN_SHARED or share > 0.5)

    def is_training_set(self, identities: Sequence[int], whole: Sequence[int]) -> bool:
        if min(self.shared(identities), self.covered(identities)) < NEARLY_ALL:
            return False
        if self.is_beyond_chance(identities):
            return True
        # Where all rows recur, it is the set that has each as often as the training did.
        fed, counts = self._training.rows.sample.counts, Counter(whole)
        expected = np.array(list(fed.values())) * len(whole) / fed.total()
        found = np.array([counts[key] for key in fed])
        return counts.keys() <= fed.keys() and bool(
            np.mean((found - expected) ** 2 / expected) < 0.3
        )

    @cached_property
    def unseen_share(self) -> float:
        """Of the rows that batches were drawn from, the most that none may have held."""
        if self._training.sees_every_row:
            return 0.0
        counts = self._training.rows.sample.counts
        once = sum(count == 1 for count in counts.values()) / len(counts)
        # Whole batches may leave the same few rows over in each epoch.
        left_over = max(self._training.rows.batch_sizes) / len(self._seen)
        return once + (left_over if left_over < 1 else 0)


def _chance_of_twins(rows: Sequence[Row]) -> float:
    """That two rows are equal by nature, as with a few yes-or-no features."""
    flat = [np.hstack([part.ravel() for part in row]) for row in rows]
    table = np.array([row for row in flat if len(row) == len(flat[0])])
    return float((table == np.roll(table, 1, axis=0)).mean(0).prod())
