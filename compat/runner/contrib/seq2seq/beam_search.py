"""Beam search. Tensors are [batch, beams, ...], but the cell sees [batch * beams, ...]."""

from typing import Any, NamedTuple

import numpy as np
import tensorflow.compat.v1 as tf

from compat.runner.contrib.seq2seq import beam_paths
from compat.runner.contrib.seq2seq.attention import size
from compat.runner.contrib.seq2seq.attention_wrapper import AttentionWrapperState
from compat.runner.contrib.seq2seq.decoding import Decoder, each, has_rows, state_dtype
from compat.runner.contrib.seq2seq.helpers import embedder, tokens, unless_all


class BeamSearchDecoderState(NamedTuple):
    cell_state: Any
    log_probs: Any
    finished: Any
    lengths: Any
    accumulated_attention_probs: Any  # () with no coverage penalty


class BeamSearchDecoderOutput(NamedTuple):
    scores: Any
    predicted_ids: Any
    parent_ids: Any


class FinalBeamSearchDecoderOutput(NamedTuple):
    predicted_ids: Any
    beam_search_decoder_output: Any


def tile_batch(t: Any, multiplier: Any, name: str | None = None) -> Any:
    """Repeats each row of each tensor, so that every beam has a copy."""

    def repeated(rows: Any) -> tf.Tensor:
        rows = tf.convert_to_tensor(rows)
        copies = tf.tile(rows[:, tf.newaxis], [1, multiplier, *[1] * (rows.shape.rank - 1)])
        return _merged(copies)

    with tf.name_scope(name, "tile_batch"):
        return each(repeated, t)


