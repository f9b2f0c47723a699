"""The sampler by frequency took a true class outside its range. Today's refuses it."""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import gen_candidate_sampling_ops

from compat.runner.core.seeds.count import counts_as
from compat.runner.patching import Function, patch


@patch(gen_candidate_sampling_ops, "fixed_unigram_candidate_sampler")
def _by_frequency(
    today: Function, true_classes: Any, *args: Any, **kwargs: Any
) -> tuple[tf.Tensor, ...]:
    """Such a class had no frequency. The draws never depend on the true classes."""
    range_max = args[3] if len(args) > 3 else kwargs["range_max"]
    true_classes = tf.convert_to_tensor(true_classes, tf.int64)
    with counts_as(0):
        inside = tf.clip_by_value(true_classes, 0, range_max - 1)
    drawn = today(inside, *args, **kwargs)
    with counts_as(0):
        expected = tf.where_v2(tf.equal(inside, true_classes), drawn.true_expected_count, 0.0)
    return drawn._replace(true_expected_count=expected)
