"""The loop that runs a decoder, and the decoder that follows a helper."""

import abc
from contextlib import suppress
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import control_flow_util
from tensorflow.python.ops.rnn import _transpose_batch_time as swap_batch_and_time

each = tf.nest.map_structure


class Decoder(abc.ABC):
    """A subclass also has `batch_size`, and the `output_size` and `output_dtype` of a step."""

    tracks_own_finished = False  # if not, a row that has finished stays so

    @abc.abstractmethod
    def initialize(self, name: str | None = None) -> tuple[Any, Any, Any]:
        """Which rows have finished, the first inputs, and the first state."""

    @abc.abstractmethod
    def step(self, time: Any, inputs: Any, state: Any, name: Any = None) -> tuple[Any, ...]:
        """The outputs, the next state, the next inputs, and which rows have finished."""

    def finalize(self, outputs: Any, final_state: Any, sequence_lengths: Any) -> tuple[Any, Any]:
        return outputs, final_state


class BasicDecoderOutput(NamedTuple):
    rnn_output: Any
    sample_id: Any


class BasicDecoder(Decoder):
    def __init__(
        self, cell: Any, helper: Any, initial_state: Any, output_layer: Any = None
    ) -> None:
        self._cell = cell
        self._helper = helper
        self._initial_state = initial_state
        self._output_layer = output_layer

    @property
    def batch_size(self) -> Any:
        return self._helper.batch_size

    @property
    def output_size(self) -> Any:
        return BasicDecoderOutput(self._rnn_output_size(), self._helper.sample_ids_shape)

    @property
    def output_dtype(self) -> Any:
        dtypes = each(lambda _: state_dtype(self._initial_state), self._rnn_output_size())
        return BasicDecoderOutput(dtypes, self._helper.sample_ids_dtype)

    def initialize(self, name: str | None = None) -> tuple[Any, Any, Any]:
        finished, inputs = self._helper.initialize()
        return finished, inputs, self._initial_state

    def step(self, time: Any, inputs: Any, state: Any, name: Any = None) -> tuple[Any, ...]:
        with tf.name_scope(name, "BasicDecoderStep"):
            outputs, state = self._cell(inputs, state)
            if self._output_layer is not None:
                outputs = self._output_layer(outputs)
            so_far = {"time": time, "outputs": outputs, "state": state}
            samples = self._helper.sample(**so_far)
            finished, inputs, state = self._helper.next_inputs(**so_far, sample_ids=samples)
            return BasicDecoderOutput(outputs, samples), state, inputs, finished

    def _rnn_output_size(self) -> Any:
        if self._output_layer is None:
            return self._cell.output_size
        shapes = each(tf.TensorShape([None]).concatenate, self._cell.output_size)
        return each(lambda shape: shape[1:], self._output_layer.compute_output_shape(shapes))


class _Progress(NamedTuple):
    time: Any
    written: Any  # a TensorArray for each output
    state: Any
    inputs: Any
    finished: Any
    lengths: Any


def dynamic_decode(
    decoder: Any,
    output_time_major: bool = False,
    impute_finished: bool = False,
    maximum_iterations: Any = None,
    parallel_iterations: int = 32,
    swap_memory: bool = False,
    scope: Any = None,
) -> tuple[Any, Any, tf.Tensor]:
    """Steps until every row has finished. The outputs, the last state, and the rows' lengths."""
    with tf.variable_scope(scope, "decoder") as entered:
        if entered.caching_device is None and not _eager_or_in_a_loop():
            entered.set_caching_device(lambda op: op.device)  # reads each variable once
        finished, inputs, state = decoder.initialize()
        rows = tf.TensorShape([tf.get_static_value(tf.convert_to_tensor(decoder.batch_size))])

        def empty(size: Any, dtype: tf.DType) -> tf.TensorArray:
            known = isinstance(size, tf.TensorShape) and size.rank
            shape = rows.concatenate(size) if known else None
            return tf.TensorArray(dtype, 0, dynamic_size=True, element_shape=shape)

        written = each(empty, decoder.output_size, decoder.output_dtype)
        finished = tf.convert_to_tensor(finished)
        lengths = tf.zeros_like(finished, tf.int32)
        (end,) = tf.while_loop(
            lambda now: ~tf.reduce_all(now.finished),
            lambda now: [_advance(decoder, now, impute_finished)],
            [_Progress(tf.constant(0), written, state, inputs, finished, lengths)],
            parallel_iterations=parallel_iterations,
            swap_memory=swap_memory,
            maximum_iterations=None
            if maximum_iterations is None
            else tf.cast(maximum_iterations, tf.int32),
            return_same_structure=True,
        )
        outputs, state = each(lambda array: array.stack(), end.written), end.state
        with suppress(NotImplementedError):  # a decoder may have no such step
            outputs, state = decoder.finalize(outputs, state, end.lengths)
        return (
            outputs if output_time_major else each(swap_batch_and_time, outputs),
            state,
            end.lengths,
        )


def state_dtype(state: Any) -> tf.DType:
    return tf.nest.flatten(state)[0].dtype


def has_rows(part: Any) -> bool:
    """Whether a part of a state has a row for each example. A count or a history has not."""
    return not isinstance(part, tf.TensorArray) and part.shape.rank != 0


def _advance(decoder: Any, now: _Progress, impute_finished: bool) -> _Progress:
    outputs, state, inputs, finished = decoder.step(now.time, now.inputs, now.state)
    if impute_finished:  # a finished row gives zeros, and keeps its state
        outputs = each(lambda new: tf.where(now.finished, tf.zeros_like(new), new), outputs)
        state = each(
            lambda old, new: tf.where(now.finished, old, new) if has_rows(old) else new,
            now.state,
            state,
        )
    after = _Progress(
        now.time + 1,
        each(lambda array, output: array.write(now.time, output), now.written, outputs),
        state,
        inputs,
        finished if decoder.tracks_own_finished else now.finished | finished,
        tf.where_v2(now.finished, now.lengths, now.time + 1),
    )
    for old, new in zip(tf.nest.flatten(now), tf.nest.flatten(after), strict=True):
        if isinstance(new, tf.Tensor):  # the loop must know that no shape changes
            new.set_shape(old.shape)
    return after


def _eager_or_in_a_loop() -> bool:
    context = tf.get_default_graph()._get_control_flow_context()
    return bool(tf.executing_eagerly() or control_flow_util.GetContainingWhileContext(context))
