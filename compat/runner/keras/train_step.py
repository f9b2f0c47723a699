"""Refuses a `train_step` of the script's own, which the old `fit` would silently pass over."""

import inspect
from typing import Any

from compat.runner.names.newer import CURE
from compat.runner.names.unsupported import Unsupported
from compat.runner.patching import Function, patch


@patch("tf_keras.src.engine.training_v1:Model", "fit")
def refuse_own(today: Function, model: Any, *args: Any, **kwargs: Any) -> Any:
    step: Any = getattr(type(model), "train_step", None)
    is_own = inspect.isfunction(step) and not step.__module__.startswith("tf_keras.")
    # Old scripts use the name too, but mostly for a method of inputs and labels.
    if is_own and len(inspect.signature(step).parameters) == 2:
        raise Unsupported(f"in TensorFlow 1, fit never called a model's train_step: {CURE}")
    return today(model, *args, **kwargs)
