"""Weighted cross-entropy over [batch, steps, classes] logits."""

from typing import Any

import tensorflow.compat.v1 as tf


def sequence_loss(
    logits: Any,
    targets: Any,
    weights: Any,
    average_across_timesteps: bool = True,
    average_across_batch: bool = True,
    sum_over_timesteps: bool = False,
    sum_over_batch: bool = False,
    softmax_loss_function: Any = None,
    name: str | None = None,
) -> tf.Tensor:
    """An average divides by the weights' sum; a "sum", by how many of them are not zero."""
    averaged = [n for n, on in enumerate([average_across_batch, average_across_timesteps]) if on]
    summed = [n for n, on in enumerate([sum_over_batch, sum_over_timesteps]) if on]
    if set(averaged) & set(summed):
        raise ValueError("sequence_loss cannot both average and sum over one axis")
    with tf.name_scope(name, "sequence_loss"):
        logits = tf.convert_to_tensor(logits)
        for tensor, rank in (logits, 3), (targets, 2), (weights, 2):
            tf.convert_to_tensor(tensor).shape.assert_has_rank(rank)
        shape = tf.shape(logits)
        flat = tf.reshape(logits, [-1, shape[2]]), tf.reshape(targets, [-1])
        weights = tf.reshape(weights, shape[:2])
        losses = tf.reshape(cross_entropy(*flat, softmax_loss_function), shape[:2]) * weights
        if not (axes := averaged or summed):
            return losses
        shares = weights if averaged else tf.cast(tf.not_equal(weights, 0), losses.dtype)
        return tf.div_no_nan(tf.reduce_sum(losses, axes), tf.reduce_sum(shares, axes))


def cross_entropy(logits: Any, labels: Any, function: Any) -> tf.Tensor:
    return (function or tf.nn.sparse_softmax_cross_entropy_with_logits)(
        labels=labels, logits=logits
    )
