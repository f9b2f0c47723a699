"""The functions under the layers that tf-keras computes otherwise than 1.15 did."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.src import activations, backend

from compat.runner.patching import Function, patch, put


def batch_dot(x: Any, y: Any, axes: int | Sequence[int] | None = None) -> tf.Tensor:
    """A matrix product of the last two axes, in which all earlier axes are batch axes.

    Today only the first is, which gives capsule networks and attention layers another shape.
    """
    x_rank, y_rank = backend.ndim(x), backend.ndim(y)
    if axes is None:
        axes = (x_rank - 1, y_rank - 2)
    x_axis, y_axis = (axes, axes) if isinstance(axes, int) else axes
    rank = max(x_rank, y_rank)
    if rank == 2:
        product = x * y if x_axis == y_axis else tf.transpose(x) * y
        return tf.expand_dims(tf.reduce_sum(product, y_axis), 1)

    x, y = _with_rank(x, rank), _with_rank(y, rank)
    product = tf.matmul(x, y, adjoint_a=x_axis != rank - 1, adjoint_b=y_axis == rank - 1)
    first_added = x_rank + y_rank - 3 if x_rank > y_rank else x_rank - 1
    added = list(range(first_added, first_added + abs(x_rank - y_rank)))
    return tf.squeeze(product, added) if added else product


def _with_rank(x: Any, rank: int) -> Any:
    added = [1] * (rank - backend.ndim(x))
    return tf.reshape(x, tf.concat([tf.shape(x), added], 0)) if added else x


@patch(backend, "ctc_decode")
def _ctc_decode(today: Function, *args: Any, **kwargs: Any) -> tuple[list[tf.Tensor], tf.Tensor]:
    """As wide as the longest decoding. Today each is padded to the length of the input."""
    paths, log_probabilities = today(*args, **kwargs)
    widths = [tf.reduce_max(tf.count_nonzero(path >= 0, 1, dtype=tf.int32)) for path in paths]
    return [path[:, :n] for path, n in zip(paths, widths, strict=True)], log_probabilities


@patch(activations, "softmax")
def _softmax(today: Function, x: Any, axis: int = -1) -> tf.Tensor:
    """Only a matrix shows its logits to a cross-entropy. Others' probabilities get clipped."""
    output = today(x, axis)
    return output if backend.ndim(x) == 2 else tf.identity(output)


class NumpySeeded(backend.RandomGenerator):
    """Takes each op's seed from NumPy, so that `np.random.seed` fixes the draws."""

    def make_legacy_seed(self) -> int:
        return np.random.randint(10_000_000) if self._seed is None else self._seed


put(backend, batch_dot=batch_dot)
# Today a layer's seed goes up by one each time that the layer is used.
put(backend.RandomGenerator, make_legacy_seed=lambda self: self._seed)
