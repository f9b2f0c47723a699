"""Recognises the errors that old scripts die of in today's NumPy and SciPy."""

from types import ModuleType

_NOT_A_NUMBER = "only 0-dimensional arrays can be converted to Python scalars"


def explain(error: BaseException) -> str | None:
    """One line on which library's change caused `error`, or None if none did."""
    module = _module_that_lacks_a_name(error)
    if module == "scipy.misc":
        return "SciPy has dropped scipy.misc: use Pillow or imageio for images"
    if isinstance(error, TypeError) and str(error) == _NOT_A_NUMBER:
        return "NumPy takes no array as a number any more, even one of one element: use its .item()"
    return None


def _module_that_lacks_a_name(error: BaseException) -> str:
    if isinstance(error, ImportError):
        return error.name or ""
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return error.obj.__name__
    return ""
