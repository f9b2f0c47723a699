"""tf.contrib.eager.metrics: running means, which log their result if summaries are on."""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import summary_ops_v2

from compat.runner.names.unsupported import Unsupported


class Mean:
    """The weighted mean of all the values that it has been called with."""

    def __init__(self, name: str | None = None, dtype: Any = tf.float64) -> None:
        if not tf.executing_eagerly():
            raise Unsupported(
                "tf.contrib.eager.metrics in graph mode is not supported: use tf.metrics"
            )
        self.name = name or type(self).__name__
        self.dtype = dtype
        self.init_variables()

    def init_variables(self) -> None:
        """Forget all values."""
        self._total = self._weight = tf.zeros([], self.dtype)

    def __call__(self, values: Any, weights: Any = None) -> Any:
        cast = tf.cast(values, self.dtype)
        shares = tf.ones_like(cast) if weights is None else tf.cast(weights, self.dtype)
        self._total += tf.reduce_sum(cast * shares)
        self._weight += tf.reduce_sum(shares)
        return values if weights is None else (values, weights)

    def result(self, write_summary: bool = True) -> tf.Tensor:
        mean = self._total / self._weight
        if write_summary:
            summary_ops_v2.scalar(self.name, mean)
        return mean


class Accuracy(Mean):
    """The weighted share of predictions that equal their labels."""

    def __call__(self, labels: Any, predictions: Any, weights: Any = None) -> Any:  # type: ignore[override]
        tf.assert_equal(tf.shape(labels), tf.shape(predictions), message="the shapes must match")
        super().__call__(tf.equal(labels, predictions), weights)
        return (labels, predictions) if weights is None else (labels, predictions, weights)
