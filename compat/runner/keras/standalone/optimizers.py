"""Keras's optimizers: those that tf-keras keeps from 2.2, with Keras's own clipping."""

import functools
from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import backend, optimizers
from tf_keras.src.optimizers import optimizer_v1

from compat.runner.keras.standalone import keras_1


class Optimizer(optimizer_v1.Optimizer):
    @property
    def learning_rate(self) -> Any:
        """The name that `lr` has had since Keras 2.3."""
        return self.lr

    def get_gradients(self, loss: Any, params: list[Any]) -> list[Any]:
        """`clipnorm` bounds the norm of all gradients together, not that of each."""
        params = tf.nest.flatten(params)
        gradients = backend.gradients(loss, params)
        for gradient, weight in zip(gradients, params, strict=True):
            if gradient is None:
                raise ValueError(
                    f"An operation has `None` for gradient, on the way to {weight.name}"
                )
        if getattr(self, "clipnorm", 0):
            # Dense first: an embedding's rows add up before their norm is taken.
            gradients = [tf.convert_to_tensor(gradient) for gradient in gradients]
            scale = tf.minimum(1.0, self.clipnorm / tf.global_norm(gradients))
            gradients = [scale * gradient for gradient in gradients]
        if getattr(self, "clipvalue", 0):
            dense = map(tf.convert_to_tensor, gradients)
            gradients = [tf.clip_by_value(each, -self.clipvalue, self.clipvalue) for each in dense]
        return gradients


def _from_tf_keras(base: type[Any]) -> type[Optimizer]:
    @functools.wraps(base.__init__)
    def init(self: Optimizer, *args: Any, **kwargs: Any) -> None:
        base.__init__(self, *args, **keras_1.renamed(kwargs, {"learning_rate": "lr"}))

    members = {
        "__init__": init,
        "__module__": __name__,
        "_steps_ahead": int(base.__name__ in ("Adam", "Adamax", "Nadam")),
        "get_updates": keras_1.constraints_may_be_given(base.get_updates),
    }
    return type(base.__name__, (Optimizer, base), members)


SGD = sgd = _from_tf_keras(optimizer_v1.SGD)
RMSprop = rmsprop = _from_tf_keras(optimizer_v1.RMSprop)
Adagrad = adagrad = _from_tf_keras(optimizer_v1.Adagrad)
Adadelta = adadelta = _from_tf_keras(optimizer_v1.Adadelta)
Adam = adam = _from_tf_keras(optimizer_v1.Adam)
Adamax = adamax = _from_tf_keras(optimizer_v1.Adamax)
Nadam = nadam = _from_tf_keras(optimizer_v1.Nadam)

_BY_NAME = {
    cls.__name__.lower(): cls for cls in (SGD, RMSprop, Adagrad, Adadelta, Adam, Adamax, Nadam)
}


def deserialize(config: dict[str, Any], custom_objects: dict[str, Any] | None = None) -> Any:
    name = config["class_name"]
    is_from_tf_keras = "name" in config["config"]
    if name.lower() in _BY_NAME and not is_from_tf_keras and name not in (custom_objects or {}):
        return _BY_NAME[name.lower()].from_config(config["config"])
    return optimizers.deserialize(config, custom_objects)


def get(identifier: Any) -> Any:
    if isinstance(identifier, str):
        identifier = {"class_name": identifier, "config": {}}
    return deserialize(identifier) if isinstance(identifier, dict) else optimizers.get(identifier)
