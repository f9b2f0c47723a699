"""The real TensorFlow, once the script has started it. An import here might get the runner's."""

import sys
from typing import Any


def v1() -> Any:
    return sys.modules["tensorflow"].compat.v1


def internal(name: str) -> Any:
    return sys.modules[f"tensorflow.python.{name}"]
