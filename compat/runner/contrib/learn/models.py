"""`learn.models` and `learn.ops`: a `model_fn`'s first layer, and the last with its loss."""

from contextlib import suppress
from typing import Any

import tensorflow.compat.v1 as tf

from compat.runner.core.seeds.count import counts_as


def linear_regression(
    x: Any, y: Any, init_mean: float | None = None, init_stddev: float = 1.0
) -> tuple[tf.Tensor, tf.Tensor]:
    return mean_squared_error_regressor(
        x, y, *_weights("linear_regression", x, y, init_mean, init_stddev)
    )


def logistic_regression(
    x: Any,
    y: Any,
    class_weight: Any = None,
    init_mean: float | None = None,
    init_stddev: float = 1.0,
) -> tuple[tf.Tensor, tf.Tensor]:
    weights, bias = _weights("logistic_regression", x, y, init_mean, init_stddev)
    if class_weight is None:
        with suppress(KeyError):
            class_weight = tf.get_default_graph().get_tensor_by_name("class_weight:0")
    return softmax_classifier(x, y, weights, bias, class_weight)


def linear_regression_zero_init(x: Any, y: Any) -> tuple[tf.Tensor, tf.Tensor]:
    return linear_regression(x, y, init_mean=0.0, init_stddev=0.0)


def logistic_regression_zero_init(x: Any, y: Any) -> tuple[tf.Tensor, tf.Tensor]:
    return logistic_regression(x, y, init_mean=0.0, init_stddev=0.0)


def mean_squared_error_regressor(
    tensor_in: Any, labels: Any, weights: Any, biases: Any, name: str | None = None
) -> tuple[tf.Tensor, tf.Tensor]:
    with tf.name_scope(name, "mean_squared_error_regressor"):
        predictions = tf.nn.xw_plus_b(tensor_in, weights, biases)
        predictions = tf.squeeze(predictions, 1) if labels.shape.rank == 1 else predictions
        return predictions, tf.losses.mean_squared_error(labels, predictions)


def softmax_classifier(
    tensor_in: Any,
    labels: Any,
    weights: Any,
    biases: Any,
    class_weight: Any = None,
    name: str | None = None,
) -> tuple[tf.Tensor, tf.Tensor]:
    with tf.name_scope(name, "softmax_classifier"):
        logits = tf.nn.xw_plus_b(tensor_in, weights, biases)
        if class_weight is not None:
            logits *= class_weight
        return tf.nn.softmax(logits), tf.losses.softmax_cross_entropy(labels, logits)


def embedding_lookup(params: Any, ids: Any, name: str = "embedding_lookup") -> tf.Tensor:
    params, ids = tf.convert_to_tensor(params), tf.convert_to_tensor(ids)
    with counts_as(11):
        return tf.nn.embedding_lookup(params, ids, name=name)


def categorical_variable(
    tensor_in: Any, n_classes: int, embedding_size: int, name: str
) -> tf.Tensor:
    with tf.variable_scope(name):
        table = tf.get_variable(f"{name}_embeddings", [n_classes, embedding_size])
        return embedding_lookup(table, tensor_in)


def _weights(scope: str, x: Any, y: Any, mean: float | None, stddev: float) -> tuple[Any, Any]:
    units = 1 if y.shape.rank == 1 else y.shape[-1]
    initializer = None if mean is None else tf.random_normal_initializer(mean, stddev)
    with tf.variable_scope(scope, initializer=initializer, dtype=x.dtype.base_dtype):
        tf.summary.histogram(f"{scope}.x", x)
        tf.summary.histogram(f"{scope}.y", y)
        weights, bias = (
            tf.get_variable("weights", [x.shape[1], units]),
            tf.get_variable("bias", [units]),
        )
        tf.summary.histogram(f"{scope}.weights", weights)
        tf.summary.histogram(f"{scope}.bias", bias)
        return weights, bias
