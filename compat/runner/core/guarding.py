"""Rewrites the definition of a node or a function, so that each kernel is inside its guard."""

import functools
from collections.abc import Iterator
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.framework import op_def_registry

from compat.runner.core.kernels import GUARDS

_FLOATS = (tf.float32.as_datatype_enum, tf.float64.as_datatype_enum)
_IN_EVERY_FUSION = {"BiasAdd", "Conv2D", "Conv3D", "FusedBatchNormV3", "MatMul", "Mul"}  # one is


def guard_function(function: Any) -> None:
    nodes = [new for node in function.node_def for new in guarded(node, in_function=True)]
    del function.node_def[:]
    function.node_def.extend(nodes)
    if "_tf_data_function" in function.attr:
        # tf.data heeds no config, but the remapper fuses no op that has this mark.
        for node in function.node_def:
            if node.op in _IN_EVERY_FUSION:
                node.attr["_grappler_do_not_remove"].b = True


def guarded(node: tf.NodeDef, in_function: bool = False) -> Iterator[tf.NodeDef]:
    """The nodes that stand for `node`. The last of them has its name."""
    if node.op not in GUARDS or "T" not in node.attr or node.attr["T"].type not in _FLOATS:
        yield node
        return
    inputs = [name for name in node.input if not name.startswith("^")]
    steps = _template(node.op, node.attr["T"].type, len(inputs))
    names = {step.name: f"{node.name}/as_in_1_15/{step.name}" for step in steps}
    names[steps[-1].name] = node.name
    given = {f"input_{place}": name for place, name in enumerate(inputs)}
    outputs = given | {
        step.name: names[step.name] + (_first_output(step.op) if in_function else "")
        for step in steps
    }
    for step in steps:
        new = tf.NodeDef()
        new.CopyFrom(node if step.name == "kernel" else step)
        new.name, new.device = names[step.name], node.device
        new.input[:] = [f"^{names[n[1:]]}" if n[0] == "^" else outputs[n] for n in step.input]
        if step.name == "kernel" or given.keys() & set(step.input):
            new.input.extend(node.input[len(inputs) :])
        yield new


def _first_output(op_type: str) -> str:
    return "".join(f":{output.name}:0" for output in op_def_registry.get(op_type).output_arg[:1])


@functools.cache
def _template(op_type: str, dtype: int, inputs: int) -> list[tf.NodeDef]:
    def kernel(*tensors: tf.Tensor) -> tf.Tensor:
        return tf.identity_n(tensors, "kernel")[0]

    with tf.Graph().as_default() as graph:
        first, *rest = (tf.placeholder(dtype, name=f"input_{place}") for place in range(inputs))
        first = tf.identity(first, "first")
        GUARDS[op_type](kernel, first, *rest)
    steps = list(graph.as_graph_def().node[inputs:])
    for step in steps:
        if not step.input:  # inside a loop, a constant has to follow something of that loop
            step.input.append("^first")
        if step.name == "kernel":
            step.op = op_type
    return steps
