"""Attention mechanisms: each scores a query against a memory, and turns the scores into shares.

The private attributes have 1.15's names, because speech and translation models subclass these.
"""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.src.legacy_tf_layers.core import Dense

from compat.runner.contrib.rnn.cell import width


class AttentionMechanism:
    """Called with a query and its own state; returns the alignments and its next state."""


class BaseAttention(AttentionMechanism):
    """Holds the memory, [batch, length, size], as `values` to read and `keys` to score."""

    def __init__(
        self,
        query_layer: Any,
        memory: Any,
        probability_fn: Any,
        memory_sequence_length: Any = None,
        memory_layer: Any = None,
        check_inner_dims_defined: bool = True,
        score_mask_value: Any = None,
        custom_key_value_fn: Any = None,
        name: str | None = None,
    ) -> None:
        self._query_layer, self._memory_layer, self._name = query_layer, memory_layer, name
        self._to_shares = probability_fn
        self._padding_score = -np.inf if score_mask_value is None else score_mask_value
        self._within = None
        with tf.name_scope(name, "BaseAttentionMechanismInit"):
            values = tf.convert_to_tensor(memory)
            if memory_sequence_length is not None:
                message = "a row of the memory has no length, so there is nothing to attend to"
                check = tf.assert_positive(memory_sequence_length, message=message)
                with tf.control_dependencies([check]):
                    self._within = tf.sequence_mask(memory_sequence_length, tf.shape(values)[1])
                spread = (..., *[tf.newaxis] * (values.shape.rank - 2))
                values *= tf.cast(self._within, values.dtype)[spread]
            keys = memory_layer(values) if memory_layer else values
            self._keys, self._values = (custom_key_value_fn or (lambda *both: both))(keys, values)
            self._batch_size, self._alignments_size = (size(self._keys, axis) for axis in (0, 1))
        self.dtype = values.dtype.name

    query_layer = property(lambda self: self._query_layer)
    memory_layer = property(lambda self: self._memory_layer)
    keys = property(lambda self: self._keys)
    values = property(lambda self: self._values)
    batch_size = property(lambda self: self._batch_size)
    alignments_size = property(lambda self: self._alignments_size)
    state_size = property(lambda self: self._alignments_size)

    def initial_alignments(self, batch_size: Any, dtype: Any) -> tf.Tensor:
        return tf.zeros([batch_size, self._alignments_size], dtype)

    def initial_state(self, batch_size: Any, dtype: Any) -> tf.Tensor:
        return self.initial_alignments(batch_size, dtype)

    def _probability_fn(self, score: tf.Tensor, previous: Any) -> tf.Tensor:
        if self._within is not None:
            score = tf.where_v2(self._within, score, self._padding_score)
        return self._to_shares(score, previous)


class _Scoring(BaseAttention):
    """Projects the memory to `num_units`, and keeps the score's variables in a scope of its own."""

    scope: str
    projects_query = False

    def __init__(
        self,
        num_units: int,
        memory: Any,
        lengths: Any,
        probability_fn: Any,
        score_mask_value: Any,
        dtype: Any,
        custom_key_value_fn: Any,
        name: str,
    ) -> None:
        def layer(name: str) -> Dense:
            return Dense(num_units, use_bias=False, name=name, dtype=dtype or tf.float32)

        super().__init__(
            layer("query_layer") if self.projects_query else None,
            memory,
            lambda score, _previous: (probability_fn or tf.nn.softmax)(score),
            lengths,
            layer("memory_layer"),
            score_mask_value=score_mask_value,
            custom_key_value_fn=custom_key_value_fn,
            name=name,
        )
        self._num_units = num_units

    def __call__(self, query: tf.Tensor, state: Any) -> tuple[tf.Tensor, tf.Tensor]:
        with tf.variable_scope(None, self.scope):
            score = self._score(query)
        alignments = self._probability_fn(score, state)
        return alignments, alignments

    def _score(self, query: tf.Tensor) -> tf.Tensor:
        raise NotImplementedError


class LuongAttention(_Scoring):
    """Multiplicative: the score is the product of the query and a key."""

    scope = "luong_attention"

    def __init__(
        self,
        num_units: int,
        memory: Any,
        memory_sequence_length: Any = None,
        scale: bool = False,
        probability_fn: Any = None,
        score_mask_value: Any = None,
        dtype: Any = None,
        custom_key_value_fn: Any = None,
        name: str = "LuongAttention",
    ) -> None:
        options = probability_fn, score_mask_value, dtype, custom_key_value_fn, name
        super().__init__(num_units, memory, memory_sequence_length, *options)
        self._scale = scale

    def _score(self, query: tf.Tensor) -> tf.Tensor:
        if width(query) != width(self.keys):
            raise ValueError(f"num_units must be the size of the query, {width(query)}")
        score = tf.linalg.matvec(self.keys, query)
        return score * _filled("attention_g", [], 1, query) if self._scale else score


class BahdanauAttention(_Scoring):
    """Additive: a small network scores the sum of the query and a key."""

    scope = "bahdanau_attention"
    projects_query = True

    def __init__(
        self,
        num_units: int,
        memory: Any,
        memory_sequence_length: Any = None,
        normalize: bool = False,
        probability_fn: Any = None,
        score_mask_value: Any = None,
        dtype: Any = None,
        custom_key_value_fn: Any = None,
        name: str = "BahdanauAttention",
    ) -> None:
        options = probability_fn, score_mask_value, dtype, custom_key_value_fn, name
        super().__init__(num_units, memory, memory_sequence_length, *options)
        self._normalize = normalize

    def _score(self, query: tf.Tensor) -> tf.Tensor:
        summed = self.keys + self.query_layer(query)[:, tf.newaxis]
        weights = tf.get_variable("attention_v", [self._num_units], query.dtype)
        if self._normalize:
            length = _filled("attention_g", [], self._num_units**-0.5, query)
            weights = weights * length / tf.norm(weights)
            summed += _filled("attention_b", [self._num_units], 0, query)
        return tf.reduce_sum(weights * tf.tanh(summed), 2)


def hardmax(logits: Any, name: str | None = None) -> tf.Tensor:
    """1 for the first of the highest scores, and 0 for the rest."""
    with tf.name_scope(name, "Hardmax"):
        logits = tf.convert_to_tensor(logits)
        return tf.one_hot(tf.argmax(logits, -1), size(logits, -1), dtype=logits.dtype)


def size(tensor: tf.Tensor, axis: int) -> Any:
    """A number if it is known while the graph is built, and otherwise a tensor."""
    return tf.dimension_value(tensor.shape[axis]) or tf.shape(tensor)[axis]


def _filled(name: str, shape: list[int], value: float, like: tf.Tensor) -> tf.Variable:
    return tf.get_variable(name, shape, like.dtype, tf.constant_initializer(value))
