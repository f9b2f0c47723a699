"""The "block" cells: a GRU and an LSTM under their own variable names."""

from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf
from tf_keras.src.layers.rnn.legacy_cells import LSTMStateTuple
from tf_keras.src.legacy_tf_layers.base import Layer

from compat.runner.contrib.rnn.cell import Cell, MemoryCell, Step, biases, matrix, width
from compat.runner.core.seeds.count import count_in


class GRUBlockCell(Cell):
    _VARIABLES = ("w_ru", "b_ru", "w_c", "b_c")

    def __init__(
        self,
        num_units: int | None = None,
        cell_size: int | None = None,
        reuse: Any = None,
        name: str = "gru_cell",
    ) -> None:
        if (num_units is None) == (cell_size is None):
            raise ValueError("give either num_units or its older name, cell_size")
        units = num_units or cell_size
        super().__init__(units, units, reuse, name=name)

    def step(self, inputs: tf.Tensor, state: tf.Tensor) -> Step:
        gate_kernel, gate_bias, kernel, bias = self._VARIABLES
        units, rows = self.state_size, width(inputs) + self.state_size
        state = tf.raw_ops.GRUBlockCell(
            x=inputs,
            h_prev=state,
            w_ru=matrix(gate_kernel, rows, 2 * units, inputs),
            b_ru=biases(2 * units, inputs, gate_bias, tf.ones_initializer()),
            w_c=matrix(kernel, rows, units, inputs),
            b_c=biases(units, inputs, bias),
        ).h
        return state, state


class GRUBlockCellV2(GRUBlockCell):
    _VARIABLES = ("gates/kernel", "gates/bias", "candidate/kernel", "candidate/bias")


class _Kernel(NamedTuple):
    """TensorFlow's LSTM ops, which unlike LSTMCell ignore `cell_clip` in their gradients."""

    units: int
    forget_bias: float
    cell_clip: float | None
    use_peephole: bool

    def arguments(self, inputs: tf.Tensor) -> dict[str, Any]:
        """All but the state. This makes the weights."""
        units, dtype = self.units, inputs.dtype
        kernel = matrix("kernel", width(inputs) + units, 4 * units, inputs)
        bias = biases(4 * units, inputs)
        if self.use_peephole:
            peepholes = {f"wc{g}": tf.get_variable(f"w_{g}_diag", [units], dtype) for g in "ifo"}
        else:
            peepholes = dict.fromkeys(("wci", "wcf", "wco"), tf.zeros([units], dtype))
        return dict(
            x=inputs,
            w=kernel,
            b=bias,
            forget_bias=self.forget_bias,
            cell_clip=-1 if self.cell_clip is None else self.cell_clip,
            use_peephole=self.use_peephole,
            **peepholes,
        )


class LSTMBlockCell(MemoryCell):
    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        cell_clip: float | None = None,
        use_peephole: bool = False,
        dtype: Any = None,
        reuse: Any = None,
        name: str = "lstm_cell",
    ) -> None:
        super().__init__(num_units, reuse, name=name, dtype=dtype)
        self._op = _Kernel(num_units, forget_bias, cell_clip, use_peephole)

    def step(self, inputs: tf.Tensor, state: Any) -> Step:
        arguments = self._op.arguments(inputs)
        result = tf.raw_ops.LSTMBlockCell(cs_prev=state[0], h_prev=state[1], **arguments)
        return result.h, LSTMStateTuple(result.cs, result.h)


class LSTMBlockFusedCell(Layer):
    """An LSTM over a whole sequence, [time, batch, features], in one op."""

    def __init__(
        self,
        num_units: int,
        forget_bias: float = 1.0,
        cell_clip: float | None = None,
        use_peephole: bool = False,
        reuse: Any = None,
        dtype: Any = None,
        name: str = "lstm_fused_cell",
    ) -> None:
        super().__init__(_reuse=reuse, name=name, dtype=dtype)
        self.num_units = num_units
        self._op = _Kernel(num_units, forget_bias, cell_clip, use_peephole)

    @property
    def trainable_weights(self) -> list[tf.Variable]:
        return tf.trainable_variables(f"{self.scope_name}/") if self.built else []

    @tf.autograph.experimental.do_not_convert
    def call(
        self, inputs: Any, initial_state: Any = None, dtype: Any = None, sequence_length: Any = None
    ) -> Step:
        arguments = self._op.arguments(inputs)
        steps, batch = (inputs.shape.as_list()[axis] or tf.shape(inputs)[axis] for axis in (0, 1))
        if initial_state is None:
            initial_state = [tf.zeros(tf.stack([batch, self.num_units]), dtype or inputs.dtype)] * 2
        lengths = None if sequence_length is None else tf.cast(sequence_length, tf.int32)
        result = tf.raw_ops.BlockLSTM(
            seq_len_max=tf.cast(steps if lengths is None else tf.reduce_max(lengths), tf.int64),
            cs_prev=initial_state[0],
            h_prev=initial_state[1],
            **arguments,
        )
        if lengths is None:
            return result.h, LSTMStateTuple(result.cs[-1], result.h[-1])

        count_in(7)
        in_range = tf.transpose(tf.sequence_mask(lengths, steps, inputs.dtype))
        outputs = result.h * in_range[..., tf.newaxis]
        # With the initial state put first, a sequence of length n ends at index n.
        ends = tf.stack([lengths, tf.range(batch)], axis=1)
        return outputs, LSTMStateTuple(
            tf.gather_nd(tf.concat([[initial_state[0]], result.cs], 0), ends),
            tf.gather_nd(tf.concat([[initial_state[1]], outputs], 0), ends),
        )
