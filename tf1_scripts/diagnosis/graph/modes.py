"""What switches between training and evaluation: dropout, batch statistics, and their flags."""

import operator
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from tf1_scripts.diagnosis import tensorflow
from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.diagnosis.graph.walk import Op, Tensor

Settings = Mapping[Op, Any]  # the scalars of one run: those fed, and those held in variables

_ARITHMETIC: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(walk.ADDS, operator.add),
    "Sub": operator.sub,
    "Mul": operator.mul,
    "LogicalNot": operator.not_,
    "LogicalAnd": operator.and_,
    "Equal": operator.eq,
    "Greater": operator.gt,
    "Less": operator.lt,
}
_AVERAGING = walk.RESHAPES | walk.ADDS | {"Merge", "Sub", "Mul", "RealDiv"}
_SQUARES = {"SquaredDifference", "Square"}
# Whether the comparison `uniform ? threshold` keeps a unit when the random number is the larger.
_KEEPS_LARGER = {"GreaterEqual": True, "Greater": True, "LessEqual": False, "Less": False}


class Dropout(NamedTuple):
    uniform: Tensor  # the random numbers
    threshold: Tensor
    is_rate: bool  # or else the threshold is the share that is kept
    mask: Op  # the comparison, or the floor of a sum
    output: Op  # which applies the mask

    def rate(self, settings: Settings) -> float | None:
        threshold = value(self.threshold, settings)
        return None if threshold is None else float(threshold if self.is_rate else 1 - threshold)


def dropouts(ops: Iterable[Op]) -> list[Dropout]:
    """Each place where uniform random numbers decide which of a tensor's entries are zeroed."""
    ops = set(ops)
    found = []
    for mask in walk.in_order(op for op in ops if op.type in _KEEPS_LARGER or op.type == "Floor"):
        test = mask.inputs[0].op if mask.type == "Floor" else mask
        if mask.type == "Floor" and test.type not in walk.ADDS:
            continue
        for place in (0, 1):
            uniform, threshold = test.inputs[place], test.inputs[1 - place]
            if _is_unit_uniform(uniform.op) and _is_setting(threshold):
                is_rate = mask.type != "Floor" and _KEEPS_LARGER[mask.type] == (place == 0)
                if applied := _applications(mask) & ops:
                    output = walk.in_order(applied)[0]  # the later ones are its gradient
                    found.append(Dropout(uniform, threshold, is_rate, mask, output))
    return found


def batch_statistics(ops: Iterable[Op]) -> list[Op]:
    """The ops that take batch norm's mean and variance across the rows of a batch."""
    found = set()
    for op in ops:
        if is_fused_norm(op) and op.get_attr("is_training"):
            found.add(op)
        elif _is_batch_mean(op) and (square := walk.source(op)).type in _SQUARES:
            difference = square if square.type == "SquaredDifference" else walk.source(square)
            for operand in walk.operands(difference):
                if _is_batch_mean(mean := walk.behind(operand, walk.RESHAPES | {"StopGradient"})):
                    found |= {mean, op}
    return walk.in_order(found)


def moving_averages(statistics: Iterable[Op]) -> dict[Tensor, list[Op]]:
    """For each mean and variance of a batch, the ops that would average it into a variable."""

    def onwards(op: Op) -> list[Op]:
        return walk.consumers(op) if op.type in _AVERAGING else []

    found = {}
    for op in statistics:
        for moment in op.outputs[1:3] if is_fused_norm(op) else op.outputs:
            reached = walk.reach(moment.consumers(), onwards)
            if updates := walk.in_order(filter(walk.written, reached)):
                found[moment] = updates
    return found


def is_fused_norm(op: Op) -> bool:
    return op.type in ("FusedBatchNorm", "FusedBatchNormV2", "FusedBatchNormV3")


def flags(ops: Collection[Op]) -> list[Op]:
    """The placeholders and variables that choose a branch, such as `is_training`."""
    tests = [op.inputs[1].op for op in ops if op.type in walk.SWITCHES]
    tests += [op.inputs[0].op for op in ops if op.type in walk.SELECTS]
    leaves = {walk.behind(test, walk.RESHAPES | {"LogicalNot"}) for test in tests}
    return walk.in_order(op for op in leaves if op.type in walk.PLACEHOLDERS | walk.VARIABLES)


def live(ops: Iterable[Op], settings: Settings) -> set[Op]:
    """What goes into `ops` in a run with these settings. A branch in doubt is left out."""

    def step(op: Op) -> list[Op]:
        inputs = chosen(op, settings)
        return walk.operands(op) + op.control_inputs if inputs is None else [t.op for t in inputs]

    return walk.reach(ops, step)


def value(tensor: Tensor, settings: Settings) -> Any:
    """A scalar tensor's value, or None if it takes a session to know."""
    op = tensor.op
    if op in settings:
        return settings[op]
    if op.type == "Const":
        array = constant(op)
        return array.item() if array.size == 1 else None
    if op.type in walk.RESHAPES or op.type == "PlaceholderWithDefault":
        return value(op.inputs[0], settings)
    if op.type in _ARITHMETIC:
        values = [value(operand, settings) for operand in op.inputs]
        return None if None in values else _ARITHMETIC[op.type](*values)
    taken = chosen(op, settings)
    return value(taken[0], settings) if taken else None


def constant(op: Op) -> Any:
    op = walk.behind(op, walk.COPIES)
    return tensorflow.v1().make_ndarray(op.get_attr("value")) if op.type == "Const" else None


def chosen(op: Op, settings: Settings) -> list[Tensor] | None:
    """If `op` ends a `tf.cond` or is a `tf.where` on a scalar, the input that it takes."""
    if op.type in walk.SELECTS and (test := value(op.inputs[0], settings)) is not None:
        return [op.inputs[1 if test else 2]]
    if op.type != "Merge" or any(tensor.op.type == "NextIteration" for tensor in op.inputs):
        return None
    branches = [(tensor, tensor.op._control_flow_context) for tensor in op.inputs]
    return [
        tensor
        for tensor, branch in branches
        if hasattr(branch, "pred") and value(branch.pred, settings) == branch.branch
    ]


def _is_batch_mean(op: Op) -> bool:
    return op.type == "Mean" and 0 in np.ravel(constant(op.inputs[1].op))


def _is_unit_uniform(op: Op) -> bool:
    if op.type in walk.ADDS and op.inputs[0].op.type == "Mul":  # random * (high - low) + low
        scaled = op.inputs[0].op
        is_unit = value(op.inputs[1], {}) == 0 and value(scaled.inputs[1], {}) == 1
        return is_unit and _is_unit_uniform(scaled.inputs[0].op)
    return op.type == "RandomUniform"


def _is_setting(tensor: Tensor) -> bool:
    """False for the probabilities that a network works out, as when it samples its units."""
    return all(
        not walk.variable_shape(op) if op.type in walk.VARIABLES else not walk.shape(op.outputs[0])
        for op in walk.upstream([tensor.op])
        if op.type in walk.VARIABLES | walk.PLACEHOLDERS
    )


def _applications(mask: Op) -> set[Op]:
    def carries_mask(op: Op) -> bool:
        return op is mask or op.type in walk.RESHAPES | {"RealDiv"}

    reached = walk.reach([mask], lambda op: walk.consumers(op) if carries_mask(op) else ())
    return {op for op in reached if op.type == "Mul" or zeroes_the_rest(op)}


def zeroes_the_rest(op: Op) -> bool:
    return op.type in walk.SELECTS and (
        op.inputs[2].op.type == "ZerosLike" or value(op.inputs[2], {}) == 0
    )
