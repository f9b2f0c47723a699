"""Following beams back through their parents. Ids are [steps, batch, beams]."""

from typing import Any

import tensorflow.compat.v1 as tf


def gather_tree(
    step_ids: Any, parent_ids: Any, max_sequence_lengths: Any, end_token: Any, name: Any = None
) -> tf.Tensor:
    """The symbols of each whole beam. From its first `end_token` on, they are all that token."""
    with tf.name_scope(name, "GatherTree"):
        symbols = tf.gather(step_ids, _ancestors(parent_ids, max_sequence_lengths), batch_dims=2)
        ended = tf.cumsum(tf.cast(tf.equal(symbols, end_token), tf.int32)) > 0
        within = _times(symbols) < tf.reshape(max_sequence_lengths, [-1, 1])
        return tf.where_v2(within & ~ended, symbols, end_token)


def sort_history(history: tf.Tensor, parent_ids: tf.Tensor, lengths: tf.Tensor) -> tf.Tensor:
    """Reorders what was recorded at each step for each beam, to follow the final beams."""
    lengths = tf.cast(lengths, tf.int32)
    beams = tf.range(tf.shape(parent_ids)[2])
    ancestors = _ancestors(parent_ids, tf.reduce_max(lengths, 1))
    sources = tf.where_v2(_times(parent_ids) < lengths, ancestors, beams)
    by_beam = tf.reshape(history, tf.concat([tf.shape(parent_ids), [-1]], 0))
    return tf.reshape(tf.gather(by_beam, sources, batch_dims=2), tf.shape(history))


def _ancestors(parent_ids: Any, lengths: Any) -> tf.Tensor:
    """The place that each final beam had at each step. A row's search ends at its length."""
    parents = tf.convert_to_tensor(parent_ids)
    own = tf.zeros_like(parents) + tf.range(tf.shape(parents)[2])
    searched = _times(parents) + 1 < tf.reshape(lengths, [-1, 1])
    last = tf.shape(parents)[0] - 1
    links = tf.where_v2(searched & (_times(parents) < last), tf.roll(parents, -1, 0), own)
    return tf.scan(lambda place, link: tf.gather(link, place, batch_dims=1), links, reverse=True)


def _times(ids: tf.Tensor) -> tf.Tensor:
    return tf.reshape(tf.range(tf.shape(ids)[0]), [-1, 1, 1])
