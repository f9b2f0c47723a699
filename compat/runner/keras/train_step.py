"""Refuses a `train_step` of the script's own, which the old `fit` would silently pass over."""

import inspect
from typing import Any

from tf_keras.src.engine import training, training_v1

from compat.runner.names.newer import CURE
from compat.runner.names.unsupported import Unsupported
from compat.runner.patching import Function, patch


def refuse_own(model: Any) -> None:
    step = type(model).train_step
    # Old scripts use the name too, but mostly for a method of inputs and labels.
    if step is not training.Model.train_step and len(inspect.signature(step).parameters) == 2:
        raise Unsupported(f"in TensorFlow 1, fit never called a model's train_step: {CURE}")


@patch(training_v1.Model, "fit")
def _fit(today: Function, model: Any, *args: Any, **kwargs: Any) -> Any:
    refuse_own(model)
    return today(model, *args, **kwargs)
