"""LSTMs over images and volumes (Shi et al., 2015)."""

from collections.abc import Sequence
from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src.layers.rnn.legacy_cells import LSTMStateTuple

from compat.runner.contrib.rnn.cell import Cell, Step, biases, lstm_update, width


class ConvLSTMCell(Cell):
    """An LSTM with a convolution in place of its matrix. `input_shape` leaves out the batch."""

    def __init__(
        self,
        conv_ndims: int,
        input_shape: Sequence[int],
        output_channels: int,
        kernel_shape: Sequence[int],
        use_bias: bool = True,
        skip_connection: bool = False,
        forget_bias: float = 1.0,
        initializers: Any = None,  # 1.15 ignores it too
        name: str = "conv_lstm_cell",
    ) -> None:
        *space, input_channels = input_shape
        if len(space) != conv_ndims:
            raise ValueError(f"input_shape must be {conv_ndims} sizes and a count of channels")
        state = tf.TensorShape([*space, output_channels])
        output = tf.TensorShape([*space, output_channels + skip_connection * input_channels])
        super().__init__(LSTMStateTuple(state, state), output, reuse=None, name=name)
        self._kernel_shape = kernel_shape
        self._use_bias = use_bias
        self._skip_connection = skip_connection
        self._forget_bias = forget_bias

    def step(self, inputs: tf.Tensor, state: Any) -> Step:
        memory, output = state
        shape = [*self._kernel_shape, width(inputs) + width(output), 4 * width(memory)]
        kernel = tf.get_variable("kernel", shape, inputs.dtype)
        gates = tf.nn.convolution(tf.concat([inputs, output], -1), kernel, "SAME")
        if self._use_bias:
            gates += biases(width(gates), gates, "biases")
        output, state = lstm_update(tf.split(gates, 4, axis=-1), memory, self._forget_bias, tf.tanh)
        if self._skip_connection:
            output = tf.concat([output, inputs], -1)
        return output, LSTMStateTuple(state.c, output)


class Conv1DLSTMCell(ConvLSTMCell):
    def __init__(self, name: str = "conv_1d_lstm_cell", **kwargs: Any) -> None:
        super().__init__(1, name=name, **kwargs)


class Conv2DLSTMCell(ConvLSTMCell):
    def __init__(self, name: str = "conv_2d_lstm_cell", **kwargs: Any) -> None:
        super().__init__(2, name=name, **kwargs)


class Conv3DLSTMCell(ConvLSTMCell):
    def __init__(self, name: str = "conv_3d_lstm_cell", **kwargs: Any) -> None:
        super().__init__(3, name=name, **kwargs)
