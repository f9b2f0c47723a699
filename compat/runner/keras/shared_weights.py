"""1.15 lists a shared weight wherever it occurs. Files from tf-keras hold it only once."""

from collections.abc import Iterator
from typing import Any

from compat.runner.patching import Function


def repeat_shared(
    today: Function, layer: Any, weights: list[Any], *args: Any, **kwargs: Any
) -> Any:
    """A patch for `preprocess_weights_for_loading`."""
    listed = layer.trainable_weights + layer.non_trainable_weights
    if len(weights) < len(listed):
        places = dict(_places(layer))
        distinct = dict.fromkeys(places[id(weight)] for weight in listed)
        if len(weights) == len(distinct):
            values = dict(zip(distinct, weights, strict=True))
            weights = [values[places[id(weight)]] for weight in listed]
    return today(layer, weights, *args, **kwargs)


def _places(layer: Any) -> Iterator[tuple[int, tuple[str, int]]]:
    """By its layer's name, as Keras 2.2.4 rebuilds a layer once for each model that shares it."""
    yield from ((id(weight), (layer.name, place)) for place, weight in enumerate(layer.weights))
    for inner in getattr(layer, "layers", ()):
        yield from _places(inner)
