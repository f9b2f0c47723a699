"""Tells when a script has failed because it is written for TensorFlow 2 or Keras 3."""

import linecache
import pkgutil
import re
import sys
import traceback

from compat.runner.keras.real.loading import folder_of_keras_3
from compat.runner.names.layout import ROOTS
from compat.runner.names.views import view
from compat.runner.user_code import is_user_code

CURE = "if this script is for TensorFlow 2 or Keras 3, run it with plain `python`"

# The ways in which a script finds out that it is not in eager mode.
_NEEDS_EAGER_MODE = re.compile(
    r"'((Symbolic)?Tensor|RefVariable)' object (has no attribute 'numpy'|cannot be interpreted)"
    r"|(real number.*not '?|format string passed to )((Symbolic)?Tensor|RefVariable)"
    r"|(convert|Using|over|defined for) a symbolic `?(tf\.)?Tensor"
    r"|only (available|support).*(eager|tensorflow v2)"
    r"|session_kwargs.*run_eagerly|Invalid argument .(run_eagerly|jit_compile)"
    r"|'(Ada\w+|Nadam|RMSprop|SGD)' object has no attribute 'apply_gradients'"
)
# A script that has used one of these means to build a graph, so its traceback serves it better.
_GRAPH_NAMES = {"InteractiveSession", "Session", "contrib", "estimator", "placeholder"}

_MISSING_NAME = (
    r"module '(?P<module>[\w.]+)' has no attribute '(?P<name>\w+)'",
    r"cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)'.*",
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
        and not _builds_a_graph(error)
    ):
        return f"this needs eager tensors, but the runner builds a graph for a Session: {CURE}"
    return None


def _builds_a_graph(error: BaseException) -> bool:
    used = _GRAPH_NAMES.intersection(vars(view("tensorflow")))
    if "keras.engine" not in sys.modules:
        return bool(used)
    # Keras 2.2.4 uses these names too, so the script must show them.
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    files = {frame.f_code.co_filename for frame in frames if is_user_code(frame.f_globals)}
    source = "".join(line for file in files for line in linecache.getlines(file))
    return any(f".{name}" in source for name in used)


def _exists_today(path: str) -> bool:
    root, *modules, name = path.replace("tensorflow.keras", "keras").split(".")
    if root == "keras":  # without the runner that is Keras 3, whose modules only list their names
        listing = folder_of_keras_3().joinpath(*modules, "__init__.py")
        return listing.is_file() and bool(re.search(rf" as {name}\b", listing.read_text("utf-8")))
    if root not in ROOTS or path.startswith("tensorflow.python."):
        return False
    try:
        pkgutil.resolve_name(path)
    except AttributeError, ImportError:
        return False
    return True
