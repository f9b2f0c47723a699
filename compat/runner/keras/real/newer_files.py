"""Opens the models that tf-keras wrote, as `import keras` did in this project's release 0.2."""

from typing import Any

from keras import backend, optimizers
from keras.engine import saving
from keras.utils import generic_utils

from compat.runner.keras.shared_weights import repeat_shared
from compat.runner.patching import Function, patch

# Settings that 2.2.4 lacks, at the values that change nothing. At any other, Keras refuses them.
_IDLE = {
    "groups": 1,
    "keepdims": False,
    "optional": False,
    "ragged": False,
    "renorm": False,
    "robust_masking": False,
    "synchronized": False,
    "time_major": False,
    "zero_output_for_mask": False,
}
_IDLE_IN: dict[str, dict[str, Any]] = {
    "Embedding": {"sparse": False},
    "LocallyConnected1D": {"implementation": 1},
    "LocallyConnected2D": {"implementation": 1},
}
_WHERE_THE_CODE_WAS = {"module", "output_shape_module"}


@patch(generic_utils, "deserialize_keras_object")
def _deserialize(
    today: Function, identifier: Any, module_objects: Any = None, *args: Any, **kwargs: Any
) -> Any:
    if isinstance(identifier, dict) and isinstance(identifier.get("config"), dict):
        kind = identifier.get("class_name", "")
        if kind in ("L1", "L2"):
            identifier = identifier | {"class_name": "L1L2"}
        elif kind in (module_objects or ()):  # a user's own class keeps all its settings
            identifier = identifier | {"config": _as_in_2_2_4(kind, identifier["config"])}
    return today(identifier, module_objects, *args, **kwargs)


def _as_in_2_2_4(kind: Any, config: dict[str, Any]) -> dict[str, Any]:
    idle = _IDLE | _IDLE_IN.get(kind, {})
    kept = {name: value for name, value in config.items() if (name, value) not in idle.items()}
    match kind, kept:
        case "BatchNormalization", {"axis": [axis]}:
            return kept | {"axis": axis}
        case "Lambda", _:
            return {name: kept[name] for name in kept.keys() - _WHERE_THE_CODE_WAS}
    return kept


@patch(optimizers.Nadam, "set_weights")
def _with_product_of_momenta(today: Function, nadam: Any, state: list[Any]) -> None:
    """Release 0.2 saved it in second place. Keras 2.2.4 does not save it."""
    if len(state) == len(nadam.weights) + 1 and not state[1].shape:
        backend.set_value(nadam.m_schedule, state[1])
        state = [state[0], *state[2:]]
    today(nadam, state)


patch(saving, "preprocess_weights_for_loading")(repeat_shared)
