"""The functions from before TensorFlow 1.0 that are more than a new name for a later one."""

import functools
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from compat.runner.core.early_meanings import note_early_call

logger = tf.get_logger()  # scripts reached it as `tf.logging._logger`


def batch_matmul(
    x: Any, y: Any, adj_x: bool = False, adj_y: bool = False, name: str | None = None
) -> tf.Tensor:
    return tf.matmul(x, y, adjoint_a=adj_x, adjoint_b=adj_y, name=name)


def select(condition: Any, t: Any, e: Any, name: str | None = None) -> tf.Tensor:
    return tf.where(condition, t, e, name)


def split_v(
    value: Any, size_splits: Any, split_dim: Any = 0, num: Any = None, name: str = "split_v"
) -> list[tf.Tensor]:
    return tf.split(value, size_splits, split_dim, num, name)


def _logits_first(loss: Callable[..., tf.Tensor]) -> Callable[..., tf.Tensor]:
    """`loss(logits, labels)`. From 1.0 to 1.15 both had to be named; today labels come first."""

    @functools.wraps(loss, assigned=("__name__", "__qualname__", "__doc__"))
    def early(*args: Any, **options: Any) -> tf.Tensor:
        if args or "targets" in options:
            note_early_call()
        return in_order(*args, **options)

    def in_order(logits: Any = None, labels: Any = None, *rest: Any, **options: Any) -> tf.Tensor:
        labels = options.pop("targets", labels)
        if rest and isinstance(rest[-1], str):
            rest, options["name"] = rest[:-1], rest[-1]
        return loss(labels, logits, *rest, **options)

    return early


sigmoid_cross_entropy_with_logits = _logits_first(tf.nn.sigmoid_cross_entropy_with_logits)
softmax_cross_entropy_with_logits = _logits_first(tf.nn.softmax_cross_entropy_with_logits)
sparse_softmax_cross_entropy_with_logits = _logits_first(
    tf.nn.sparse_softmax_cross_entropy_with_logits
)
