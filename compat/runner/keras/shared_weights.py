"""1.15 lists a shared weight wherever it occurs. Files from tf-keras hold it only once."""

from typing import Any

from compat.runner.patching import Function


def repeat_shared(
    today: Function, layer: Any, weights: list[Any], *args: Any, **kwargs: Any
) -> Any:
    """A patch for `preprocess_weights_for_loading`."""
    listed = [id(weight) for weight in layer.trainable_weights + layer.non_trainable_weights]
    distinct = dict.fromkeys(listed)
    if len(weights) == len(distinct) < len(listed):
        values = dict(zip(distinct, weights, strict=True))
        weights = [values[weight] for weight in listed]
    return today(layer, weights, *args, **kwargs)
