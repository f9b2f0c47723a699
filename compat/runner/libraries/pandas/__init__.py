"""pandas as it was in 0.25, when TensorFlow 1.15 came out."""

from typing import Any

from compat.runner.libraries.pandas import methods, views


def restore(pandas: Any) -> None:
    methods.restore()
    views.restore()
