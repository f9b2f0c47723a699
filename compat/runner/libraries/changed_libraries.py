"""Recognises the errors that old scripts die of in today's NumPy, SciPy and Keras."""

import traceback
from types import ModuleType

_NOT_A_NUMBER = "only 0-dimensional arrays can be converted to Python scalars"


def explain(error: BaseException) -> str | None:
    """One line on which library's change caused `error`, or None if none did."""
    module = _module_that_lacks_a_name(error)
    if module == "scipy.misc":
        return "SciPy has dropped scipy.misc: use Pillow or imageio for images"
    if module.startswith("keras.") or _is_keras_in_graph_mode(error):
        return "`import keras` is now Keras 3, which has no TensorFlow 1 API: use tensorflow.keras"
    if isinstance(error, TypeError) and str(error) == _NOT_A_NUMBER:
        return "NumPy takes no array as a number any more, even one of one element: use its .item()"
    return None


def _module_that_lacks_a_name(error: BaseException) -> str:
    if isinstance(error, ImportError):
        return error.name or ""
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return error.obj.__name__
    return ""


def _is_keras_in_graph_mode(error: BaseException) -> bool:
    frames = traceback.walk_tb(error.__traceback__)
    return (
        isinstance(error, RuntimeError)
        and "eager" in str(error)
        and any(frame.f_globals.get("__name__", "").startswith("keras.") for frame, _ in frames)
    )
