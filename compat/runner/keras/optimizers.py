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


@patch(OptimizerV2, "minimize")
def _minimize(
    today: Function, optimizer: Any, loss: Any, var_list: Any, *args: Any, **kwargs: Any
) -> Any:
    """Only the `fit` of eager mode passes a tape. It never clipped."""
    if (tape := kwargs.get("tape")) is None:
        return today(optimizer, loss, var_list, *args, **kwargs)
    weights = _each_once(var_list)
    return optimizer.apply_gradients(zip(tape.gradient(loss, weights), weights, strict=True))


@patch(OptimizerV2, "get_updates")
def _get_updates(today: Function, optimizer: OptimizerV2, loss: Any, params: Any) -> list[Any]:
    return today(optimizer, loss, _each_once(params))


def _each_once(weights: Any) -> list[Any]:
    """A model lists a shared weight wherever it occurs."""
    return list({id(weight): weight for weight in weights}.values())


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
    first.
    """
    variable = optimizer.iterations
    count = optimizer.iterations = tf.identity(variable.assign_add(1))
    count.assign_add = lambda _one: count
    try:
        updates = today(optimizer, loss, _each_once(params))
        optimizer.weights = [variable if each is count else each for each in optimizer.weights]
    finally:
        optimizer.iterations = variable
    return updates


put(OptimizerV2, _transform_gradients=_transform_gradients)
patch(optimizer_v1.TFOptimizer, "get_updates")(_get_updates)
put(Adagrad, from_config=classmethod(_adagrad_from_config))
for _name in ("Adadelta", "Adagrad", "Adam", "Adamax", "Nadam", "RMSprop", "SGD"):
    patch(getattr(optimizer_v1, _name), "get_updates")(_count_first)
