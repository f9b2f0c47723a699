"""Lets a count that was worked out from uint8 labels size a random tensor, as it did.

`max(labels) + 1` was an int64 under NumPy 1. It now stays a uint8, which the random ops refuse.
"""

from typing import Any

import numpy as np
from tensorflow.python.ops import shape_util

from compat.runner.core.patching import Function, patch


@patch(shape_util, "shape_tensor")
def _shape_tensor(today: Function, shape: Any) -> Any:
    if isinstance(shape, list | tuple):
        shape = [int(size) if isinstance(size, np.uint8) else size for size in shape]
    return today(shape)
