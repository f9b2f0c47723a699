"""The batches in which each set is evaluated, and the pixels that each batch leaves blank.

Four fifths of a digit's pixels are zero, and images of one class leave much the same ones so. In
batches of one class, the first layer can skip a quarter of its work.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.data.examples import Examples
from tf1_scripts.lab.train.schedule import in_batches

_WORTH_SKIPPING = 0.85  # the largest share of inked pixels at which picking them out pays


class Batches(NamedTuple):
    rows: list[NDArray[np.int64]]
    inked: NDArray[np.int64]  # [batches, inked_count]: the inked pixels, filled up with blank ones


class EvaluationPlan:
    def __init__(self, arm: Arm, *, skip_blanks: bool) -> None:
        skip_blanks = skip_blanks and arm.flatten and arm.train.inputs.dtype == np.uint8
        rows = {name: _batches(examples, arm, skip_blanks) for name, examples in arm.sets.items()}
        blank = {name: np.zeros((len(batches), 0), bool) for name, batches in rows.items()}
        self.inked_count = 0  # for every batch, as XLA needs one shape; 0 means skip nothing
        if skip_blanks:
            for name, examples in arm.sets.items():
                blank[name] = np.array([examples.inputs[r].max(0).ravel() == 0 for r in rows[name]])
            most = max(int(np.sum(~pixels, axis=1).max()) for pixels in blank.values())
            most += -most % 32  # so that other samples give the same shape, and need no compiling
            self.inked_count = most if most <= _WORTH_SKIPPING * arm.train.inputs[0].size else 0
        self.sets = {
            name: Batches(rows[name], blank[name].argsort(kind="stable")[:, : self.inked_count])
            for name in rows
        }


def _batches(examples: Examples, arm: Arm, by_class: bool) -> list[NDArray[np.int64]]:
    order = examples.targets.argsort(kind="stable") if by_class else np.arange(len(examples))
    return list(in_batches(order, arm.evaluation_batch))
