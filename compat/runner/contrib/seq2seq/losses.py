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
    if [len(given.shape) for given in (logits, targets, weights)] != [3, 2, 2]:
        raise ValueError(
            "logits must be [batch, steps, classes]; targets and weights [batch, steps]"
        )
    # As many ops as 1.15 built, since their count seeds the random ops that follow.
    with tf.name_scope(name, "sequence_loss"):
        flat = tf.reshape(logits, [-1, tf.shape(logits)[2]]), tf.reshape(targets, [-1])
        losses = cross_entropy(*flat, softmax_loss_function) * tf.reshape(weights, [-1])
        axes: Any = averaged or summed
        if len(axes) == 2:
            axes = None
        else:
            losses = tf.reshape(losses, tf.shape(logits)[:2])
        if axes == []:
            return losses
        total = tf.reduce_sum(losses, axes)
        if averaged:
            return tf.div_no_nan(total, tf.reduce_sum(weights, axes))
        return tf.div_no_nan(total, tf.cast(tf.count_nonzero(weights, axes), total.dtype))


def cross_entropy(logits: Any, labels: Any, function: Any) -> tf.Tensor:
    return (function or tf.nn.sparse_softmax_cross_entropy_with_logits)(
        labels=labels, logits=logits
    )
