"""Variations on the LSTM."""

import math
from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src.layers.rnn.legacy_cells import LSTMStateTuple

from compat.runner.contrib.rnn.cell import (
    MemoryCell,
    Step,
    add_bias,
    biases,
    blend,
    cut,
    independent_layer,
    linear,
    lstm_update,
    matrix,
    project,
    vector,
    width,
)
from compat.runner.core.seeds.count import count_in


def _layer_norm(inputs: tf.Tensor, scope: str, gain: float, shift: float) -> tf.Tensor:
    with tf.variable_scope(scope):
        gamma = vector("gamma", inputs, tf.constant_initializer(gain))
        beta = vector("beta", inputs, tf.constant_initializer(shift))
        mean, variance = tf.nn.moments(inputs, [1], keep_dims=True)
        return tf.nn.batch_normalization(inputs, mean, variance, beta, gamma, 1e-12)


class LayerNormBasicLSTMCell(MemoryCell):
    """An LSTM with layer normalisation (Ba et al., 2016) and dropout on its candidate."""

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        input_size: int | None = None,  # 1.15 ignores it too
        activation: Any = tf.tanh,
        layer_norm: bool = True,
        norm_gain: float = 1.0,
        norm_shift: float = 0.0,
        dropout_keep_prob: Any = 1.0,
        dropout_prob_seed: int | None = None,
        reuse: Any = None,
    ) -> None:
        super().__init__(num_units, reuse)
        self._forget_bias = forget_bias
        self._activation = activation
        self._norm = (norm_gain, norm_shift) if layer_norm else None
        self._keep_prob = dropout_keep_prob
        self._seed = dropout_prob_seed

    def step(self, inputs: tf.Tensor, state: Any) -> Step:
        memory, output = state
        gates = project(tf.concat([inputs, output], 1), 4 * self._units)
        if not self._norm:
            gates = tf.nn.bias_add(gates, vector("bias", gates))  # starts at random
        write, candidate, forget, read = tf.split(gates, 4, axis=1)
        if self._norm:
            write = _layer_norm(write, "input", *self._norm)
            candidate = _layer_norm(candidate, "transform", *self._norm)
            forget = _layer_norm(forget, "forget", *self._norm)
            read = _layer_norm(read, "output", *self._norm)

        candidate = tf.nn.dropout(self._activation(candidate), self._keep_prob, seed=self._seed)
        memory = tf.sigmoid(forget + self._forget_bias) * memory + tf.sigmoid(write) * candidate
        if self._norm:
            memory = _layer_norm(memory, "state", *self._norm)
        output = tf.sigmoid(read) * self._activation(memory)
        return output, LSTMStateTuple(memory, output)


class CoupledInputForgetGateLSTMCell(MemoryCell):
    """An LSTM that writes as much as it forgets (Greff et al., 2015)."""

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        initializer: Any = None,  # 1.15 ignores it too
        num_proj: int | None = None,
        proj_clip: float | None = None,
        num_unit_shards: int = 1,
        num_proj_shards: int = 1,
        forget_bias: float = 1.0,
        state_is_tuple: bool = True,
        activation: Any = tf.tanh,
        reuse: Any = None,
        layer_norm: bool = False,
        norm_gain: float = 1.0,
        norm_shift: float = 0.0,
    ) -> None:
        super().__init__(num_units, reuse, num_proj)
        self._use_peepholes = use_peepholes
        self._proj_clip = proj_clip
        self._unit_shards = num_unit_shards
        self._proj_shards = num_proj_shards
        self._forget_bias = forget_bias
        self._state_is_tuple = state_is_tuple
        self._activation = activation
        self._norm = (norm_gain, norm_shift) if layer_norm else None

    @property
    def state_size(self) -> Any:
        sizes = super().state_size
        return sizes if self._state_is_tuple else sum(sizes)

    def step(self, inputs: tf.Tensor, state: Any) -> Step:
        memory, output = state if self._state_is_tuple else cut(state, super().state_size)
        rows, columns = width(inputs) + width(output), 3 * self._units
        kernel = self._sharded("W", rows, columns, inputs, self._unit_shards)
        bias = biases(columns, inputs, "B")  # checkpoints hold it even under normalisation
        gates = tf.concat([inputs, output], 1) @ kernel
        gates = gates if self._norm else tf.nn.bias_add(gates, bias)
        candidate, forget, read = tf.split(gates, 3, axis=1)
        if self._norm:
            candidate = _layer_norm(candidate, "transform", *self._norm)
            forget = _layer_norm(forget, "forget", *self._norm)
            read = _layer_norm(read, "output", *self._norm)
        if self._use_peepholes:
            forget_peephole, read_peephole = vector("W_F_diag", memory), vector("W_O_diag", memory)
            forget += forget_peephole * memory

        memory = blend(tf.sigmoid(forget + self._forget_bias), memory, self._activation(candidate))
        if self._norm:
            memory = _layer_norm(memory, "state", *self._norm)
        if self._use_peepholes:
            read += read_peephole * memory
        output = tf.sigmoid(read) * self._activation(memory)
        if self._projection:
            output @= self._sharded("W_P", self._units, self._projection, output, self._proj_shards)
            if self._proj_clip is not None:
                output = tf.clip_by_value(output, -self._proj_clip, self._proj_clip)
        state = LSTMStateTuple(memory, output)
        return output, state if self._state_is_tuple else tf.concat(state, 1)

    @staticmethod
    def _sharded(name: str, rows: int, columns: int, like: tf.Tensor, shards: int) -> tf.Tensor:
        rows, longer = divmod(rows, shards)
        parts = [matrix(f"{name}_{i}", rows + (i < longer), columns, like) for i in range(shards)]
        return tf.concat(parts, 0) if shards > 1 else parts[0]


