"""The two layers that every network here is made of."""

from __future__ import annotations

import copy

from compat.errors import UserError
from compat.v1 import tf
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.model.multi_hot import MultiHot
from tf1_scripts.lab.train.seeds import derive


def dense(
    inputs: tf.Tensor | MultiHot,
    units: int,
    *,
    name: str,
    weights: tf.Initializer | None = None,
    biases: tf.Initializer | float = 0.0,
) -> tf.Tensor:
    """inputs @ weights + biases. Weights start as in articles A and B unless told otherwise."""
    weights = weights or tf.truncated_normal_initializer(stddev=0.1)
    biases = tf.constant_initializer(biases) if isinstance(biases, float) else biases
    with tf.variable_scope(name):
        matrix = _variable("weights", [inputs.shape[1], units], weights)
        offsets = _variable("biases", [units], biases)
        if isinstance(inputs, MultiHot):
            product = inputs @ matrix
        else:
            product = tf.matmul(inputs, tf.cast(matrix, inputs.dtype))
        return tf.nn.bias_add(product, tf.cast(offsets, inputs.dtype))


def dropout(
    activations: tf.Tensor, rate: float | tf.Variable, context: Context, *, name: str
) -> tf.Tensor:
    """Inverted dropout: zeroes a share `rate` and scales up the rest, which keeps the mean."""
    if isinstance(rate, int | float):
        if not 0 <= rate <= 1:
            raise UserError(f"a dropout rate must be from 0 to 1, not {rate}")
        if rate == 0:
            return activations
        if rate == 1 and context.training:
            return activations * 0
    if not context.training:
        return activations
    with tf.name_scope(name):
        kept = context.uniform(activations.shape, name) >= rate
        return activations * tf.cast(tf.cast(kept, tf.float32) / (1 - rate), activations.dtype)


def _variable(name: str, shape: list[int], initializer: tf.Initializer) -> tf.Variable:
    # Seeded by name. TensorFlow's default, the op's place in the graph, moves with each remedy.
    initializer = copy.copy(initializer)
    initializer.seed = derive(0, f"{tf.get_variable_scope().name}/{name}")
    return tf.get_variable(name, shape, initializer=initializer)
