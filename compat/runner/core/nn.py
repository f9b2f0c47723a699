"""The functions of tf.nn whose arguments tf.compat.v1 reads differently from 1.15."""

import functools
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from compat.runner.names.unsupported import Unsupported


def _by_name_only(loss: Callable[..., tf.Tensor]) -> Callable[..., tf.Tensor]:
    """Refuse `loss(logits, labels)` as 1.15 did. Today it would run, with the two swapped."""

    @functools.wraps(loss, assigned=("__name__", "__qualname__", "__doc__"))
    def checked(_sentinel: Any = None, *args: Any, **kwargs: Any) -> tf.Tensor:
        if _sentinel is not None:
            raise Unsupported(
                f"tf.nn.{loss.__name__} with unnamed arguments is not supported: "
                "their order has changed; use logits=... and labels=..."
            )
        return loss(*args, **kwargs)

    return checked


sigmoid_cross_entropy_with_logits = _by_name_only(tf.nn.sigmoid_cross_entropy_with_logits)
softmax_cross_entropy_with_logits = _by_name_only(tf.nn.softmax_cross_entropy_with_logits)
sparse_softmax_cross_entropy_with_logits = _by_name_only(
    tf.nn.sparse_softmax_cross_entropy_with_logits
)