class GLSTMCell(MemoryCell):
    """An LSTM whose matrix is cut into independent groups (Kuchaiev and Ginsburg, 2017)."""

    def __init__(
        self,
        num_units: int,
        initializer: Any = None,
        num_proj: int | None = None,
        number_of_groups: int = 1,
        forget_bias: float = 1.0,
        activation: Any = tf.tanh,
        reuse: Any = None,
    ) -> None:
        super().__init__(num_units, reuse, num_proj)
        if num_units % number_of_groups or self.output_size % number_of_groups:
            raise ValueError("number_of_groups must divide num_units and num_proj")
        self._initializer = initializer
        self._groups = number_of_groups
        self._forget_bias = forget_bias
        self._activation = activation

    def step(self, inputs: tf.Tensor, state: Any) -> Step:
        memory, output = state
        if width(inputs) % self._groups:
            raise ValueError("number_of_groups must divide the width of the input")
        parts = (cut(x, [width(x) // self._groups] * self._groups) for x in (inputs, output))
        shares = zip(*parts, strict=True)
        group_width, start = 4 * self._units // self._groups, self._initializer
        by_group = [
            tf.split(project(tf.concat(share, 1), group_width, f"group{i}/kernel", start), 4, 1)
            for i, share in enumerate(shares)
        ]
        by_gate = zip(*by_group, strict=True)
        write, candidate, forget, read = (
            add_bias(tf.concat(parts, 1), f"bias_{letter}")
            for letter, parts in zip("ijfo", by_gate, strict=True)
        )
        kept = tf.sigmoid(forget + self._forget_bias) * memory
        memory = kept + tf.sigmoid(write) * tf.tanh(candidate)  # tanh whatever the activation
        output = tf.sigmoid(read) * self._activation(memory)
        if self._projection:
            output = project(output, self._projection, "projection/kernel")
        return output, LSTMStateTuple(memory, output)


class IndyLSTMCell(MemoryCell):
    """An LSTM whose units are independently recurrent (Gonnet and Deselaers, 2019)."""

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        activation: Any = None,
        reuse: Any = None,
        kernel_initializer: Any = None,
        bias_initializer: Any = None,
        name: str | None = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(num_units, reuse, name=name, dtype=dtype)
        self._forget_bias = forget_bias
        self._activation = activation or tf.tanh
        self._initializers = kernel_initializer, bias_initializer

    def step(self, inputs: tf.Tensor, state: Any) -> Step:
        memory, output = state
        gates = independent_layer(inputs, self._units, 4, "kernel_w", self._initializers)(output)
        return lstm_update(tf.split(gates, 4, axis=1), memory, self._forget_bias, self._activation)


class NASCell(MemoryCell):
    """The cell that architecture search found (Zoph and Le, 2017): a tree over eight leaves."""

    def __init__(
        self,
        num_units: int,
        num_proj: int | None = None,
        use_bias: bool = False,
        reuse: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(num_units, reuse, num_proj, **kwargs)
        self._use_bias = use_bias

    def step(self, inputs: tf.Tensor, state: Any) -> Step:
        memory, output = state
        leaves = 8 * self._units
        recurrent = matrix("recurrent_kernel", width(output), leaves, inputs)
        kernel = matrix("kernel", width(inputs), leaves, inputs)
        bias = biases(leaves, inputs) if self._use_bias else None
        if self._projection:
            projection = matrix("projection_weights", self._units, self._projection, inputs)
        past = output @ recurrent if bias is None else tf.nn.bias_add(output @ recurrent, bias)
        pairs = zip(tf.split(past, 8, axis=1), tf.split(inputs @ kernel, 8, axis=1), strict=True)
        leaf = [old * new if i == 3 else old + new for i, (old, new) in enumerate(pairs)]

        sigmoid, tanh, relu = tf.sigmoid, tf.tanh, tf.nn.relu
        memory = tanh(tanh(sigmoid(leaf[0]) * relu(leaf[1])) + memory)
        memory *= tanh(sigmoid(leaf[2]) + relu(leaf[3]))
        read = tanh(tanh(leaf[4]) * sigmoid(leaf[5])) + sigmoid(tanh(leaf[6]) + sigmoid(leaf[7]))
        output = tanh(memory * tanh(read))
        if self._projection:
            output @= projection
        return output, LSTMStateTuple(memory, output)


class PhasedLSTMCell(MemoryCell):
    """An LSTM whose units each update in a slice of their own period (Neil et al., 2016).

    Its input is a pair: the time, [batch, 1], and the features.
    """

    def __init__(
        self,
        num_units: int,
        use_peepholes: bool = False,
        leak: float = 0.001,
        ratio_on: float = 0.1,
        trainable_ratio_on: bool = True,
        period_init_min: float = 1.0,
        period_init_max: float = 1000.0,
        reuse: Any = None,
    ) -> None:
        super().__init__(num_units, reuse)
        self._use_peepholes = use_peepholes
        self._leak = leak
        self._ratio_on = ratio_on
        self._trainable_ratio_on = trainable_ratio_on
        self._log_periods = math.log(period_init_min), math.log(period_init_max)

    def step(self, inputs: Any, state: Any) -> Step:
        time, features = inputs
        old_memory, old_output = state

        def gates(scope: str, count: int, memory: tf.Tensor) -> tf.Tensor:
            seen = [features, old_output, *([memory] if self._use_peepholes else [])]
            with tf.variable_scope(scope):
                return tf.sigmoid(linear(seen, count * self._units))

        write, keep = tf.split(gates("mask_gates", 2, old_memory), 2, axis=1)
        with tf.variable_scope("new_input"):
            candidate = tf.tanh(linear([features, old_output], self._units))
        memory = keep * old_memory + write * candidate
        output = gates("output_gate", 1, memory) * tf.tanh(memory)

        openness = self._time_gate(time)
        output = blend(openness, output, old_output)
        return output, LSTMStateTuple(blend(openness, memory, old_memory), output)

    def _time_gate(self, time: tf.Tensor) -> tf.Tensor:
        def log_uniform(shape: Any, dtype: Any, partition_info: Any = None) -> tf.Tensor:
            return tf.exp(tf.random_uniform(shape, *self._log_periods, dtype))

        shape = [self._units]
        count_in(2)
        period = tf.get_variable("period", shape, initializer=log_uniform)
        within_period = tf.random_uniform_initializer(0.0, period.initial_value)
        phase = tf.get_variable("phase", shape, initializer=within_period)
        open_share = tf.get_variable(
            "ratio_on",
            shape,
            initializer=tf.constant_initializer(self._ratio_on),
            trainable=self._trainable_ratio_on,
        )

        elapsed, period = time - tf.cast(phase, time.dtype), tf.cast(period, time.dtype)
        whole_periods = tf.stop_gradient(elapsed - elapsed % period)
        position = tf.cast((elapsed - whole_periods) / period, tf.float32)  # from 0 to 1
        rising = 2 * position / open_share
        triangle = tf.where(position < open_share / 2, rising, 2 - rising)
        return tf.where(position < open_share, triangle, self._leak * position)
