"""Each kind of cuDNN layer: its step, and how a checkpoint holds its weights."""

from collections.abc import Callable
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf

from compat.runner.contrib.rnn.cell import blend, lstm_update

State = tuple[tf.Tensor, ...]  # the output first


class Weights(NamedTuple):
    """One layer in one direction. Each has the gates side by side, in cuDNN's order."""

    input_kernel: tf.Tensor
    state_kernel: tf.Tensor
    input_bias: tf.Tensor
    state_bias: tf.Tensor


class Plain:
    """A checkpoint has one kernel over the input and the state, and the sum of the biases."""

    gates = states = 1
    cell_name = "basic_rnn_cell"
    saved_names: tuple[str, ...] = ("kernel", "bias")

    def __init__(self, activation: Callable[[tf.Tensor], tf.Tensor] = tf.tanh) -> None:
        self.activation = activation

    def step(self, from_input: tf.Tensor, from_state: tf.Tensor, state: State) -> State:
        return (self.activation(from_input + from_state),)

    def to_saved(self, weights: Weights) -> list[tf.Tensor]:
        return [tf.concat(weights[:2], 0), weights.input_bias + weights.state_bias]

    def from_saved(self, saved: list[Any], units: int) -> Weights:
        kernel, bias = saved
        return Weights(kernel[:-units], kernel[-units:], bias / 2, bias / 2)


class LSTM(Plain):
    gates, states = 4, 2
    cell_name = "cudnn_compatible_lstm_cell"

    def step(self, from_input: tf.Tensor, from_state: tf.Tensor, state: State) -> State:
        write, forget, candidate, read = tf.split(from_input + from_state, 4, 1)
        output, new = lstm_update((write, candidate, forget, read), state[1], 0.0, tf.tanh)
        return output, new.c

    def to_saved(self, weights: Weights) -> list[tf.Tensor]:
        return [_swap_middle_gates(each) for each in super().to_saved(weights)]

    def from_saved(self, saved: list[Any], units: int) -> Weights:
        return super().from_saved([_swap_middle_gates(each) for each in saved], units)


class GRU(Plain):
    """The reset gate acts after the state's product, so the candidate's halves stay apart."""

    gates = 3
    cell_name = "cudnn_compatible_gru_cell"
    saved_names = tuple(
        f"{part}/{name}"
        for part in ("gates", "candidate/input_projection", "candidate/hidden_projection")
        for name in Plain.saved_names
    )

    def step(self, from_input: tf.Tensor, from_state: tf.Tensor, state: State) -> State:
        x, h = tf.split(from_input, 3, 1), tf.split(from_state, 3, 1)
        reset, keep = tf.sigmoid(x[0] + h[0]), tf.sigmoid(x[1] + h[1])
        return (blend(keep, state[0], tf.tanh(x[2] + reset * h[2])),)

    def to_saved(self, weights: Weights) -> list[tf.Tensor]:
        units = int(weights.state_kernel.shape[0])
        gates = Weights(*(each[..., :-units] for each in weights))
        new = Weights(*(each[..., -units:] for each in weights))
        candidate = new.input_kernel, new.input_bias, new.state_kernel, new.state_bias
        return [*super().to_saved(gates), *candidate]

    def from_saved(self, saved: list[Any], units: int) -> Weights:
        gates = super().from_saved(saved[:2], units)
        input_kernel, input_bias, state_kernel, state_bias = saved[2:]
        new = Weights(input_kernel, state_kernel, input_bias, state_bias)
        return Weights(*(tf.concat(pair, -1) for pair in zip(gates, new, strict=True)))


def _swap_middle_gates(tensor: tf.Tensor) -> tf.Tensor:
    """cuDNN has the forget gate before the candidate, and TensorFlow's cells after it."""
    first, second, third, fourth = tf.split(tensor, 4, -1)
    return tf.concat([first, third, second, fourth], -1)
