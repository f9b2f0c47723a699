"""The common spellings of Keras 2.3 and later, with the numbers of 2.2.4."""

import sys
from types import ModuleType
from typing import Any

import keras
from keras import callbacks, optimizers

from compat.runner.keras.real import ops
from compat.runner.keras.train_step import refuse_own
from compat.runner.patching import Function, add, patch, renamed


class Logs(dict[str, Any]):
    """Keyed "acc" as in Keras 2.2, and also found under "accuracy"."""

    def __missing__(self, key: str) -> Any:
        if key.endswith("accuracy") and key.removesuffix("uracy") in self:
            return self[key.removesuffix("uracy")]
        raise KeyError(key)

    def get(self, key: str, default: Any = None) -> Any:  # type: ignore[override]
        try:
            return self[key]
        except KeyError:
            return default


@patch(callbacks.CallbackList, "on_batch_end", "on_epoch_end")
def _hand_out_logs(today: Function, listeners: Any, number: int, logs: Any = None) -> None:
    shared = Logs(logs or {})
    today(listeners, number, shared)
    if logs:
        logs.update(shared)


@patch(callbacks.History, "on_train_begin")
def _start_history(today: Function, history: Any, logs: Any = None) -> None:
    today(history, logs)
    history.history = Logs()


@patch(callbacks.ModelCheckpoint, "on_epoch_end")
def _name_checkpoint(today: Function, checkpoint: Any, epoch: int, logs: Any = None) -> None:
    in_full = {f"{key}uracy": value for key, value in (logs or {}).items() if key.endswith("acc")}
    today(checkpoint, epoch, in_full | (logs or {}))


@patch(keras.Sequential, "add")
def _start_from_input(today: Function, model: Any, layer: Any) -> None:
    source, *_ = getattr(layer, "_keras_history", [None])
    layer = source if isinstance(source, keras.layers.InputLayer) else layer
    today(model, layer)
    if isinstance(layer, keras.layers.InputLayer):
        model._given_input = {"class_name": "InputLayer", "config": layer.get_config()}


@patch(keras.Sequential, "get_config")
def _save_the_input(today: Function, model: Any) -> dict[str, Any]:
    """2.2.4 leaves it out, and then cannot load the model."""
    config = today(model)
    if hasattr(model, "_given_input"):
        config["layers"].insert(0, dict(model._given_input))
    return config


for _name in ("Adadelta", "Adagrad", "Adam", "Adamax", "Nadam", "RMSprop", "SGD"):
    patch(getattr(optimizers, _name), "__init__")(renamed(learning_rate="lr"))
    add(getattr(optimizers, _name), learning_rate=property(lambda optimizer: optimizer.lr))
patch(keras.Model, "fit")(refuse_own)

_saving = ModuleType("keras.saving")
add(_saving, load_model=keras.models.load_model, save_model=keras.models.save_model)
add(keras, Layer=keras.layers.Layer, ops=ops, saving=_saving)
sys.modules |= {"keras.ops": ops, "keras.saving": _saving}
