"""Cells that add something before or after another cell."""

import math
from typing import Any

import tensorflow.compat.v1 as tf

from compat.runner.contrib.rnn.cell import Cell, Step, add_bias, cut, linear, project, width


class _Wrapper(Cell):
    """A cell whose state is the inner cell's."""

    def __init__(self, cell: Any, reuse: Any, output_size: int | None = None) -> None:
        super().__init__(cell.state_size, output_size or cell.output_size, reuse)
        self._cell = cell

    def zero_state(self, batch_size: Any, dtype: Any) -> Any:
        return self._cell.zero_state(batch_size, dtype)


class EmbeddingWrapper(_Wrapper):
    """Feeds the cell a learned vector for each input id."""

    def __init__(
        self,
        cell: Any,
        embedding_classes: int,
        embedding_size: int,
        initializer: Any = None,
        reuse: Any = None,
    ) -> None:
        super().__init__(cell, reuse)
        self._table_shape = (embedding_classes, embedding_size)
        self._initializer = initializer

    def step(self, inputs: tf.Tensor, state: Any) -> Step:
        unit_variance = tf.random_uniform_initializer(-math.sqrt(3), math.sqrt(3))
        initializer = self._initializer or tf.get_variable_scope().initializer or unit_variance
        dtype = tf.nest.flatten(state)[0].dtype
        table = tf.get_variable("embedding", self._table_shape, dtype, initializer)
        return self._cell(tf.nn.embedding_lookup(table, tf.reshape(inputs, [-1])), state)


class InputProjectionWrapper(_Wrapper):
    """A dense layer before the cell."""

    def __init__(
        self,
        cell: Any,
        num_proj: int,
        activation: Any = None,
        input_size: int | None = None,  # 1.15 ignores it too
        reuse: Any = None,
    ) -> None:
        super().__init__(cell, reuse)
        self._units = num_proj
        self._activation = activation or (lambda projected: projected)

    def step(self, inputs: Any, state: Any) -> Step:
        return self._cell(self._activation(linear(tf.nest.flatten(inputs), self._units)), state)


class OutputProjectionWrapper(_Wrapper):
    """A dense layer after the cell."""

    def __init__(
        self, cell: Any, output_size: int, activation: Any = None, reuse: Any = None
    ) -> None:
        if output_size < 1:
            raise ValueError(f"output_size must be positive, not {output_size}")
        super().__init__(cell, reuse, output_size)
        self._activation = activation or (lambda projected: projected)

    def step(self, inputs: Any, state: Any) -> Step:
        output, state = self._cell(inputs, state)
        return self._activation(linear(tf.nest.flatten(output), self.output_size)), state


class HighwayWrapper(_Wrapper):
    """Gates between the cell's input and its output (Srivastava et al., 2015)."""

    def __init__(
        self, cell: Any, couple_carry_transform_gates: bool = True, carry_bias_init: float = 1.0
    ) -> None:
        super().__init__(cell, reuse=None)
        self._coupled = couple_carry_transform_gates
        self._carry_bias = carry_bias_init

    def __call__(self, inputs: Any, state: Any, scope: Any = None) -> Step:
        # Not `step`: in 1.15 this wrapper opens no scope of its own.
        outputs, state = self._cell(inputs, state, scope=scope)
        return tf.nest.map_structure(self._mix, inputs, outputs), state

    def _mix(self, before: tf.Tensor, after: tf.Tensor) -> tf.Tensor:
        def gate(name: str, bias: float) -> tf.Tensor:
            weighted = project(before, width(before), f"{name}_w")
            return tf.sigmoid(add_bias(weighted, f"{name}_b", tf.constant_initializer(bias)))

        carry = gate("carry", self._carry_bias)
        transform = 1 - carry if self._coupled else gate("transform", -self._carry_bias)
        return carry * before + transform * after


class AttentionCellWrapper(Cell):
    """Lets the cell attend to its own last `attn_length` outputs."""

    def __init__(
        self,
        cell: Any,
        attn_length: int,
        attn_size: int | None = None,
        attn_vec_size: int | None = None,
        input_size: int | None = None,
        state_is_tuple: bool = True,
        reuse: Any = None,
    ) -> None:
        if attn_length < 1:
            raise ValueError(f"attn_length must be positive, not {attn_length}")
        if tf.nest.is_nested(cell.state_size) and not state_is_tuple:
            raise ValueError("the inner cell's state is a tuple, so state_is_tuple must be True")
        size = attn_size or cell.output_size
        self._parts = (cell.state_size, size, size * attn_length)  # inner state, context, history
        super().__init__(self._parts if state_is_tuple else sum(self._parts), size, reuse)
        self._cell = cell
        self._length = attn_length
        self._key_size = attn_vec_size or size
        self._input_size = input_size
        self._state_is_tuple = state_is_tuple

    def step(self, inputs: tf.Tensor, state: Any) -> Step:
        inner, context, history = state if self._state_is_tuple else cut(state, self._parts)
        past = tf.reshape(history, [-1, self._length, self.output_size])
        inputs = linear([inputs, context], self._input_size or width(inputs))
        output, inner = self._cell(inputs, inner)
        query = tf.concat(tf.nest.flatten(inner), 1) if self._state_is_tuple else inner
        context = self._attend(query, past)
        with tf.variable_scope("attn_output_projection"):
            older = tf.slice(past, [0, 1, 0], [-1, -1, -1])
            output = linear([output, context], self.output_size)
        history = tf.concat([older, tf.expand_dims(output, 1)], 1)
        state = (inner, context, tf.reshape(history, [-1, self._parts[2]]))
        return output, state if self._state_is_tuple else tf.concat(state, 1)

    def _attend(self, query: tf.Tensor, past: tf.Tensor) -> tf.Tensor:
        with tf.variable_scope("attention"):
            to_keys = tf.get_variable("attn_w", [1, 1, self.output_size, self._key_size])
            to_score = tf.get_variable("attn_v", [self._key_size])
            past = tf.expand_dims(past, 2)  # [batch, length, 1, size]
            keys = tf.nn.conv2d(past, to_keys, 1, "SAME")
            wanted = tf.reshape(linear([query], self._key_size), [-1, 1, 1, self._key_size])
        weights = tf.nn.softmax(tf.reduce_sum(to_score * tf.tanh(keys + wanted), [2, 3]))
        context = tf.reduce_sum(tf.reshape(weights, [-1, self._length, 1, 1]) * past, [1, 2])
        return tf.reshape(context, [-1, self.output_size])
