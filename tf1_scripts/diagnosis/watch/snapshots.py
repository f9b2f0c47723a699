"""Copies of the weights as training goes: dense at first, where curves bend, and sparse later."""

import math
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.diagnosis.graph.walk import Op, Tensor

Weights = dict[Op, NDArray[Any]]  # by variable

MAX_SNAPSHOTS = 40
MAX_BYTES = 256_000_000


def read(session: Any, variables: Collection[Op]) -> Weights:
    """Through ops that the graph has already: one more op would change the script's seeds."""
    readable = {v: tensor for v in variables if (tensor := _reader(v)) is not None}
    values = session.run(list(readable.values())) if readable else []
    return dict(zip(readable, values, strict=True))


def are_equal(first: Weights, second: Weights, variables: Collection[Op]) -> bool:
    return all(
        np.array_equal(first.get(v, ()), second.get(v, ()), equal_nan=True) for v in variables
    )


class Snapshots:
    """Evenly spaced in the square root of the step, whenever training ends."""

    def __init__(self) -> None:
        self.by_step: dict[int, Weights] = {}
        self.due = 0

    def add(self, step: int, weights: Weights) -> None:
        size = sum(array.nbytes for array in weights.values())
        room = min(max(MAX_BYTES // max(size, 1), 2), MAX_SNAPSHOTS)
        self.by_step[step] = weights
        if len(self.by_step) > room:
            steps = list(self.by_step)
            holes = {
                middle: math.sqrt(after) - math.sqrt(before)
                for before, middle, after in zip(steps, steps[1:], steps[2:], strict=False)
            }
            del self.by_step[min(holes, key=holes.__getitem__)]
        self.due = step + max(2 * step // room, 1)


def _reader(variable: Op) -> Tensor | None:
    if variable.type != "VarHandleOp":
        return variable.outputs[0]
    reads = (
        op.outputs[0]
        for op in walk.in_order(variable.outputs[0].consumers())
        if op.type == "ReadVariableOp" and not op.control_inputs and not op._control_flow_context
    )
    return next(reads, None)
