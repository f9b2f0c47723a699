"""Builds a part of a graph again, elsewhere and on other tensors."""

from __future__ import annotations  # or reading the aliases would import TensorFlow

from collections.abc import Callable, Container, Iterable, Sequence

from compat.v1 import tf

type Known = dict[str, tf.Tensor]  # by the name of a tensor: what now stands in its place
# Given an op and its new inputs, returns outputs to use instead, or None to have it copied.
type Rewrite = Callable[[tf.Operation, list[tf.Tensor]], Sequence[tf.Tensor] | None]


def ops_behind(targets: Iterable[tf.Operation], known: Container[str] = ()) -> list[tf.Operation]:
    """These ops and all that they need, short of the tensors named, in the order of building."""
    found = set(targets)
    waiting = list(found)
    while waiting:
        op = waiting.pop()
        before = {tensor.op for tensor in op.inputs if tensor.name not in known}
        waiting += (new := before.union(op.control_inputs) - found)
        found |= new
    return sorted(found, key=lambda op: op._id)


def replay(target: tf.Tensor, known: Known, rewrite: Rewrite) -> tf.Tensor:
    """Works `target` out in the default graph. Variables and placeholders stay the same ones."""
    known, copies = dict(known), dict[tf.Operation, tf.Operation]()
    for op in ops_behind([target.op], known) if target.name not in known else ():
        if op.type in ("VarHandleOp", "Placeholder"):
            continue
        inputs = [known.get(tensor.name, tensor) for tensor in op.inputs]
        with tf.control_dependencies([copies[c] for c in op.control_inputs if c in copies]):
            outputs = rewrite(op, inputs)
            copies[op] = copy(op, inputs) if outputs is None else outputs[0].op
        outputs = outputs or copies[op].outputs
        known |= {old.name: new for old, new in zip(op.outputs, outputs, strict=True)}
    return known.get(target.name, target)


def copy(op: tf.Operation, inputs: Sequence[tf.Tensor], kind: str | None = None) -> tf.Operation:
    """`op` on other inputs, or an op of another kind with those of its settings that fit."""
    graph, kind = tf.get_default_graph(), kind or op.type
    fitting = {attribute.name for attribute in graph.op_def_for_type(kind).attr}
    attributes = {name: value for name, value in op.node_def.attr.items() if name in fitting}
    return graph._create_op_internal(kind, list(inputs), name=op.name, attrs=attributes)
