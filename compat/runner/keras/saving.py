"""Saves as 1.15 did, in HDF5, even under the names that today stand for a newer format."""

from typing import Any

from tf_keras.src.engine.training import Model
from tf_keras.src.saving import saving_api
from tf_keras.src.saving.legacy import hdf5_format, save
from tf_keras.src.utils import generic_utils

from compat.runner.keras.lambdas import refuse_foreign_code
from compat.runner.keras.shared_weights import repeat_shared
from compat.runner.patching import patch, put


def _save(
    self: Model,
    filepath: Any,
    overwrite: bool = True,
    include_optimizer: bool = True,
    save_format: str | None = None,
    signatures: Any = None,
    options: Any = None,
) -> None:
    save.save_model(self, filepath, overwrite, include_optimizer, save_format, signatures, options)


patch(generic_utils, "func_load")(refuse_foreign_code)
patch(hdf5_format, "preprocess_weights_for_loading")(repeat_shared)
put(Model, save=_save)
put(saving_api, save_model=save.save_model)
put(saving_api, save_weights=save.save_weights, load_weights=save.load_weights)
