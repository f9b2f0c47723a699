"""The forms that losses, probabilities and penalties take in a graph."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.walk import Op, Tensor

SOFTMAX_LOSSES = {"SoftmaxCrossEntropyWithLogits", "SparseSoftmaxCrossEntropyWithLogits"}
DIFFERENCES = {"Sub", "SquaredDifference"}
COMPARISONS = SOFTMAX_LOSSES | DIFFERENCES | {"Mul"}


class Criterion(NamedTuple):
    """What a loss compares. `form` says what the prediction holds."""

    prediction: Tensor
    target: Tensor
    form: Literal["softmax logits", "softmax", "sigmoid logits", "sigmoid", "values"]


class Penalty(NamedTuple):
    op: Op
    variable: Op
    norm: str


def criterion(op: Op, prediction: Tensor, target: Tensor) -> Criterion | None:
    """`op` is where something that the network made first meets the labels."""
    if op.type in SOFTMAX_LOSSES:
        return Criterion(prediction, target, "softmax logits")
    if op.type in DIFFERENCES:
        return Criterion(prediction, target, "values")
    if is_complement(target.op):
        target = target.op.inputs[1]
    inner = walk.behind(prediction.op, walk.RESHAPES | {"Neg"})
    if inner.type == "LogSoftmax":
        return Criterion(inner.inputs[0], target, "softmax logits")
    if inner.type == "Log":
        probabilities = _unguarded(inner.inputs[0].op)
        if (kind := squashing(probabilities)) == "softmax":
            return Criterion(probabilities.outputs[0], target, "softmax")
        if kind == "sigmoid":
            return Criterion(probabilities.outputs[0], target, "sigmoid")
    if any(sigmoid_loss_logits(user) is prediction.op for user in _within(prediction.op, steps=4)):
        return Criterion(prediction, target, "sigmoid logits")
    if inner.type in walk.ADDS and (logits := sigmoid_loss_logits(inner.inputs[0].op)):
        return Criterion(logits.outputs[0], target, "sigmoid logits")  # the weighted loss's half
    return None


def squashing(op: Op) -> str | None:
    """ "softmax" or "sigmoid" if that is what `op` works out, built in or written by hand."""
    if op.type in ("Softmax", "Sigmoid"):
        return str(op.type).lower()
    if op.type in ("RealDiv", "Div"):
        above, below = walk.source(op, 0), walk.source(op, 1)
        if below.type == "Sum" and walk.source(below) is above:
            return "softmax" if above.type == "Exp" else squashing(above)
        if below.type in walk.ADDS and modes.value(op.inputs[0], {}) == 1:
            parts = {modes.value(tensor, {}) or tensor.op.type for tensor in below.inputs}
            return "sigmoid" if parts == {1, "Exp"} else None
    return None


def sigmoid_loss_logits(op: Op) -> Op | None:
    """x, if `op` is the log(1 + exp(-|x|)) at the heart of a sigmoid cross-entropy."""
    if op.type != "Log1p" or (power := op.inputs[0].op).type != "Exp":
        return None
    negative = power.inputs[0].op
    if negative.type in walk.SELECTS:
        return negative.inputs[2].op
    if negative.type == "Neg" and negative.inputs[0].op.type == "Abs":
        return negative.inputs[0].op.inputs[0].op
    return None


def is_complement(op: Op) -> bool:
    """Whether `op` is 1 - something."""
    return op.type == "Sub" and modes.value(op.inputs[0], {}) == 1


def penalties(ops: Collection[Op]) -> list[Penalty]:
    """The sums of the squares, or of the sizes, of one variable's entries."""
    found = []
    for op in walk.in_order(op for op in ops if op.type in ("L2Loss", "Sum", "Mean")):
        inner, norm = walk.source(op), "L2"
        if op.type != "L2Loss":
            if inner.type == "Mul":  # the coefficient may be inside the sum
                inner = walk.source(inner, int(modes.value(inner.inputs[0], {}) is not None))
            if inner.type not in ("Square", "Pow", "Abs"):
                continue
            inner, norm = walk.source(inner), "L1" if inner.type == "Abs" else "L2"
        if inner.type in walk.VARIABLES:
            found.append(Penalty(op, inner, norm))
    return found


def _unguarded(op: Op) -> Op:
    """What is left when `1 - p`, `p + epsilon` and clipping are taken away."""
    op = walk.behind(op)
    if op.type in walk.ADDS | {"Sub", "Maximum", "Minimum", "ClipByValue"}:
        varying = [tensor.op for tensor in op.inputs if modes.value(tensor, {}) is None]
        if len(varying) == 1:
            return _unguarded(varying[0])
    return op


def _within(op: Op, steps: int) -> list[Op]:
    users = walk.consumers(op) if steps else []
    return [op, *(later for user in users for later in _within(user, steps - 1))]
