"""How NumPy's scalars and one-element arrays mixed with Python's numbers, and how ties sorted."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

from compat.runner.patching import called_by_user, patch, put

_WIDER: dict[type, type] = {
    **dict.fromkeys([np.int8, np.uint8, np.int16, np.uint16, np.int32, np.uint32], np.int64),
    **dict.fromkeys([np.float16, np.float32], np.float64),
}
_HOLDS_64_BITS = np.finfo(np.longdouble).nmant >= 63
_OPERATORS = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "lshift")
_COMPARISONS = ("__lt__", "__le__", "__eq__", "__ne__", "__gt__", "__ge__")


def restore(numpy: ModuleType) -> None:
    patch(np.ndarray, "__float__", "__int__", when="user is refused")(_of_one_element)
    patch(np.ndarray, "__bool__", when="user is refused")(_false_if_empty)
    patch(np.ndarray, "argsort", "argpartition")(_with_ties_as_then)
    for narrow, wide in _WIDER.items():
        names = [f"__{side}{operator}__" for operator in _OPERATORS for side in ("", "r")]
        names += _COMPARISONS if wide is np.float64 else ()
        methods = {name: _widening(narrow, wide, name) for name in names}
        put(narrow, **methods)


def _of_one_element(convert: Callable[[Any], Any], array: Any) -> Any:
    return convert(np.asarray(array).reshape(()) if array.size == 1 else array)


def _false_if_empty(today: Callable[[Any], bool], array: Any) -> bool:
    return today(array) if array.size else False


def _with_ties_as_then(today: Callable[..., Any], array: Any, *args: Any, **kwargs: Any) -> Any:
    """Today's vector code orders equal values by the CPU. Long doubles still get the old code."""
    is_default = kwargs.get("kind") in (None, "quicksort", "introselect") and not kwargs.get(
        "stable"
    )
    is_exact = array.dtype.kind == "f" or (array.dtype.kind in "iu" and _HOLDS_64_BITS)
    if is_default and is_exact:
        array = array.astype(np.longdouble)
    return today(array, *args, **kwargs)


def _widening(narrow: type, wide: type, name: str) -> Callable[..., Any]:
    """A Python number counted as 64 bits wide, so `np.uint8(200) + 100` was 300, and is now 44."""
    today, widened = getattr(narrow, name), getattr(wide, name)

    def operate(scalar: Any, other: Any, *modulus: Any) -> Any:
        if (type(other) is int or type(other) is float) and called_by_user():
            return widened(wide(scalar), other, *modulus)
        return today(scalar, other, *modulus)

    return operate
