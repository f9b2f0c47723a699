"""Splits an arm's graph into its shape, which is compiled, and its numbers, which are fed.

The numbers are the rates, the strengths and the seeds. Arms that differ in those share a shape.
"""

from __future__ import annotations  # or reading the fields' types would import TensorFlow

from typing import Any, NamedTuple

import xxhash

from compat.v1 import tf
from tf1_scripts.lab.train.graph import ArmGraph
from tf1_scripts.lab.train.network import is_random
from tf1_scripts.lab.train.replay import ops_behind


class Shape(NamedTuple):
    key: str | None  # None if ops keep a state that a later arm would inherit
    numbers: dict[str, Any]  # by the name of the constant's tensor


def of(graph: ArmGraph, cores: int) -> Shape:
    steps = graph.train, graph.train_short, graph.evaluate
    handles = [variable.op for variable in graph.variables]
    ops = ops_behind([*(step.result.op for step in steps), *handles])
    digest, numbers = xxhash.xxh3_128(str(cores).encode()), {}
    for op in ops:
        node = op.node_def
        if (number := _number(op)) is not None:
            numbers[op.outputs[0].name] = number
            del node.attr["value"]
        digest.update(node.SerializeToString(deterministic=True))
    return Shape(None if any(map(is_random, ops)) else digest.hexdigest(), numbers)


def _number(op: tf.Operation) -> Any:
    if op.type != "Const" or (tensor := op.outputs[0]).shape.rank != 0:
        return None
    users = tensor.consumers()
    if tensor.dtype == tf.int32:
        is_seed = any(user.type == "Pack" and _seeds_a_draw(user) for user in users)
        return tf.get_static_value(tensor) if is_seed else None
    if tensor.dtype != tf.float32 or any(user.type == "Pow" for user in users):
        return None  # XLA turns a known power into products
    value = tf.get_static_value(tensor)
    return None if value in (0, 1) else value  # and it drops what these two leave unchanged


def _seeds_a_draw(op: tf.Operation) -> bool:
    return any(user.type == "StatelessRandomUniform" for user in op.outputs[0].consumers())
