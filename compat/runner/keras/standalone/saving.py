"""A model in one HDF5 file, with what it was compiled with and its optimizer's state."""

import json
import os
import warnings
from contextlib import nullcontext
from typing import Any

import h5py
import numpy as np
from tf_keras.src.optimizers.optimizer_v1 import TFOptimizer
from tf_keras.src.saving.legacy import hdf5_format
from tf_keras.src.saving.legacy.saved_model import json_utils
from tf_keras.src.utils.io_utils import ask_to_proceed_with_overwrite

from compat.runner.keras.standalone import optimizers

_SETTINGS = ("loss", "metrics", "weighted_metrics", "sample_weight_mode", "loss_weights")


def _opened(file: Any, mode: str) -> Any:
    return nullcontext(file) if isinstance(file, h5py.File) else h5py.File(file, mode)


def save_model(
    model: Any, filepath: Any, overwrite: bool = True, include_optimizer: bool = True
) -> None:
    if not overwrite and os.path.isfile(filepath) and not ask_to_proceed_with_overwrite(filepath):
        return
    model.to_json()  # a model that cannot be saved fails here, before the old file is gone
    optimizer = model.optimizer if include_optimizer else None
    with _opened(filepath, "w") as file:
        hdf5_format.save_model_to_hdf5(model, file, include_optimizer=False)
        if optimizer is None or isinstance(optimizer, TFOptimizer):
            return
        settings = {name: getattr(model, name, None) for name in _SETTINGS}
        file.attrs["training_config"] = json.dumps(
            {"optimizer_config": optimizer, **settings}, default=json_utils.get_json_type
        )
        hdf5_format.save_optimizer_weights_to_hdf5_group(file, optimizer)


def load_model(filepath: Any, custom_objects: Any, compile: bool) -> Any:
    with _opened(filepath, "r") as file:
        model = hdf5_format.load_model_from_hdf5(file, custom_objects, compile=False)
        if not compile or "training_config" not in file.attrs:
            return model
        saved = json.loads(file.attrs["training_config"])
        optimizer = optimizers.deserialize(saved["optimizer_config"], custom_objects)
        model.compile(optimizer, **{name: saved.get(name) for name in _SETTINGS})
        if "optimizer_weights" in file:
            state = hdf5_format.load_optimizer_weights_from_hdf5_group(file)
            model._make_train_function()
            _restore(model.optimizer, state)
    return model


def _restore(optimizer: Any, state: list[Any]) -> None:
    if type(optimizer) is optimizers.Nadam and len(state) == len(optimizer.weights) - 1:
        state.insert(1, np.float32(1))  # Keras did not save the product of the momenta
    try:
        optimizer.set_weights(state)
    except ValueError:
        warnings.warn(
            "The optimizer's saved state does not fit, so it starts afresh.", stacklevel=4
        )
