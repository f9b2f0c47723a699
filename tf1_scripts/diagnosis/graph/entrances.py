"""Where rows enter a network: the last tensors that hold data alone, with an example in each row.

Whatever pipeline made them, they can be fetched in the script's own run, and fed to a copy.
"""

from collections.abc import Collection, Iterable

from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.walk import Op, Tensor

SAME_VALUES = walk.RESHAPES | {"Merge", "PlaceholderWithDefault", "OneHot"}
_ARITHMETIC = walk.ADDS | {"Sub", "Mul", "RealDiv", "Div"}
_PREPARING = SAME_VALUES | _ARITHMETIC | {"ConcatV2", "Pack"}


def of_inputs(ends: Iterable[Tensor], ops: Collection[Op], sources: set[Tensor]) -> list[Tensor]:
    """On the way to `ends` from `sources`, after any scaling."""
    return _first_met(ends, _rowwise(ops, sources, _PREPARING))


def of_labels(ends: Iterable[Tensor], ops: Collection[Op], sources: set[Tensor]) -> list[Tensor]:
    return _first_met(ends, _rowwise(ops, sources, SAME_VALUES))


def history(tensor: Tensor) -> list[tuple[Tensor, tuple[object, ...]]]:
    """The tensors that `tensor` was made from, each with the arithmetic done to it since."""
    found: list[tuple[Tensor, tuple[object, ...]]] = [(tensor, ())]
    while tensor.op.type in walk.RESHAPES | _ARITHMETIC:
        op, done = tensor.op, found[-1][1]
        if op.type in _ARITHMETIC:
            numbers = [modes.constant(operand.op) for operand in op.inputs]
            if (numbers[0] is None) == (numbers[1] is None):
                break
            place = int(numbers[0] is not None)
            tensor, done = op.inputs[place], (*done, op.type, place, numbers[1 - place].tobytes())
        else:
            tensor = op.inputs[0]
        found.append((tensor, done))
    return found


def can_be_fetched(tensor: Tensor) -> bool:
    op = tensor.op
    is_in_a_branch = op._control_flow_context or op.type in walk.SWITCHES
    is_plain = tensor.dtype.name not in ("variant", "resource")
    return bool(is_plain and not is_in_a_branch and op.graph.is_fetchable(op))


def _first_met(ends: Iterable[Tensor], rowwise: set[Tensor]) -> list[Tensor]:
    stops = set(filter(can_be_fetched, rowwise))
    return sorted(walk.feeding(ends, stops) & stops, key=lambda t: (t.op._id, t.value_index))


def _rowwise(ops: Collection[Op], sources: set[Tensor], types: set[str]) -> set[Tensor]:
    unsteady = [op for op in ops if op.type in walk.VARIABLES or op.type.startswith("Random")]
    varying = walk.downstream([*unsteady, *(source.op for source in sources)])
    # A dropout scales its input before it masks it, and that is no preparation of the data.
    scalings = {
        operand
        for dropout in modes.dropouts(ops)
        for operand in walk.operands(dropout.output)
        if operand.name.rpartition("/")[0] == dropout.output.name.rpartition("/")[0] != ""
    }
    found = set(sources)
    for op in walk.in_order(op for op in ops if op.type in types and op not in scalings):
        parts = op.inputs[:1] if op.type in walk.RESHAPES else op.inputs
        if found.isdisjoint(parts) or not _keeps_rows(op):
            continue
        if all(part in found or part.op not in varying for part in parts):
            found.update(op.outputs[:1] if op.type == "Merge" else op.outputs)
    return found


def _keeps_rows(op: Op) -> bool:
    match op.type:
        case "Reshape":
            return walk.row_size(op.inputs[0]) in (None, walk.row_size(op.outputs[0]))
        case "ExpandDims" | "ConcatV2":
            return modes.value(op.inputs[-1], {}) not in (0, None)
        case "Pack":
            return bool(op.get_attr("axis"))
    return True
