"""The optimizers of tf.keras, as they were in 1.15."""

import functools
from collections.abc import Callable
from typing import Any

from tensorflow import nest
from tf_keras.src.optimizers.legacy.adagrad import Adagrad
from tf_keras.src.optimizers.legacy.optimizer_v2 import OptimizerV2


def _clipped(self: OptimizerV2, pairs: list[Any]) -> list[Any]:
    """Clip by norm and then by value. Today's order is the reverse."""
    return self._clipvalue_fn(self._clipnorm_fn(pairs))


def _clip_while_computing() -> None:
    """1.15 clipped gradients as it computed them, and applied whatever it was given."""
    get_gradients, compute_gradients = OptimizerV2.get_gradients, OptimizerV2._compute_gradients

    def get_clipped(self: OptimizerV2, loss: Any, params: Any) -> list[Any]:
        gradients = get_gradients(self, loss, params)
        pairs = _clipped(self, list(zip(gradients, nest.flatten(params), strict=True)))
        return [gradient for gradient, _ in pairs]

    def compute_clipped(self: OptimizerV2, *args: Any, **kwargs: Any) -> list[Any]:
        return _clipped(self, compute_gradients(self, *args, **kwargs))

    def transform(self: OptimizerV2, pairs: list[Any]) -> list[Any]:
        for step in (self._global_clipnorm_fn, *self.gradient_transformers):
            pairs = step(pairs)
        return pairs

    OptimizerV2.get_gradients = get_clipped
    OptimizerV2._compute_gradients = compute_clipped
    OptimizerV2._transform_gradients = transform


def _starting_at_zero(from_config: Callable[..., Adagrad]) -> Any:
    """An Adagrad that is made from its name starts its accumulators at 0, not 0.1."""

    @functools.wraps(from_config)
    def old_from_config(cls: type, config: dict[str, Any], custom_objects: Any = None) -> Adagrad:
        return from_config(cls, {"initial_accumulator_value": 0.0, **config}, custom_objects)

    return classmethod(old_from_config)


def restore() -> None:
    _clip_while_computing()
    Adagrad.from_config = _starting_at_zero(Adagrad.from_config.__func__)
