"""tf.contrib.crf: a linear-chain conditional random field.

Scores are [batch, steps, tags], and transitions[i, j] is the score of tag j following tag i.
"""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from numpy.typing import NDArray

from compat.runner.contrib.rnn.cell import Cell, Step, width


def crf_log_likelihood(
    inputs: Any, tag_indices: Any, sequence_lengths: Any, transition_params: Any = None
) -> tuple[tf.Tensor, Any]:
    """The log-probability of each row of tags, and the transitions, made here if none are given."""
    if transition_params is None:
        transition_params = tf.get_variable("transitions", [width(inputs)] * 2)
    score = crf_sequence_score(inputs, tag_indices, sequence_lengths, transition_params)
    return score - crf_log_norm(inputs, sequence_lengths, transition_params), transition_params


def crf_sequence_score(
    inputs: Any, tag_indices: Any, sequence_lengths: Any, transition_params: Any
) -> tf.Tensor:
    unary = crf_unary_score(tag_indices, sequence_lengths, inputs)
    return unary + crf_binary_score(tag_indices, sequence_lengths, transition_params)


def crf_unary_score(tag_indices: Any, sequence_lengths: Any, inputs: Any) -> tf.Tensor:
    tags, within = _unpadded(tag_indices, sequence_lengths)
    return _sum_where(within, tf.gather(inputs, tags, batch_dims=2))


def crf_binary_score(tag_indices: Any, sequence_lengths: Any, transition_params: Any) -> tf.Tensor:
    tags, within = _unpadded(tag_indices, sequence_lengths)
    pairs = tags[:, :-1] * tf.shape(transition_params)[1] + tags[:, 1:]
    return _sum_where(within[:, 1:], tf.gather(tf.reshape(transition_params, [-1]), pairs))


def crf_multitag_sequence_score(
    inputs: Any, tag_bitmap: Any, sequence_lengths: Any, transition_params: Any
) -> tf.Tensor:
    """The log of the summed weight of every path that keeps to the allowed tags."""
    allowed = tf.where_v2(tag_bitmap, inputs, -np.inf)
    return crf_log_norm(allowed, sequence_lengths, transition_params)


def crf_log_norm(inputs: Any, sequence_lengths: Any, transition_params: Any) -> tf.Tensor:
    """The log of the summed weight of every path."""
    _, ends = _along(CrfForwardRnnCell(transition_params), inputs, sequence_lengths)
    return tf.where_v2(tf.greater(sequence_lengths, 0), tf.reduce_logsumexp(ends, 1), 0)


def crf_decode(
    potentials: Any, transition_params: Any, sequence_length: Any
) -> tuple[tf.Tensor, tf.Tensor]:
    """The best tags of each row, with zeros for padding, and their score."""
    lengths = tf.cast(sequence_length, tf.int32)
    cell = CrfDecodeForwardRnnCell(transition_params)
    pointers, ends = _along(cell, potentials, lengths, tf.int32)
    last = tf.argmax(ends, 1, output_type=tf.int32)

    def step_back(tag: tf.Tensor, step: tf.Tensor) -> tf.Tensor:
        return tf.where(step + 1 < lengths, tf.gather(pointers[:, step], tag, batch_dims=1), last)

    steps = tf.shape(potentials)[1]
    tags = tf.transpose(tf.scan(step_back, tf.range(steps), last, reverse=True, back_prop=False))
    tags *= tf.sequence_mask(tf.maximum(lengths, 1), steps, tf.int32)
    tags.set_shape(tf.convert_to_tensor(potentials).shape[:2])
    return tags, tf.reduce_max(ends, 1)


def viterbi_decode(score: NDArray[Any], transition_params: NDArray[Any]) -> tuple[list[int], Any]:
    """Like `crf_decode`, in NumPy, for one sequence."""
    best, pointers = score[0], []
    for emitted in score[1:]:
        paths = best[:, None] + transition_params
        pointers.append(paths.argmax(0))
        best = (emitted + paths.max(0)).astype(score.dtype)
    tags = [int(best.argmax())]
    while pointers:
        tags.append(int(pointers.pop()[tags[-1]]))
    return tags[::-1], best.max()


class _PathCell(Cell):
    """Its state is a score for each tag that a path may end on."""

    def __init__(self, transition_params: Any) -> None:
        transitions = tf.convert_to_tensor(transition_params)
        super().__init__(width(transitions), width(transitions), None, autocast=False)
        self._transitions = transitions

    def _paths(self, state: tf.Tensor) -> tf.Tensor:
        return state[:, :, tf.newaxis] + self._transitions


class CrfForwardRnnCell(_PathCell):
    def step(self, inputs: Any, state: Any) -> Step:
        summed = inputs + tf.reduce_logsumexp(self._paths(state), 1)
        return summed, summed


class CrfDecodeForwardRnnCell(_PathCell):
    def step(self, inputs: Any, state: Any) -> Step:
        paths = self._paths(state)
        return tf.argmax(paths, 1, output_type=tf.int32), inputs + tf.reduce_max(paths, 1)


class CrfDecodeBackwardRnnCell(Cell):
    def __init__(self, num_tags: int) -> None:
        super().__init__(1, 1, None)

    def step(self, inputs: Any, state: Any) -> Step:
        earlier = tf.gather(inputs, state, batch_dims=1)
        return earlier, earlier


def _along(cell: Cell, scores: Any, lengths: Any, dtype: Any = None) -> Step:
    """Runs the cell from the first step's scores over the later ones."""
    scores = tf.convert_to_tensor(scores)
    later = tf.roll(scores, -1, 1)  # as long as `scores`: dynamic_rnn cannot take no steps
    return tf.nn.dynamic_rnn(
        cell, later, tf.maximum(tf.cast(lengths, tf.int32) - 1, 0), scores[:, 0], dtype
    )


def _unpadded(tag_indices: Any, lengths: Any) -> tuple[tf.Tensor, tf.Tensor]:
    """The tags, with 0 for whatever pads them, and which of them are real."""
    within = tf.sequence_mask(lengths, tf.shape(tag_indices)[1])
    return tf.where_v2(within, tf.cast(tag_indices, tf.int32), 0), within


def _sum_where(within: tf.Tensor, scores: tf.Tensor) -> tf.Tensor:
    return tf.reduce_sum(scores * tf.cast(within, scores.dtype), 1)
