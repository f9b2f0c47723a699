"""Walks over the ops of a graph."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

Op = Any  # a tf.Operation
Tensor = Any

VARIABLES = {"Variable", "VariableV2", "VarHandleOp"}
PLACEHOLDERS = {"Placeholder", "PlaceholderV2", "PlaceholderWithDefault"}
SWITCHES = {"Switch", "RefSwitch"}
SELECTS = {"Select", "SelectV2"}
ADDS = {"Add", "AddV2"}
# These hand on the values of their first input.
COPIES = SWITCHES | {"Identity", "ReadVariableOp", "Enter", "RefEnter", "Cast", "Print"}
RESHAPES = COPIES | {"Reshape", "Squeeze", "ExpandDims"}
PIPELINES = ("QueueDequeue", "IteratorGetNext", "Unstage")  # how their types begin
READ_ONLY_A_SHAPE = {"Shape", "ShapeN", "Size", "Rank", "ZerosLike", "OnesLike"}


def reach(start: Iterable[Op], step: Callable[[Op], Iterable[Op]]) -> set[Op]:
    found = set(start)
    waiting = list(found)
    while waiting:
        for op in step(waiting.pop()):
            if op not in found:
                found.add(op)
                waiting.append(op)
    return found


def values(op: Op) -> list[Tensor]:
    """The tensors whose values, and not merely whose shapes, go into `op`."""
    if op.type in READ_ONLY_A_SHAPE:
        return []
    return list(op.inputs[:1] if op.type in SWITCHES else op.inputs)


def operands(op: Op) -> list[Op]:
    return [tensor.op for tensor in values(op)]


def prerequisites(op: Op) -> list[Op]:
    return [*(tensor.op for tensor in op.inputs), *op.control_inputs]


def consumers(op: Op) -> list[Op]:
    """The ops that the values of `op` go into."""
    return [user for out in op.outputs for user in out.consumers() if op in operands(user)]


def needed(ops: Iterable[Op], fed: Collection[Op] = ()) -> set[Op]:
    """All that a session would run for `ops`."""
    return reach(ops, lambda op: () if op in fed else prerequisites(op))


def upstream(ops: Iterable[Op], stop: Collection[Op] = ()) -> set[Op]:
    return reach(ops, lambda op: () if op in stop else operands(op))


def feeding(tensors: Iterable[Tensor], stop: Collection[Tensor] = ()) -> set[Tensor]:
    """As `upstream`, by tensor: one op of a pipeline gives both the inputs and the labels."""
    return reach(tensors, lambda tensor: () if tensor in stop else values(tensor.op))


def running(ops: Iterable[Op], fed: Collection[Tensor]) -> set[Op]:
    """As `needed`, without the ops whose outputs are fed."""
    return reach(ops, lambda op: [*(t.op for t in op.inputs if t not in fed), *op.control_inputs])


def downstream(ops: Iterable[Op]) -> set[Op]:
    return reach(ops, consumers)


def behind(op: Op, types: Collection[str] = RESHAPES) -> Op:
    """The first op on the way back from `op` that is of none of these types."""
    while op.type in types:
        op = op.inputs[0].op
    return op


def source(op: Op, index: int = 0) -> Op:
    """Where the values of one input of `op` were worked out."""
    return behind(op.inputs[index].op)


def shape(tensor: Tensor) -> list[int | None] | None:
    return None if tensor.shape.rank is None else tensor.shape.as_list()


def row_size(tensor: Tensor) -> int | None:
    return tensor.shape[1:].num_elements() if tensor.shape.rank else None


def variable_shape(variable: Op) -> list[int]:
    return [dimension.size for dimension in variable.get_attr("shape").dim]


def in_order(ops: Iterable[Op]) -> list[Op]:
    """As the script built them."""
    return sorted(ops, key=lambda op: op._id)


def written(op: Op) -> Op | None:
    """The variable that `op` changes, if any."""
    if op.type.removeprefix("Resource").startswith(("Assign", "Apply", "SparseApply", "Scatter")):
        target = source(op)
        return target if target.type in VARIABLES else None
    return None