class BeamSearchDecoder(Decoder):
    tracks_own_finished = True  # the beams change places

    def __init__(
        self,
        cell: Any,
        embedding: Any,
        start_tokens: Any,
        end_token: Any,
        initial_state: Any,
        beam_width: int,
        output_layer: Any = None,
        length_penalty_weight: Any = 0.0,
        coverage_penalty_weight: Any = 0.0,
        reorder_tensor_arrays: bool = True,
    ) -> None:
        self._cell = cell
        self._embedding_fn = embedder(embedding)
        self._beam_width = beam_width
        self._output_layer = output_layer
        self._length_penalty_weight = length_penalty_weight
        self._coverage_penalty_weight = coverage_penalty_weight
        self._covers = tf.is_tensor(coverage_penalty_weight) or coverage_penalty_weight != 0
        self._reorder_tensor_arrays = reorder_tensor_arrays
        starts, self._end_token = tokens(start_tokens, end_token)
        self._batch_size = size(starts, 0)
        self._start_inputs = self._embedding_fn(tf.tile(starts[:, tf.newaxis], [1, beam_width]))
        self._initial_cell_state = each(self._split, initial_state)

    @property
    def batch_size(self) -> Any:
        return self._batch_size

    @property
    def output_size(self) -> BeamSearchDecoderOutput:
        return BeamSearchDecoderOutput(*[tf.TensorShape([self._beam_width])] * 3)

    @property
    def output_dtype(self) -> BeamSearchDecoderOutput:
        return BeamSearchDecoderOutput(state_dtype(self._initial_cell_state), tf.int32, tf.int32)

    def initialize(self, name: str | None = None) -> tuple[Any, Any, Any]:
        """Only the first beam is live, or all would make the same choices."""
        inner = self._initial_cell_state
        lengths = tf.zeros([self._batch_size, self._beam_width], tf.int64)
        spare = lengths + np.arange(self._beam_width) > 0
        log_probs = tf.cast(tf.where_v2(spare, -np.inf, 0.0), state_dtype(inner))
        covered = _alignments(inner) if self._covers else ()
        state = BeamSearchDecoderState(inner, log_probs, spare, lengths, covered)
        return spare, self._start_inputs, state

    def step(self, time: Any, inputs: Any, state: Any, name: Any = None) -> tuple[Any, ...]:
        with tf.name_scope(name, "BeamSearchDecoderStep"):
            logits, inner = each(
                self._split, self._cell(*each(_merged, (inputs, state.cell_state)))
            )
            if self._output_layer is not None:
                logits = self._output_layer(logits)
            state = state._replace(cell_state=inner)
            if self._covers:
                live = tf.cast(~state.finished, logits.dtype)[..., tf.newaxis]
                covered = state.accumulated_attention_probs + live * _alignments(inner)
                state = state._replace(accumulated_attention_probs=covered)
            chosen, state = self._extend(state, logits)
            inputs = unless_all(
                state.finished, self._start_inputs, lambda: self._embedding_fn(chosen.predicted_ids)
            )
            return chosen, state, inputs, state.finished

    def finalize(self, outputs: Any, final_state: Any, sequence_lengths: Any) -> tuple[Any, Any]:
        lengths, parents = final_state.lengths, outputs.parent_ids
        longest = tf.cast(tf.reduce_max(lengths, 1), tf.int32)
        symbols = beam_paths.gather_tree(outputs.predicted_ids, parents, longest, self._end_token)

        def ordered(part: Any) -> Any:
            sortable = self._reorder_tensor_arrays and self._can_sort(part)
            return beam_paths.sort_history(part.stack(), parents, lengths) if sortable else part

        final_state = final_state._replace(cell_state=each(ordered, final_state.cell_state))
        return FinalBeamSearchDecoderOutput(symbols, outputs), final_state

    def _extend(self, state: Any, logits: tf.Tensor) -> tuple[BeamSearchDecoderOutput, Any]:
        """Of every beam followed by every symbol, keeps the best."""
        symbols = size(logits, 2)
        is_end = tf.equal(tf.range(symbols), self._end_token)
        finished = state.finished[..., tf.newaxis]
        only_the_end = tf.cast(~is_end, logits.dtype) * logits.dtype.min
        added = tf.where_v2(finished, only_the_end, tf.nn.log_softmax(logits))
        log_probs = state.log_probs[..., tf.newaxis] + added
        lengths = state.lengths[..., tf.newaxis] + tf.cast(~(finished | is_end), tf.int64)

        flat = [self._batch_size, self._beam_width * symbols]
        scores = tf.reshape(self._scores(log_probs, lengths, state), flat)
        scores, best = tf.nn.top_k(scores, self._beam_width)
        chosen = BeamSearchDecoderOutput(scores, best % symbols, best // symbols)

        def inherited(part: Any) -> Any:
            return tf.gather(part, chosen.parent_ids, batch_dims=1) if has_rows(part) else part

        state = each(inherited, state)
        return chosen, state._replace(
            log_probs=tf.gather(tf.reshape(log_probs, flat), best, batch_dims=1),
            finished=state.finished | tf.equal(chosen.predicted_ids, self._end_token),
            lengths=state.lengths + tf.cast(~state.finished, tf.int64),
        )

    def _scores(self, log_probs: tf.Tensor, lengths: tf.Tensor, state: Any) -> tf.Tensor:
        """The penalties of Wu et al., 2016: for being short, and for ending with input unread."""
        scores, weight = log_probs, self._length_penalty_weight
        if tf.is_tensor(weight) or weight:
            scores /= ((5 + tf.cast(lengths, scores.dtype)) / 6) ** weight
        if self._covers:
            covered = state.accumulated_attention_probs
            shares = tf.where_v2(covered > 0, tf.minimum(covered, 1), 1)  # padding is never read
            unread = tf.reduce_sum(tf.log(shares), 2) * tf.cast(state.finished, scores.dtype)
            scores += self._coverage_penalty_weight * unread[..., tf.newaxis]
        return scores

    def _split(self, part: Any) -> Any:
        if not has_rows(part):
            return part
        return tf.reshape(part, [self._batch_size, self._beam_width, *_sizes(part)[1:]])

    def _can_sort(self, part: Any) -> bool:
        """1.15 left a history as it was if its shape was all known, and scripts then stack it."""
        if not isinstance(part, tf.TensorArray) or not part.element_shape.rank:
            return False
        shape = part.element_shape
        known = isinstance(self._batch_size, int) and shape[:2].is_fully_defined()
        return not known or shape.rank == 1 or shape[:2] == [self._batch_size, self._beam_width]


def _merged(part: Any) -> Any:
    if not has_rows(part):
        return part
    batch, beams, *rest = _sizes(part)
    return tf.reshape(part, [batch * beams, *rest])


def _sizes(tensor: tf.Tensor) -> list[Any]:
    return [size(tensor, axis) for axis in range(tensor.shape.rank)]


def _alignments(cell_state: Any) -> tf.Tensor:
    """The mean over the attention cells in the state, and over the mechanisms of each."""
    parts = [cell_state, *cell_state] if isinstance(cell_state, tuple) else []
    found = [part.alignments for part in parts if isinstance(part, AttentionWrapperState)]
    if not found:
        raise ValueError("coverage_penalty_weight needs a cell with an AttentionWrapper")
    return tf.reduce_mean([tf.reduce_mean(tf.nest.flatten(heads), 0) for heads in found], 0)
