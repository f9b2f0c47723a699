"""The losses that Keras computed otherwise than tf.keras."""

from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import losses

from compat.runner.keras.standalone import backend


def categorical_crossentropy(y_true: Any, y_pred: Any, from_logits: bool = False) -> tf.Tensor:
    return backend.categorical_crossentropy(_like(y_pred, y_true), y_pred, from_logits)


def sparse_categorical_crossentropy(
    y_true: Any, y_pred: Any, from_logits: bool = False
) -> tf.Tensor:
    return backend.sparse_categorical_crossentropy(y_true, y_pred, from_logits)


def binary_crossentropy(y_true: Any, y_pred: Any, from_logits: bool = False) -> tf.Tensor:
    each = backend.binary_crossentropy(_like(y_pred, y_true), y_pred, from_logits)
    return tf.reduce_mean(each, -1)


# tf.keras reads labels of 0 and 1 as -1 and 1. These take them as they are.
def hinge(y_true: Any, y_pred: Any) -> tf.Tensor:
    return tf.reduce_mean(tf.maximum(1.0 - y_true * y_pred, 0.0), -1)


def squared_hinge(y_true: Any, y_pred: Any) -> tf.Tensor:
    return tf.reduce_mean(tf.square(tf.maximum(1.0 - y_true * y_pred, 0.0)), -1)


def cosine_proximity(y_true: Any, y_pred: Any) -> tf.Tensor:
    return -losses.cosine_proximity(y_true, y_pred)


cosine = cosine_proximity

BY_NAME = {
    "cosine": cosine,
    **{
        loss.__name__: loss
        for loss in (
            categorical_crossentropy,
            sparse_categorical_crossentropy,
            binary_crossentropy,
            hinge,
            squared_hinge,
            cosine_proximity,
        )
    },
}


def _like(y_pred: Any, y_true: Any) -> tf.Tensor:
    return tf.cast(y_true, tf.convert_to_tensor(y_pred).dtype.base_dtype)


def deserialize(name: Any, custom_objects: dict[str, Any] | None = None) -> Any:
    return losses.deserialize(name, BY_NAME | (custom_objects or {}))


def get(identifier: Any) -> Any:
    return deserialize(identifier) if isinstance(identifier, str) else losses.get(identifier)
