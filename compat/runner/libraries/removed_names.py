"""Brings back what Python, NumPy and Matplotlib have removed since the days of Python 3.7."""

import base64
import collections
import collections.abc
import ctypes
import functools
import gc
import math
import sys
import threading
import time
from typing import Any

# Removed name: the name that NumPy gives the same thing now.
_NUMPY_RENAMED = {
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
    "uint0": "uintp",
    "unicode_": "str_",
}
_NUMPY_WARNINGS_AND_ERRORS = (
    "AxisError",
    "ComplexWarning",
    "RankWarning",
    "VisibleDeprecationWarning",
)


def restore() -> None:
    """Restore Python's names, and NumPy's if it is loaded: loading it fixes its thread count."""
    _add(time, clock=time.perf_counter if sys.platform == "win32" else time.process_time)
    _add(collections, **{name: getattr(collections.abc, name) for name in collections.abc.__all__})
    _add(base64, encodestring=base64.encodebytes, decodestring=base64.decodebytes)
    _add(threading.Thread, isAlive=threading.Thread.is_alive)
    if "numpy" in sys.modules:
        restore_numpy()


@functools.cache
def restore_numpy() -> None:
    import numpy as np

    def asfarray(a: Any, dtype: Any = float) -> Any:
        return np.asarray(a, dtype if np.issubdtype(dtype, np.inexact) else float)

    names = {old: getattr(np, new) for old, new in _NUMPY_RENAMED.items()}
    names |= {name: getattr(np.exceptions, name) for name in _NUMPY_WARNINGS_AND_ERRORS}
    names |= {
        "NINF": -math.inf,
        "NZERO": -0.0,
        "PZERO": 0.0,
        "alen": lambda a: len(np.atleast_1d(a)),
        "asfarray": asfarray,
        "asscalar": lambda a: a.item(),
        "in1d": lambda *args, **kwargs: np.isin(*args, **kwargs).ravel(),
        "math": math,
        "msort": lambda a: np.sort(a, axis=0),
    }
    _add(np, **names)
    np.__all__.extend(names.keys() - set(np.__all__))
    # These were Python's own types, and `from numpy import *` left them out.
    _add(np, unicode=str, complex=complex, float=float, int=int, object=object, str=str)

    _accept_old_arguments(np)
    _add_to_builtin_type(
        np.ndarray, tostring=np.ndarray.tobytes, ptp=functools.partialmethod(np.ptp)
    )
    np.set_printoptions(legacy="1.21")  # [0.5], not [np.float32(0.5)]


def restore_matplotlib() -> None:
    from matplotlib import cm

    def get_cmap(name: Any = None, lut: int | None = None) -> Any:
        from matplotlib import pyplot  # not sooner: the script may have yet to choose its backend

        return pyplot.get_cmap(name, lut)

    _add(cm, get_cmap=get_cmap)


def _accept_old_arguments(np: Any) -> None:
    parse_text, reshape_now = np.fromstring, np.reshape

    def fromstring(
        string: Any, dtype: Any = float, count: int = -1, sep: str = "", **kw: Any
    ) -> Any:
        if sep:
            return parse_text(string, dtype, count, sep=sep, **kw)
        return np.frombuffer(string, dtype, count, **kw).copy()

    @functools.wraps(reshape_now)
    def reshape(a: Any, *args: Any, **kwargs: Any) -> Any:
        if "newshape" in kwargs:
            args = (kwargs.pop("newshape"), *args)
        return reshape_now(a, *args, **kwargs)

    np.fromstring, np.reshape = fromstring, reshape


def _add(owner: object, /, **names: object) -> None:
    for name, value in names.items():
        if name not in vars(owner):
            setattr(owner, name, value)


def _add_to_builtin_type(kind: type, /, **methods: object) -> None:
    """`setattr` refuses a type written in C, so write to the dict behind its read-only view."""
    (namespace,) = gc.get_referents(vars(kind))
    for name, method in methods.items():
        namespace.setdefault(name, method)
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(kind))
