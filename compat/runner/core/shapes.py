"""Lets a count that was worked out from MNIST's labels size a random tensor, as it did.

`max(labels) + 1` was an int64 under NumPy 1. It now stays a uint8, which the random ops refuse.
"""

import functools
from typing import Any


def accept_small_integers() -> None:
    import numpy as np
    from tensorflow.python.ops import shape_util

    shape_tensor_now = shape_util.shape_tensor

    @functools.wraps(shape_tensor_now)
    def shape_tensor(shape: Any) -> Any:
        if isinstance(shape, list | tuple):
            shape = [int(size) if isinstance(size, np.uint8) else size for size in shape]
        return shape_tensor_now(shape)

    shape_util.shape_tensor = shape_tensor
