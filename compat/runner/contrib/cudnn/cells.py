"""The ordinary cells that can read the checkpoint of a cuDNN layer."""

from typing import Any

import tensorflow.compat.v1 as tf

from compat.runner.contrib.cudnn import kinds
from compat.runner.contrib.rnn.block_cells import LSTMBlockCell
from compat.runner.contrib.rnn.cell import Cell, Step, biases, blend, matrix, width


class CudnnCompatibleLSTMCell(LSTMBlockCell):
    def __init__(self, num_units: int, reuse: Any = None) -> None:
        super().__init__(num_units, forget_bias=0, reuse=reuse, name=kinds.LSTM.cell_name)


class CudnnCompatibleGRUCell(Cell):
    def __init__(self, num_units: int, reuse: Any = None, kernel_initializer: Any = None) -> None:
        super().__init__(num_units, num_units, reuse)
        self._initializer = kernel_initializer

    def step(self, inputs: tf.Tensor, state: tf.Tensor) -> Step:
        units = self.state_size

        def dense(name: str, x: tf.Tensor, outputs: int, bias: Any = None) -> tf.Tensor:
            kernel = matrix(f"{name}/kernel", width(x), outputs, x, self._initializer)
            return tf.nn.bias_add(x @ kernel, biases(outputs, x, f"{name}/bias", bias))

        gates = dense("gates", tf.concat([inputs, state], 1), 2 * units, tf.ones_initializer())
        reset, keep = tf.split(tf.sigmoid(gates), 2, 1)
        candidate = dense("candidate/input_projection", inputs, units)
        candidate += reset * dense("candidate/hidden_projection", state, units)
        state = blend(keep, state, tf.tanh(candidate))
        return state, state
