"""The cell that reads a memory after each of its steps."""

from typing import Any, NamedTuple, Self

import tensorflow.compat.v1 as tf
from tf_keras.src.legacy_tf_layers.core import Dense

from compat.runner.contrib.rnn.cell import Cell, Step, width
from compat.runner.contrib.seq2seq.attention import size
from compat.runner.contrib.seq2seq.decoding import each

_ROWS_DIFFER = (
    "the memory and the decoder differ in their batch size; for a beam search, pass the memory, "
    "its lengths and the first state through tile_batch"
)


class AttentionWrapperState(NamedTuple):
    cell_state: Any
    attention: Any
    time: Any
    alignments: Any  # this and the next two are tuples, if the mechanisms were given as a list
    alignment_history: Any
    attention_state: Any

    def clone(self, **kwargs: Any) -> Self:
        """A copy with other parts, each held to the shape of the part that it replaces."""

        def shaped(old: Any, new: Any) -> Any:
            both = isinstance(old, tf.Tensor) and isinstance(new, tf.Tensor)
            return tf.ensure_shape(new, old.shape) if both and new is not old else new

        return each(shaped, self, self._replace(**kwargs))


def attend(mechanism: Any, cell_output: Any, attention_state: Any, layer: Any) -> tuple[Any, ...]:
    """What one mechanism reads, its alignments, and its next state."""
    alignments, state = mechanism(cell_output, state=attention_state)
    read = tf.linalg.matvec(mechanism.values, alignments, transpose_a=True)
    return read if layer is None else layer(tf.concat([cell_output, read], 1)), alignments, state


class AttentionWrapper(Cell):
    def __init__(
        self,
        cell: Any,
        attention_mechanism: Any,
        attention_layer_size: Any = None,
        alignment_history: bool = False,
        cell_input_fn: Any = None,
        output_attention: bool = True,
        initial_cell_state: Any = None,
        name: str | None = None,
        attention_layer: Any = None,
        attention_fn: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(None, None, None, name=name, dtype=dtype)
        mechanisms = _listed(attention_mechanism)
        layers = _layers(mechanisms, attention_layer_size, attention_layer)
        self._cell = cell
        self._is_multi = isinstance(attention_mechanism, list | tuple)
        self._attention_mechanisms = mechanisms
        self._attention_layers = layers
        self._attention_layer_size = sum(
            _read_size(cell, *pair) for pair in zip(mechanisms, layers, strict=True)
        )
        self._attention_fn = attention_fn or attend
        self._cell_input_fn = cell_input_fn or (lambda *both: tf.concat(both, -1))
        self._output_attention = output_attention
        self._alignment_history = alignment_history
        self.__dict__["_initial_cell_state"] = initial_cell_state  # Keras would wrap its tuples

    @property
    def output_size(self) -> Any:
        return self._attention_layer_size if self._output_attention else self._cell.output_size

    @property
    def state_size(self) -> AttentionWrapperState:
        lengths = [mechanism.alignments_size for mechanism in self._attention_mechanisms]
        return self._state(
            self._cell.state_size,
            self._attention_layer_size,
            tf.TensorShape([]),
            lengths,
            lengths,
            [mechanism.state_size for mechanism in self._attention_mechanisms],
        )

    def zero_state(self, batch_size: Any, dtype: Any) -> AttentionWrapperState:
        with tf.name_scope(f"{type(self).__name__}ZeroState"):
            inner = self._initial_cell_state
            if inner is None:
                inner = self._cell.get_initial_state(batch_size=batch_size, dtype=dtype)
            mechanisms = self._attention_mechanisms
            alignments = [one.initial_alignments(batch_size, dtype) for one in mechanisms]
            histories = [
                tf.TensorArray(dtype, 0, dynamic_size=True, element_shape=first.shape)
                for first in (alignments if self._alignment_history else ())
            ]
            return self._state(
                inner,
                tf.zeros([batch_size, self._attention_layer_size], dtype),
                tf.constant(0),
                alignments,
                histories,
                [mechanism.initial_state(batch_size, dtype) for mechanism in mechanisms],
            )

    def step(self, inputs: Any, state: AttentionWrapperState) -> Step:
        if not isinstance(state, AttentionWrapperState):
            raise TypeError("the state must be zero_state(...).clone(cell_state=your_state)")
        output, inner = self._cell(self._cell_input_fn(inputs, state.attention), state.cell_state)
        checks = [
            tf.assert_equal(size(output, 0), mechanism.batch_size, message=_ROWS_DIFFER)
            for mechanism in self._attention_mechanisms
        ]
        with tf.control_dependencies(checks):
            output = tf.identity(output)
        heads = zip(
            self._attention_mechanisms,
            state.attention_state if self._is_multi else [state.attention_state],
            self._attention_layers,
            strict=True,
        )
        read, alignments, states = zip(
            *[self._attention_fn(head, output, own, layer) for head, own, layer in heads],
            strict=True,
        )
        histories = [
            history.write(state.time, latest)
            for history, latest in zip(
                tf.nest.flatten(state.alignment_history), alignments, strict=False
            )
        ]
        attention = tf.concat(read, 1)
        state = self._state(inner, attention, state.time + 1, alignments, histories, states)
        return attention if self._output_attention else output, state

    def _state(
        self, inner: Any, attention: Any, time: Any, alignments: Any, histories: Any, states: Any
    ) -> AttentionWrapperState:
        """The last three have an item for each mechanism."""
        if not self._alignment_history:
            histories = [()] * len(alignments)
        parts = map(self._item_or_tuple, (alignments, histories, states))
        return AttentionWrapperState(inner, attention, time, *parts)

    def _item_or_tuple(self, items: Any) -> Any:
        return tuple(items) if self._is_multi else next(iter(items))


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [given]


def _layers(mechanisms: list[Any], sizes: Any, layers: Any) -> list[Any]:
    """For each mechanism, the layer that mixes what it read with the cell's output, or None."""
    if sizes is None:
        return [None] * len(mechanisms) if layers is None else _listed(layers)
    if layers is not None:
        raise ValueError("give attention_layer_size or attention_layer, not both")
    return [
        Dense(units, use_bias=False, name="attention_layer", dtype=mechanism.dtype)
        for units, mechanism in zip(_listed(sizes), mechanisms, strict=True)
    ]


def _read_size(cell: Any, mechanism: Any, layer: Any) -> int:
    read = width(mechanism.values)
    if layer is None:
        return read
    return int(layer.compute_output_shape([None, cell.output_size + read])[-1])
