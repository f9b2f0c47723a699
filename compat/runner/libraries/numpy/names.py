"""The names that NumPy has removed, or given another meaning."""

import builtins
import functools
import math
import warnings
from types import ModuleType
from typing import Any

import numpy as np

from compat.runner.patching import add, put, show_to_user_code

# Removed name: the name that NumPy gives the same thing now.
_RENAMED = {
    "Inf": "inf",
    "Infinity": "inf",
    "NAN": "nan",
    "NaN": "nan",
    "PINF": "inf",
    "alltrue": "all",
    "bool8": "bool_",
    "cfloat": "complex128",
    "complex_": "complex128",
    "cumproduct": "cumprod",
    "float_": "float64",
    "infty": "inf",
    "int0": "intp",
    "longfloat": "longdouble",
    "mat": "asmatrix",
    "product": "prod",
    "round_": "round",
    "row_stack": "vstack",
    "sometrue": "any",
    "string_": "bytes_",
    "trapz": "trapezoid",
    "typeDict": "sctypeDict",
    "uint0": "uintp",
    "unicode_": "str_",
}
_WARNINGS_AND_ERRORS = ("AxisError", "ComplexWarning", "RankWarning", "VisibleDeprecationWarning")
# `from numpy import *` left these alone, and also Python's own max, min, round and the like.
_NOT_EXPORTED = {"concat", "core", "lib", "long", "strings", "test", "testing", "typing"}


def alen(a: Any) -> int:
    return len(np.atleast_1d(a))


def asfarray(a: Any, dtype: Any = float) -> Any:
    return np.asarray(a, dtype if np.issubdtype(dtype, np.inexact) else float)


def asscalar(a: Any) -> Any:
    return a.item()


def in1d(*args: Any, **kwargs: Any) -> Any:
    return np.isin(*args, **kwargs).ravel()


def msort(a: Any) -> Any:
    return np.sort(a, axis=0)


class _Casts:
    def __getitem__(self, dtype: Any) -> Any:
        return lambda values: np.asarray(values).astype(dtype)


_REMOVED = {
    **{old: getattr(np, new) for old, new in _RENAMED.items()},
    **{name: getattr(np.exceptions, name) for name in _WARNINGS_AND_ERRORS},
    **{function.__name__: function for function in (alen, asfarray, asscalar, in1d, msort)},
    "NINF": -math.inf,
    "NZERO": -0.0,
    "PZERO": 0.0,
    "cast": _Casts(),
    "math": math,
}


def restore(numpy: ModuleType) -> None:
    add_removed(numpy)
    add(numpy, unicode=str, complex=complex, float=float, int=int, object=object, str=str)
    add(numpy, warnings=warnings)
    exported = {*numpy.__all__, *_REMOVED} - _NOT_EXPORTED - vars(builtins).keys()
    show_to_user_code(numpy, __all__=sorted(exported), bool=bool, long=int)
    put(
        np.ndarray,
        itemset=_itemset,
        ptp=functools.partialmethod(np.ptp),
        tostring=np.ndarray.tobytes,
    )


def add_removed(module: ModuleType) -> None:
    add(module, **_REMOVED)


def _itemset(array: Any, *place_and_value: Any) -> None:
    *place, value = place_and_value
    index = tuple(np.ravel(place or 0))
    (array.flat if len(index) == 1 else array)[index] = value
