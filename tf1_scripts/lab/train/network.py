"""Calls an arm's network, always on the variables that it is given, and refuses what cannot work.

The network is built several times: to make its variables, to train, to evaluate and to be saved.
"""

from __future__ import annotations  # or reading the fields' types would import TensorFlow

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, NoReturn

import numpy as np

from compat.errors import UserError
from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.model.multi_hot import MultiHot

_RANDOM = ("Random", "TruncatedNormal", "ParameterizedTruncatedNormal", "Multinomial")


class Pass(NamedTuple):
    outputs: tf.Tensor  # float32 [batch, context.outputs]
    updates: list[tf.Operation]  # of state that is not trained, such as batch norm's averages
    inputs: tf.Tensor  # as the network got them


def forward(
    arm: Arm,
    inputs: tf.Tensor | MultiHot,
    context: Context,
    variables: Mapping[str, tf.Variable] | None,
    precision: str = "float32",
) -> Pass:
    """The network on `variables`; with None, it makes its own."""
    graph = tf.get_default_graph()
    first_op, first_update = len(graph.get_operations()), len(_updates())
    shaped = _shaped(arm, inputs, precision)
    with _variables(arm, variables), _dropout_only_if(context.training):
        outputs = arm.network(shaped, context)
    if tf.get_collection(tf.GraphKeys.REGULARIZATION_LOSSES):
        _refuse(arm, "has a regularizer, which nothing would add to the loss: use Arm(penalty=...)")
    if not outputs.shape.is_compatible_with([inputs.shape[0], context.outputs]):
        _refuse(arm, f"must end in [batch, {context.outputs}], not {outputs.shape}")
    ops, updates = graph.get_operations()[first_op:], _updates()[first_update:]
    if not context.training and variables is not None:
        if any(map(is_random, ops)):
            _refuse(arm, "draws random numbers at evaluation: do that only `if context.training`")
        if updates or any(op.type.startswith("Assign") for op in ops):
            _refuse(arm, "changes its state at evaluation: pass training=context.training")
    return Pass(tf.cast(outputs, tf.float32), updates, shaped)


def suits_xla(step: Sequence[tf.Operation]) -> bool:
    """XLA ignores the usual seeds, and in a loop its convolutions are twenty times too slow."""
    return not any(is_random(op) or "Conv" in op.type or "PyFunc" in op.type for op in step)


def _shaped(arm: Arm, inputs: tf.Tensor | MultiHot, precision: str) -> Any:
    if isinstance(inputs, MultiHot):
        return inputs._replace(dtype=precision)
    example = inputs.shape.as_list()[1:]
    with tf.name_scope("input_shape"):
        shape = [int(np.prod(example))] if arm.flatten else [*example, 1][:3]
        return tf.cast(tf.reshape(inputs, [-1, *shape]), precision)


@contextmanager
def _variables(arm: Arm, variables: Mapping[str, tf.Variable] | None) -> Iterator[None]:
    def get(getter: Callable[..., tf.Variable], name: str, **keywords: Any) -> tf.Variable:
        if variables is None:
            return getter(name, **keywords)
        if name not in variables:
            _refuse(arm, f"makes {name} in one pass and not in another: give each layer a name")
        return variables[name]

    def create(make: Callable[..., tf.Variable], **keywords: Any) -> tf.Variable:
        if variables is not None:
            _refuse(arm, "uses tf.Variable or Keras layers: use tf.get_variable or tf.layers")
        return make(**keywords)

    scope = tf.get_variable_scope()
    with (
        tf.variable_scope(scope, custom_getter=get, auxiliary_name_scope=False),
        tf.variable_creator_scope(create),
    ):
        yield


@contextmanager
def _dropout_only_if(training: bool) -> Iterator[None]:
    """Turns off at evaluation the function that all of TensorFlow's own dropouts end in."""
    from tensorflow.python.ops import nn_ops

    dropout = nn_ops._dropout
    if not training:
        nn_ops._dropout = lambda x, **_: x
    try:
        yield
    finally:
        nn_ops._dropout = dropout


def _updates() -> list[tf.Operation]:
    return tf.get_collection(tf.GraphKeys.UPDATE_OPS)


def is_random(op: tf.Operation) -> bool:
    return op.type.startswith(_RANDOM) and "/Initializer/" not in op.name


def _refuse(arm: Arm, reason: str) -> NoReturn:
    raise UserError(f"the network of {arm.name} {reason}")
