"""The optimizers of tf.keras, as they were in 1.15."""

from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src.optimizers import optimizer_v1
from tf_keras.src.optimizers.legacy.adagrad import Adagrad
from tf_keras.src.optimizers.legacy.optimizer_v2 import OptimizerV2

from compat.runner.patching import Function, patch, put

Pairs = list[tuple[Any, Any]]


# 1.15 clipped gradients as it computed them, by norm and then by value. Today they are clipped as
# they are applied, in the reverse order.
def _clipped(optimizer: OptimizerV2, pairs: Pairs) -> Pairs:
    return optimizer._clipvalue_fn(optimizer._clipnorm_fn(pairs))


@patch(OptimizerV2, "get_gradients")
def _get_gradients(today: Function, optimizer: OptimizerV2, loss: Any, params: Any) -> list[Any]:
    pairs = list(zip(today(optimizer, loss, params), tf.nest.flatten(params), strict=True))
    return [gradient for gradient, _ in _clipped(optimizer, pairs)]


@patch(OptimizerV2, "_compute_gradients")
def _compute_gradients(today: Function, optimizer: OptimizerV2, *args: Any, **kwargs: Any) -> Pairs:
    return _clipped(optimizer, today(optimizer, *args, **kwargs))


def _transform_gradients(optimizer: OptimizerV2, pairs: Pairs) -> Pairs:
    for transform in (optimizer._global_clipnorm_fn, *optimizer.gradient_transformers):
        pairs = transform(pairs)
    return pairs


def _adagrad_from_config(
    cls: type[Adagrad], config: dict[str, Any], custom_objects: Any = None
) -> Adagrad:
    """An Adagrad that is made from its name starts its accumulators at 0, not 0.1."""
    return super(Adagrad, cls).from_config(
        {"initial_accumulator_value": 0.0, **config}, custom_objects
    )


def _count_first(today: Function, optimizer: Any, loss: Any, params: Any) -> list[Any]:
    """Keras 2.2's optimizers read their count of steps while they added to it.

    On 1.15 the addition nearly always won that race, and today it loses. Here it always comes
    first. An optimizer's `_steps_ahead` is what it then added for the step in hand, a second time.
    """
    variable = optimizer.iterations
    count = optimizer.iterations = tf.identity(variable.assign_add(1))

    def instead_of_adding(_one: int) -> tf.Tensor:
        optimizer.iterations = count + getattr(optimizer, "_steps_ahead", 0)
        return count

    count.assign_add = instead_of_adding
    try:
        updates = today(optimizer, loss, params)
        optimizer.weights = [
            variable if each is optimizer.iterations else each for each in optimizer.weights
        ]
    finally:
        optimizer.iterations = variable
    return updates


put(OptimizerV2, _transform_gradients=_transform_gradients)
put(Adagrad, from_config=classmethod(_adagrad_from_config))
for _name in ("Adadelta", "Adagrad", "Adam", "Adamax", "Nadam", "RMSprop", "SGD"):
    patch(getattr(optimizer_v1, _name), "get_updates")(_count_first)
