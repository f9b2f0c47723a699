"""The layers that the networks here are made of."""

import copy
from numbers import Real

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
    biases = tf.constant_initializer(biases) if isinstance(biases, Real) else biases
    with tf.variable_scope(name):
        matrix = _variable("weights", [inputs.shape[1], units], weights)
        offsets = _variable("biases", [units], biases)
        if isinstance(inputs, MultiHot):
            product = inputs @ matrix
        else:
            product = tf.matmul(inputs, tf.cast(matrix, inputs.dtype))
        return tf.nn.bias_add(product, tf.cast(offsets, inputs.dtype))


def conv(
    images: tf.Tensor,
    filters: int,
    *,
    name: str,
    size: int = 3,
    stride: int = 1,
    weights: tf.Initializer | None = None,
) -> tf.Tensor:
    """[batch, rows, columns, channels] -> [batch, rows / stride, columns / stride, filters]."""
    weights = weights or tf.truncated_normal_initializer(stddev=0.1)
    with tf.variable_scope(name):
        kernel = _variable("weights", [size, size, images.shape[3], filters], weights)
        offsets = _variable("biases", [filters], tf.zeros_initializer())
        maps = tf.nn.conv2d(images, tf.cast(kernel, images.dtype), stride, "SAME")
        return tf.nn.bias_add(maps, tf.cast(offsets, images.dtype))


def batch_norm(inputs: tf.Tensor, context: Context, *, name: str, decay: float = 0.9) -> tf.Tensor:
    """Gives each channel mean 0 and variance 1 over the batch, and then learns new ones.

    Evaluation must not depend on the batch, so it uses moving averages of the two moments.
    """
    channels, zeros, ones = [inputs.shape[-1]], tf.zeros_initializer(), tf.ones_initializer()
    with tf.variable_scope(name):
        scale, offset = _variable("scale", channels, ones), _variable("offset", channels, zeros)
        averages = [
            tf.get_variable("mean", channels, initializer=zeros, trainable=False),
            tf.get_variable("variance", channels, initializer=ones, trainable=False),
        ]
        is_maps = inputs.shape.rank == 4  # the op takes nothing else
        maps = inputs if is_maps else tf.reshape(inputs, [-1, 1, 1, *channels])
        known = [None, None] if context.training else averages
        outputs, *moments = tf.nn.fused_batch_norm(
            maps, scale, offset, *known, epsilon=2e-5, is_training=context.training
        )
        for average, moment in zip(averages, moments, strict=True) if context.training else ():
            update = average.assign_sub((1 - decay) * (average - moment))
            tf.add_to_collection(tf.GraphKeys.UPDATE_OPS, update)
        return outputs if is_maps else tf.reshape(outputs, [-1, *inputs.shape[1:]])


def dropout(
    activations: tf.Tensor, rate: float | tf.Variable, context: Context, *, name: str
) -> tf.Tensor:
    """Inverted dropout: zeroes a share `rate` and scales up the rest, which keeps the mean."""
    if not tf.is_tensor(rate):
        if not 0 <= rate <= 1:
            raise UserError(f"a dropout rate must be from 0 to 1, not {rate}")
        if rate == 0:
            return activations
        if rate == 1 and context.training:
            return activations * 0
    if not context.training:
        return activations
    with tf.name_scope(name):
        shape = activations.shape
        kept = (
            context.uniform(shape if shape.is_fully_defined() else tf.shape(activations), name)
            >= rate
        )
        return activations * tf.cast(tf.cast(kept, tf.float32) / (1 - rate), activations.dtype)


def _variable(name: str, shape: list[int], initializer: tf.Initializer) -> tf.Variable:
    # Seeded by name. TensorFlow's default, the op's place in the graph, moves with each remedy.
    initializer = copy.copy(initializer)
    initializer.seed = derive(0, f"{tf.get_variable_scope().name}/{name}")
    return tf.get_variable(name, shape, initializer=initializer)
