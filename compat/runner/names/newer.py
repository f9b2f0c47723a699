"""Tells when a script has failed because it is written for TensorFlow 2 or Keras 3."""

import pkgutil
import re
import sys

from compat.runner.names.layout import ROOTS
from compat.runner.names.views import view

CURE = "if this script is for TensorFlow 2 or Keras 3, run it with plain `python`"

# The ways in which a script finds out that it is not in eager mode.
_NEEDS_EAGER_MODE = re.compile(
    r"'(SymbolicTensor|RefVariable)' object (has no attribute 'numpy'|cannot be interpreted)"
    r"|(real number.*not '?|format string passed to )(SymbolicTensor|RefVariable)"
    r"|(convert|Using|over|defined for) a symbolic `?(tf\.)?Tensor"
    r"|only (available|support).*(eager|tensorflow v2)"
    r"|session_kwargs.*run_eagerly"
    r"|'(Ada\w+|Nadam|RMSprop|SGD)' object has no attribute 'apply_gradients'"
)
# A script that has used one of these means to build a graph, so its traceback serves it better.
_GRAPH_NAMES = {"InteractiveSession", "Session", "contrib", "estimator", "placeholder"}

_MISSING_NAME = (
    r"module '(?P<module>[\w.]+)' has no attribute '(?P<name>\w+)'",
    r"cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)'",
    r"No module named '(?P<module>[\w.]+)\.(?P<name>\w+)'",
)


def explain(error: BaseException) -> str | None:
    """One line on `error` if it may come of using the runner where none is needed."""
    tensorflow = sys.modules.get("tensorflow")
    if tensorflow is None:
        return None
    for pattern in _MISSING_NAME:
        missing = re.fullmatch(pattern, str(error))
        if missing and _exists_today(path := missing.expand(r"\g<module>.\g<name>")):
            return f"the runner has no {path}: {CURE}"
    if (
        _NEEDS_EAGER_MODE.search(str(error))
        and not tensorflow.executing_eagerly()
        and _GRAPH_NAMES.isdisjoint(vars(view("tensorflow")))
    ):
        return f"this needs eager tensors, but the runner builds a graph for a Session: {CURE}"
    return None


def _exists_today(path: str) -> bool:
    if path.partition(".")[0] not in ROOTS or path.startswith("tensorflow.python."):
        return False
    try:  # without the runner, tf.keras is Keras 3
        pkgutil.resolve_name(path.replace("tensorflow.keras", "keras"))
    except AttributeError, ImportError:
        return False
    return True
