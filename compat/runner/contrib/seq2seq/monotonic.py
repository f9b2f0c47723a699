"""Attention that only moves forward through the memory (Raffel et al., 2017)."""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from compat.runner.contrib.seq2seq.attention import BahdanauAttention, LuongAttention


def safe_cumprod(x: Any, *args: Any, **kwargs: Any) -> tf.Tensor:
    """`tf.cumprod` of numbers from 0 to 1, with a gradient even where one is 0."""
    x = tf.convert_to_tensor(x)
    logs = tf.log(tf.clip_by_value(x, np.finfo(x.dtype.as_numpy_dtype).tiny, 1))
    return tf.exp(tf.cumsum(logs, *args, **kwargs))


def monotonic_attention(p_choose_i: Any, previous_attention: Any, mode: str) -> tf.Tensor:
    """The chance of stopping at each place, going on from the last stop."""
    stop, start = tf.convert_to_tensor(p_choose_i), tf.convert_to_tensor(previous_attention)
    if mode == "hard":
        stop *= tf.cumsum(start, 1)
        return stop * tf.cumprod(1 - stop, 1, exclusive=True)
    if mode == "parallel":
        passed = safe_cumprod(1 - stop, 1, exclusive=True)
        return stop * passed * tf.cumsum(start / tf.clip_by_value(passed, 1e-10, 1), 1)
    if mode == "recursive":
        came_on = 1 - tf.roll(stop, 1, 1)  # its first column multiplies the starting zeros
        places = tf.transpose(came_on), tf.transpose(start)
        reached = tf.scan(lambda p, at: p * at[0] + at[1], places, tf.zeros_like(start[:, 0]))
        return stop * tf.transpose(reached)
    raise ValueError(f"mode must be 'recursive', 'parallel' or 'hard', not {mode!r}")


def monotonic_probability(
    score: Any, previous_alignments: Any, sigmoid_noise: float, mode: str, seed: Any = None
) -> tf.Tensor:
    if sigmoid_noise > 0:
        score += tf.random_normal(tf.shape(score), 0, sigmoid_noise, score.dtype, seed)
    stop = tf.cast(score > 0, score.dtype) if mode == "hard" else tf.sigmoid(score)
    return monotonic_attention(stop, previous_alignments, mode)


class _Monotonic:
    """Mixed in before one of the usual mechanisms, whose score it shifts."""

    alignments_size: Any

    def _move_forward(self, noise: float, seed: Any, bias: float, mode: str) -> None:
        self._score_bias_init = bias
        self._to_shares = lambda score, last: monotonic_probability(score, last, noise, mode, seed)

    def initial_alignments(self, batch_size: Any, dtype: Any) -> tf.Tensor:
        return tf.one_hot(tf.fill([batch_size], 0), self.alignments_size, dtype=dtype)

    def _score(self, query: tf.Tensor) -> tf.Tensor:
        score = super()._score(query)  # type: ignore[misc]
        start = self._score_bias_init
        return score + tf.get_variable("attention_score_bias", None, query.dtype, start)


class BahdanauMonotonicAttention(_Monotonic, BahdanauAttention):
    scope = "bahdanau_monotonic_attention"

    def __init__(
        self,
        num_units: int,
        memory: Any,
        memory_sequence_length: Any = None,
        normalize: bool = False,
        score_mask_value: Any = None,
        sigmoid_noise: float = 0.0,
        sigmoid_noise_seed: int | None = None,
        score_bias_init: float = 0.0,
        mode: str = "parallel",
        dtype: Any = None,
        name: str = "BahdanauMonotonicAttention",
    ) -> None:
        options = normalize, None, score_mask_value, dtype, None, name
        super().__init__(num_units, memory, memory_sequence_length, *options)
        self._move_forward(sigmoid_noise, sigmoid_noise_seed, score_bias_init, mode)


class LuongMonotonicAttention(_Monotonic, LuongAttention):
    scope = "luong_monotonic_attention"

    def __init__(
        self,
        num_units: int,
        memory: Any,
        memory_sequence_length: Any = None,
        scale: bool = False,
        score_mask_value: Any = None,
        sigmoid_noise: float = 0.0,
        sigmoid_noise_seed: int | None = None,
        score_bias_init: float = 0.0,
        mode: str = "parallel",
        dtype: Any = None,
        name: str = "LuongMonotonicAttention",
    ) -> None:
        options = scale, None, score_mask_value, dtype, None, name
        super().__init__(num_units, memory, memory_sequence_length, *options)
        self._move_forward(sigmoid_noise, sigmoid_noise_seed, score_bias_init, mode)
