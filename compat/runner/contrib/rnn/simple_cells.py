"""Cells whose state is one vector."""

from typing import Any

import tensorflow.compat.v1 as tf

from compat.runner.contrib.rnn.cell import (
    Cell,
    Step,
    biases,
    blend,
    independent_layer,
    linear,
    matrix,
    width,
)


class UGRNNCell(Cell):
    """The update gate RNN (Collins et al., 2017): a plain RNN with one gate."""

    def __init__(
        self,
        num_units: int,
        initializer: Any = None,
        forget_bias: float = 1.0,
        activation: Any = tf.tanh,
        reuse: Any = None,
    ) -> None:
        super().__init__(num_units, num_units, reuse)
        self._initializer = initializer
        self._forget_bias = forget_bias
        self._activation = activation

    def step(self, inputs: tf.Tensor, state: tf.Tensor) -> Step:
        with tf.variable_scope(tf.get_variable_scope(), initializer=self._initializer):
            both = linear([tf.concat([inputs, state], 1)], 2 * self.state_size)
        keep, candidate = tf.split(both, 2, axis=1)
        state = blend(tf.sigmoid(keep + self._forget_bias), state, self._activation(candidate))
        return state, state


class IntersectionRNNCell(Cell):
    """The +RNN (Collins et al., 2017): one gate through time and one through depth."""

    def __init__(
        self,
        num_units: int,
        num_in_proj: int | None = None,
        initializer: Any = None,
        forget_bias: float = 1.0,
        y_activation: Any = tf.nn.relu,
        reuse: Any = None,
    ) -> None:
        super().__init__(num_units, num_units, reuse)
        self._may_project = bool(num_in_proj)
        self._initializer = initializer
        self._forget_bias = forget_bias
        self._y_activation = y_activation

    def step(self, inputs: tf.Tensor, state: tf.Tensor) -> Step:
        units = self.state_size
        with tf.variable_scope(tf.get_variable_scope(), initializer=self._initializer):
            if width(inputs) != units:
                if not self._may_project:
                    raise ValueError(f"the input must be {units} wide, unless num_in_proj is set")
                with tf.variable_scope("in_projection"):
                    inputs = linear([inputs], units)
            gates = linear([tf.concat([inputs, state], 1)], 4 * units)
        time_gate, hidden, depth_gate, output = (
            gates[:, start : start + units] for start in range(0, 4 * units, units)
        )
        return (
            blend(tf.sigmoid(depth_gate + self._forget_bias), inputs, self._y_activation(output)),
            blend(tf.sigmoid(time_gate + self._forget_bias), state, tf.tanh(hidden)),
        )


class SRUCell(Cell):
    """The simple recurrent unit (Lei et al., 2017), whose gates see only the input."""

    def __init__(
        self,
        num_units: int,
        activation: Any = None,
        reuse: Any = None,
        name: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(num_units, num_units, reuse, name=name, **kwargs)
        self._activation = activation or tf.tanh

    def step(self, inputs: tf.Tensor, state: tf.Tensor) -> Step:
        units = self.state_size
        kernel, bias = matrix("kernel", width(inputs), 4 * units, inputs), biases(2 * units, inputs)
        candidate, *gates, skip = tf.split(inputs @ kernel, 4, axis=1)
        keep, read = tf.split(tf.sigmoid(tf.nn.bias_add(tf.concat(gates, 1), bias)), 2, axis=1)
        state = blend(keep, state, candidate)
        return blend(read, self._activation(state), skip), state


class IndRNNCell(Cell):
    """The independently recurrent network (Li et al., 2018)."""

    def __init__(
        self,
        num_units: int,
        activation: Any = None,
        reuse: Any = None,
        name: str | None = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(num_units, num_units, reuse, name=name, dtype=dtype)
        self._activation = activation or tf.tanh

    def step(self, inputs: tf.Tensor, state: tf.Tensor) -> Step:
        state = self._activation(independent_layer(inputs, self.state_size, 1)(state))
        return state, state


class IndyGRUCell(Cell):
    """A GRU whose units are independently recurrent."""

    def __init__(
        self,
        num_units: int,
        activation: Any = None,
        reuse: Any = None,
        kernel_initializer: Any = None,
        bias_initializer: Any = None,
        name: str | None = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(num_units, num_units, reuse, name=name, dtype=dtype)
        self._activation = activation or tf.tanh
        self._kernel_initializer = kernel_initializer
        self._bias_initializer = bias_initializer

    def step(self, inputs: tf.Tensor, state: tf.Tensor) -> Step:
        units, start = self.state_size, self._kernel_initializer
        gate_bias = self._bias_initializer or tf.ones_initializer()
        gates = independent_layer(inputs, units, 2, "gates/kernel_w", (start, gate_bias))
        new = independent_layer(
            inputs, units, 1, "candidate/kernel", (start, self._bias_initializer)
        )
        reset, keep = tf.split(tf.sigmoid(gates(state)), 2, axis=1)
        state = blend(keep, state, self._activation(new(reset * state)))
        return state, state
