"""The metrics that Keras computed otherwise than tf.keras."""

from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import metrics

from compat.runner.keras.standalone import losses


def binary_accuracy(y_true: Any, y_pred: Any) -> tf.Tensor:
    """Rounds where tf.keras compares with 0.5, which shows once outputs leave 0 to 1."""
    return tf.reduce_mean(tf.cast(tf.equal(y_true, tf.round(y_pred)), y_pred.dtype), -1)


def top_k_categorical_accuracy(y_true: Any, y_pred: Any, k: int = 5) -> tf.Tensor:
    return tf.reduce_mean(metrics.top_k_categorical_accuracy(y_true, y_pred, k), -1)


def sparse_top_k_categorical_accuracy(y_true: Any, y_pred: Any, k: int = 5) -> tf.Tensor:
    return tf.reduce_mean(metrics.sparse_top_k_categorical_accuracy(y_true, y_pred, k), -1)


_BY_NAME = losses.BY_NAME | {
    metric.__name__: metric
    for metric in (binary_accuracy, top_k_categorical_accuracy, sparse_top_k_categorical_accuracy)
}


def deserialize(config: Any, custom_objects: dict[str, Any] | None = None) -> Any:
    return metrics.deserialize(config, _BY_NAME | (custom_objects or {}))


def get(identifier: Any) -> Any:
    return deserialize(identifier) if isinstance(identifier, str) else metrics.get(identifier)
