"""What the cells share.

A graph-level seed gives 1.15's draws only if weights and ops are made in 1.15's order and number.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src.layers.rnn.legacy_cells import LSTMStateTuple, RNNCell

Step = tuple[Any, Any]  # the output, and the next state


class Cell(RNNCell):
    """A cell that asks `tf.get_variable` for its weights at every step.

    The base class names the scope after the subclass, and reuses it from the second step on.
    """

    def __init__(self, state_size: Any, output_size: Any, reuse: Any, **layer_options: Any) -> None:
        super().__init__(_reuse=reuse, **layer_options)
        self._sizes = state_size, output_size

    @property
    def state_size(self) -> Any:
        return self._sizes[0]

    @property
    def output_size(self) -> Any:
        return self._sizes[1]

    @tf.autograph.experimental.do_not_convert
    def call(self, inputs: Any, state: Any, training: Any = None) -> Step:
        """Keras hands down the `training` of a layer that the cell is inside."""
        return self.step(inputs, state)

    def step(self, inputs: Any, state: Any) -> Step:
        raise NotImplementedError


class MemoryCell(Cell):
    """A cell whose state is a memory of `units` and its last output, as in an LSTM."""

    def __init__(
        self, units: int, reuse: Any, projection: int | None = None, **layer_options: Any
    ) -> None:
        outputs = projection or units
        super().__init__(LSTMStateTuple(units, outputs), outputs, reuse, **layer_options)
        self._units = units
        self._projection = projection


def width(tensor: tf.Tensor) -> int:
    """The size of the last axis, which fixes the shapes of a cell's weights."""
    size = tf.dimension_value(tensor.shape[-1])
    if size is None:
        raise ValueError(f"the last dimension of a cell's input must be known, not {tensor.shape}")
    return int(size)


def vector(name: str, like: tf.Tensor, initializer: Any = None) -> tf.Variable:
    """A weight for each feature of `like`."""
    return tf.get_variable(name, [width(like)], like.dtype, initializer)


def matrix(name: str, rows: int, columns: int, like: tf.Tensor, initializer: Any = None) -> Any:
    return tf.get_variable(name, [rows, columns], like.dtype, initializer)


def biases(units: int, like: tf.Tensor, name: str = "bias", initializer: Any = None) -> Any:
    return tf.get_variable(name, [units], like.dtype, initializer or tf.zeros_initializer())


def project(inputs: tf.Tensor, units: int, name: str = "kernel", initializer: Any = None) -> Any:
    return inputs @ matrix(name, width(inputs), units, inputs, initializer)


def add_bias(inputs: tf.Tensor, name: str = "bias", initializer: Any = None) -> tf.Tensor:
    return tf.nn.bias_add(inputs, biases(width(inputs), inputs, name, initializer))


def linear(parts: list[tf.Tensor], units: int) -> tf.Tensor:
    """A dense layer, `kernel` and `bias` in the current scope, over `parts` side by side."""
    kernel = matrix("kernel", sum(map(width, parts)), units, parts[0])
    bias = biases(units, parts[0])
    return tf.nn.bias_add((tf.concat(parts, 1) if parts[1:] else parts[0]) @ kernel, bias)


def independent_layer(
    inputs: tf.Tensor,
    units: int,
    copies: int,
    name: str = "kernel_w",
    initializers: Any = (None, None),
) -> Callable[[tf.Tensor], tf.Tensor]:
    """`copies` pre-activations as a function of the state. A unit hears only its own past."""
    outputs, prefix = copies * units, name.partition("kernel")[0]
    kernel = matrix(name, width(inputs), outputs, inputs, initializers[0])
    echo = matrix(f"{prefix}kernel_u", 1, outputs, inputs, tf.random_uniform_initializer(-1, 1))
    bias = biases(outputs, inputs, f"{prefix}bias", initializers[1])

    def layer(state: tf.Tensor) -> tf.Tensor:
        past = tf.tile(state, [1, copies]) if copies > 1 else state
        return tf.nn.bias_add(inputs @ kernel + past * echo, bias)

    return layer


def cut(tensor: tf.Tensor, widths: Sequence[int]) -> Iterator[tf.Tensor]:
    """The columns in parts, each made as it is asked for."""
    for start, size in zip(accumulate(widths, initial=0), widths, strict=False):
        yield tf.slice(tensor, [0, start], [-1, size])


def blend(gate: tf.Tensor, kept: tf.Tensor, new: tf.Tensor) -> tf.Tensor:
    """`kept` where the gate is 1, `new` where it is 0."""
    return gate * kept + (1 - gate) * new


def lstm_update(gates: Any, memory: tf.Tensor, forget_bias: float, activation: Any) -> Step:
    """One LSTM step from its four pre-activations: input, candidate, forget, output."""
    write, candidate, forget, read = gates
    memory = tf.sigmoid(forget + forget_bias) * memory + tf.sigmoid(write) * activation(candidate)
    output = tf.sigmoid(read) * activation(memory)
    return output, LSTMStateTuple(memory, output)
