"""What can be a shape, and what a number."""

from typing import Any

import numpy as np
from tensorflow.python.framework import ops
from tensorflow.python.ops import resource_variable_ops, shape_util

from compat.runner.patching import Function, patch


@patch(shape_util, "shape_tensor")
def _shape_tensor(today: Function, shape: Any) -> Any:
    """`max(labels) + 1` was an int64 under NumPy 1. A uint8 now stays one, which is refused."""
    if isinstance(shape, list | tuple):
        shape = [int(size) if isinstance(size, np.uint8) else size for size in shape]
    return today(shape)


@patch(ops._EagerTensorBase, "__float__", "__int__")
@patch(resource_variable_ops.BaseResourceVariable, "__float__", "__int__")
def _as_number(today: Function, value: Any) -> Any:
    """A tensor of one element was a number, whatever its rank."""
    if value.shape.rank and value.shape.num_elements() == 1:
        return getattr(value.numpy().reshape(()), today.__name__)()
    return today(value)
