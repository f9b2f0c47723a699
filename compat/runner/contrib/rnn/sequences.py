"""Ways to run cells over a whole sequence."""

import abc
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from compat.runner.contrib.rnn.cell import Step

Stacked = tuple[Any, tuple[Any, ...], tuple[Any, ...]]  # outputs, forward and backward states


class FusedRNNCell(abc.ABC):
    """Takes all steps at once: a tensor [time, batch, features], or a list of steps."""

    @abc.abstractmethod
    def __call__(
        self,
        inputs: Any,
        initial_state: Any = None,
        dtype: Any = None,
        sequence_length: Any = None,
        scope: Any = None,
    ) -> Step: ...


class FusedRNNCellAdaptor(FusedRNNCell):
    """An ordinary cell as a fused one."""

    def __init__(self, cell: Any, use_dynamic_rnn: bool = False) -> None:
        self._cell = cell
        self._dynamic = use_dynamic_rnn

    def __call__(
        self,
        inputs: Any,
        initial_state: Any = None,
        dtype: Any = None,
        sequence_length: Any = None,
        scope: Any = None,
    ) -> Step:
        is_list, given = isinstance(inputs, list), (initial_state, dtype, sequence_length, scope)
        if not self._dynamic:
            steps = inputs if is_list else tf.unstack(inputs)
            outputs, state = tf.nn.static_rnn(self._cell, steps, *given)
            return outputs if is_list else tf.stack(outputs), state
        outputs, state = tf.nn.dynamic_rnn(
            self._cell,
            tf.stack(inputs) if is_list else inputs,
            sequence_length,
            initial_state,
            dtype,
            time_major=True,
            scope=scope,
        )
        return tf.unstack(outputs) if is_list else outputs, state


class TimeReversedFusedRNN(FusedRNNCell):
    """A fused cell run from the last step to the first."""

    def __init__(self, cell: Any) -> None:
        self._cell = cell

    def __call__(
        self,
        inputs: Any,
        initial_state: Any = None,
        dtype: Any = None,
        sequence_length: Any = None,
        scope: Any = None,
    ) -> Step:
        def backwards(steps: Any) -> Any:
            if isinstance(steps, list):
                return steps[::-1]
            if sequence_length is None:
                return tf.reverse(steps, [0])
            return tf.reverse_sequence(steps, sequence_length, seq_axis=0, batch_axis=1)

        outputs, state = self._cell(
            backwards(inputs),
            initial_state=initial_state,
            dtype=dtype,
            sequence_length=sequence_length,
            scope=scope,
        )
        return backwards(outputs), state


def stack_bidirectional_rnn(
    cells_fw: list[Any],
    cells_bw: list[Any],
    inputs: list[tf.Tensor],
    initial_states_fw: list[Any] | None = None,
    initial_states_bw: list[Any] | None = None,
    dtype: Any = None,
    sequence_length: Any = None,
    scope: Any = None,
) -> Stacked:
    """Bidirectional layers over a list of steps, each fed both directions of the one below."""

    def layer(cells: Any, below: Any, states: Any) -> Any:
        return tf.nn.static_bidirectional_rnn(
            *cells, below, *states, dtype, sequence_length, tf.get_variable_scope()
        )

    return _stack(
        layer, inputs, (cells_fw, cells_bw), (initial_states_fw, initial_states_bw), scope
    )


def stack_bidirectional_dynamic_rnn(
    cells_fw: list[Any],
    cells_bw: list[Any],
    inputs: tf.Tensor,
    initial_states_fw: list[Any] | None = None,
    initial_states_bw: list[Any] | None = None,
    dtype: Any = None,
    sequence_length: Any = None,
    parallel_iterations: int | None = None,
    time_major: bool = False,
    scope: Any = None,
    swap_memory: bool = False,
) -> Stacked:
    """`stack_bidirectional_rnn` over one tensor."""

    def layer(cells: Any, below: Any, states: Any) -> Any:
        outputs, states = tf.nn.bidirectional_dynamic_rnn(
            *cells,
            below,
            sequence_length,
            *states,
            dtype,
            parallel_iterations,
            swap_memory,
            time_major,
        )
        return tf.concat(outputs, 2), *states

    return _stack(
        layer, inputs, (cells_fw, cells_bw), (initial_states_fw, initial_states_bw), scope
    )


def _stack(layer: Callable[..., Any], inputs: Any, cells: Any, states: Any, scope: Any) -> Stacked:
    """Chain `layer`. `cells` and `states` are pairs of lists: forward, then backward."""
    depth = len(cells[0])
    states = [direction or [None] * depth for direction in states]
    if depth == 0 or any(len(each) != depth for each in (*cells, *states)):
        raise ValueError("each direction needs one cell, and at most one initial state, a layer")
    forward, backward = [], []
    with tf.variable_scope(scope or "stack_bidirectional_rnn"):
        for i in range(depth):
            with tf.variable_scope(f"cell_{i}"):
                inputs, last_forward, last_backward = layer(
                    [each[i] for each in cells], inputs, [each[i] for each in states]
                )
            forward.append(last_forward)
            backward.append(last_backward)
    return inputs, tuple(forward), tuple(backward)
