"""Counts the ops of the layers as in 1.15.

tf.layers is tf-keras's, and tf_slim takes its layers from a copy inside TensorFlow. Both load late.
"""

from typing import Any

import tensorflow.compat.v1 as tf

from compat.runner.core.seeds.count import count_in
from compat.runner.patching import Function, patch

_KERAS = "tf_keras.src.layers"
_COPY = "tensorflow.python.keras.layers"


@patch(f"{_KERAS}.convolutional.base_conv:Conv", "build")
@patch(f"{_COPY}.convolutional:Conv", "build")
def _build_convolution(today: Function, layer: Any, input_shape: Any) -> None:
    today(layer, input_shape)
    count_in(set(layer.dilation_rate) == {1})  # a constant for the rate, even if it was 1


@patch(f"{_KERAS}.convolutional.conv2d_transpose:Conv2DTranspose", "call")
@patch(f"{_COPY}.convolutional:Conv2DTranspose", "call")
def _transposed_convolution(today: Function, layer: Any, inputs: tf.Tensor) -> tf.Tensor:
    """The output's height and width were worked out in the graph, even when they were known."""
    sides = inputs.shape[2:] if layer.data_format == "channels_first" else inputs.shape[1:3]
    known = sum(side is not None for side in sides.as_list()) if sides.rank else 0
    count_in(known * (13 if layer.output_padding else 5 if layer.padding == "same" else 7))
    return today(layer, inputs)


@patch(f"{_KERAS}.reshaping.flatten:Flatten", "call")
@patch(f"{_COPY}.core:Flatten", "call")
def _flatten(today: Function, layer: Any, inputs: Any) -> tf.Tensor:
    """An unknown batch size was read in the graph."""
    flat = today(layer, inputs)
    if tf.is_symbolic_tensor(flat) and flat.op.inputs[1].op.type == "Const":
        count_in(6 * (tf.dimension_value(inputs.shape[0]) is None))
    return flat


@patch(f"{_KERAS}.normalization.batch_normalization:BatchNormalizationBase", "_fused_batch_norm")
def _fused_batch_norm(today: Function, layer: Any, inputs: Any, mask: Any, training: Any) -> Any:
    is_training = tf.get_static_value(training)
    count_in(0 if is_training is None else 2 if is_training else 1)
    return today(layer, inputs, mask, training)
