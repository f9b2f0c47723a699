"""NumPy as it was in 1.18, the last that TensorFlow 1.15 took."""

from typing import Any

from compat.runner.libraries.numpy import arguments, names, numbers


def restore(np: Any) -> None:
    names.restore(np)
    arguments.restore(np)
    numbers.restore(np)
    np.set_printoptions(legacy="1.21")  # [0.5], not [np.float32(0.5)]
