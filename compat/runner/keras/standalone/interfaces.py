"""keras.legacy.interfaces, whose decorators scripts copied along with Keras's own classes."""

from collections.abc import Callable
from typing import Any

from compat.runner.keras.standalone.keras_1 import constraints_may_be_given

legacy_get_updates_support = constraints_may_be_given


def __getattr__(name: str) -> Callable[[Any], Any]:
    """A script's own layer keeps the arguments that it declares, and gains none from Keras 1."""
    if name.startswith("legacy_") and name.endswith("_support"):
        return lambda function: function
    raise AttributeError(name)
