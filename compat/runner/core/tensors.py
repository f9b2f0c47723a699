"""What a script sees of a tensor: its type, and its value inside a `py_func`."""

import ctypes
from typing import Any

import numpy as np
from tensorflow.python.framework import ops
from tensorflow.python.ops import script_ops

from compat.runner.patching import Function, called_by_user, patch


@patch(script_ops.FuncRegistry, "__call__")
def _hand_over_copies(today: Function, registry: Any, token: Any, device: Any, args: Any) -> Any:
    """Today's arrays are the tensors' own memory, be it a variable's or a data set's."""
    copies = [value.copy() if isinstance(value, np.ndarray) else value for value in args]
    return today(registry, token, device, copies)


# `tf.Tensor` was the very type of a graph's tensors, and the base of the eager ones.
Tensor = ops.SymbolicTensor


class _AnyTensor(type):
    def __instancecheck__(cls, value: object) -> bool:
        if type(value) is ops.EagerTensor and cls is Tensor:
            return called_by_user()
        return super().__instancecheck__(value)


# This is `Tensor.__class__ = _AnyTensor`, which Python refuses for a class made by `type` itself.
_TYPE_OFFSET = object.__basicsize__ - ctypes.sizeof(ctypes.c_void_p)  # in PyObject
ctypes.py_object.from_address(id(Tensor) + _TYPE_OFFSET).value = _AnyTensor  # type: ignore[assignment]
Tensor.__name__ = Tensor.__qualname__ = "Tensor"
