"""How much better one set of runs does than another: points of accuracy, or percent of the loss."""

from collections.abc import Sequence

import numpy as np

from tf1_scripts.lab.output.comparison import Mean
from tf1_scripts.search.trials import Merits


def over_folds(new: Sequence[Merits], old: Sequence[Merits], *, has_classes: bool) -> Mean:
    """Each row was held out once, so the interval is over the rows."""
    before = np.concatenate(old[: len(new)])
    return Mean.of(list((np.concatenate(new) - before) * _unit(before, has_classes)))


def over_seeds(new: Sequence[Merits], old: Sequence[Merits], *, has_classes: bool) -> Mean:
    """All seeds share the rows, and so their luck. The wider of the two intervals counts."""
    changes = (np.array(new) - old) * _unit(np.array(old), has_classes)
    both = (Mean.of(list(changes.mean(axis))) for axis in (1, 0))
    return max(both, key=lambda mean: mean.margin or 0)


def is_clear(gain: Mean, share_of_margin: float = 1) -> bool:
    return gain.value > share_of_margin * (gain.margin or 0)


def _unit(before: Merits, has_classes: bool) -> float:
    return 1 if has_classes else 100 / (-before.mean() or 1)
