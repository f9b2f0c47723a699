"""Counts the ops of Keras's layers as in 1.15, because `tf.set_random_seed` depends on it."""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import resource_variable_ops
from tf_keras.api._v1.keras import layers
from tf_keras.src import activations, regularizers
from tf_keras.src.layers.normalization.batch_normalization import BatchNormalizationBase
from tf_keras.src.layers.rnn.dropout_rnn_cell_mixin import DropoutRNNCellMixin

from compat.runner.core.seeds.count import count_in, off_by
from compat.runner.patching import Function, patch, put


@patch(layers.Dropout, "call")
def _dropout(today: Function, layer: Any, inputs: Any, training: Any = None) -> tf.Tensor:
    """A rate of 0 still made a conditional on the learning phase."""
    is_zero = not tf.is_tensor(layer.rate) and layer.rate == 0
    is_known = training is not None and tf.get_static_value(training) is not None
    count_in(7 * (is_zero and not is_known))
    return today(layer, inputs, training)


@patch(BatchNormalizationBase, "_fused_batch_norm")
def _fused_batch_norm(today: Function, layer: Any, inputs: Any, mask: Any, training: Any) -> Any:
    """Training now also reads the two moving averages, which takes ops if they are resources."""
    may_train = tf.get_static_value(training) is None or tf.get_static_value(training)
    if may_train and resource_variable_ops.is_resource_variable(layer.moving_mean):
        count_in(-2)
    return today(layer, inputs, mask, training)


@patch(regularizers.L1, "__call__")
@patch(regularizers.L2, "__call__")
@patch(regularizers.L1L2, "__call__")
def _penalty(today: Function, regularizer: Any, x: Any) -> tf.Tensor:
    """Every penalty was added to a zero, and squares were summed by ordinary ops."""
    count_in(
        2 * (type(regularizer) is not regularizers.L1L2) + 2 * bool(getattr(regularizer, "l2", 0))
    )
    return today(regularizer, x)


@patch(activations, "softmax")
def _softmax(today: Function, x: Any, axis: int = -1) -> tf.Tensor:
    count_in(5 * (len(x.shape) > 2))
    return today(x, axis)


patch(activations, "selu")(off_by(7))
patch(layers.UpSampling2D, "call")(off_by(4))
patch(layers.TimeDistributed, "call")(off_by(-2))
patch(DropoutRNNCellMixin, "_create_dropout_mask", "_create_recurrent_dropout_mask")(off_by(2))
put(layers.LayerNormalization, _fused_can_be_used=lambda layer, ndims: False)
