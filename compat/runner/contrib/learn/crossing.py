"""The buckets of crossed features. tf.contrib had a hash of its own, which TensorFlow dropped."""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.ops import sparse_ops

from compat.runner.core.seeds.count import counts_as

_SEED = 0xDECAFCAFFE
_STIR = np.uint64(0x9E3779B97F4A7800).view(np.int64)


def hashed_cross(features: list[Any], buckets: int, hash_key: int | None) -> tf.SparseTensor:
    """For each example, the bucket of each way to pick one value of every feature."""
    casts = sum(feature.dtype not in (tf.string, tf.int64) for feature in features)
    with counts_as(1 + casts):
        if hash_key:
            return sparse_ops.sparse_cross_hashed(features, buckets, hash_key)
        sparse_first = sorted(features, key=lambda each: not isinstance(each, tf.SparseTensor))
        numbers = [_fingerprints(feature) for feature in sparse_first]
        size = numbers[0].nrows()
        examples, hashes = tf.range(size), tf.fill([size], np.int64(_SEED))
        for feature in numbers:
            choices = tf.gather(feature, examples)
            examples, old = (tf.gather(each, choices.value_rowids()) for each in (examples, hashes))
            shifted = tf.bitwise.left_shift(old, 10) + tf.bitwise.right_shift(old, 4)
            hashes = tf.bitwise.bitwise_xor(old, choices.values + _STIR + shifted)
        ids = tf.cast(tf.bitcast(hashes, tf.uint64) % buckets, tf.int64)
        return tf.RaggedTensor.from_value_rowids(ids, examples, size).to_sparse()


def _fingerprints(feature: Any) -> tf.RaggedTensor:
    if isinstance(feature, tf.SparseTensor):
        examples, size = feature.indices[:, 0], feature.dense_shape[0]
        rows = tf.RaggedTensor.from_value_rowids(feature.values, examples, size)
    else:
        rows = tf.RaggedTensor.from_tensor(feature)
    if rows.dtype != tf.string:
        return tf.cast(rows, tf.int64)
    return rows.with_values(tf.bitcast(tf.fingerprint(rows.values), tf.int64))
