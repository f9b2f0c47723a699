"""NumPy as it was in 1.18, the last that TensorFlow 1.15 took."""

import sys
from typing import Any

from compat.runner.libraries.numpy import arguments, names, numbers, windows_integers


def restore(np: Any) -> None:
    names.restore(np)
    arguments.restore(np)
    numbers.restore(np)
    if sys.platform == "win32":
        windows_integers.restore(np)
    np.set_printoptions(legacy="1.21")  # [0.5], not [np.float32(0.5)]
