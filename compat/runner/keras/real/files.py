"""Keras's HDF5 files, read and written as h5py 2 did."""

import sys
from typing import Any

import h5py
import numpy as np
from keras.utils import conv_utils, generic_utils

from compat.runner.keras.lambdas import refuse_foreign_code
from compat.runner.patching import Function, patch


def _by_keras() -> bool:
    return sys._getframe(3).f_globals.get("__name__", "").startswith("keras.")


@patch(h5py.AttributeManager, "__getitem__")
def _text_as_bytes(today: Function, attributes: Any, name: str) -> Any:
    value = today(attributes, name)
    text = _by_keras() and h5py.check_string_dtype(attributes.get_id(name).dtype)
    # Keras wrote bytes; tf-keras writes that one setting as text.
    if not text or text.length or (text.encoding != "ascii" and name != "training_config"):
        return value
    encoded = [each.encode(errors="surrogateescape") for each in np.ravel(np.array(value, object))]
    return encoded[0] if isinstance(value, str) else np.array(encoded, "S")


@patch(h5py.AttributeManager, "__setitem__")
def _names_of_one_length(today: Function, attributes: Any, name: str, value: Any) -> None:
    """Keras on h5py 2 cannot read a list of names in any other form."""
    today(attributes, name, np.asarray(value) if isinstance(value, list) and _by_keras() else value)


@patch(conv_utils, "convert_kernel")
def _flip(today: Function, kernel: Any) -> np.ndarray:
    """For the weights of Theano. Keras indexes with a list of slices, which NumPy now refuses."""
    rank = np.ndim(kernel)
    return np.flip(kernel, tuple(range(rank - 2))).copy() if 3 <= rank <= 5 else today(kernel)


patch(generic_utils, "func_load")(refuse_foreign_code)
