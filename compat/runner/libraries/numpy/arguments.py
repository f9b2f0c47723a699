"""The arguments that NumPy took and now rejects: ragged lists, generators and old keywords."""

import inspect
from collections.abc import Iterable
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from compat.runner.patching import Function, patch, renamed, wrap

MAKERS = "array", "asarray", "asanyarray"


def restore(numpy: ModuleType) -> None:
    # These are written in C, so they cannot be changed in place.
    patch(numpy, *MAKERS, when="user is refused")(make)
    patch(numpy, "fromstring", when="user is refused")(_decode)
    patch(np.ndarray, "flatten", when="user is refused")(_flatten)
    # These must stay the objects that `__array_function__` is handed. Each is a pair of functions:
    # a dispatcher, which picks out the arguments that may override it, and the implementation.
    for name, old_way in _OLD_WAYS.items():
        implementation = getattr(np, name).__wrapped__
        _patch_in_place(implementation, old_way)
        dispatcher = (
            "_vhstack_dispatcher" if name in ("hstack", "vstack") else f"_{name}_dispatcher"
        )
        if name != "hstack":
            _patch_in_place(implementation.__globals__[dispatcher], lambda *args, **kwargs: ())


def restore_random(random: ModuleType) -> None:
    patch(random, "permutation", when="user is refused")(_of_ragged)


def _patch_in_place(function: Any, ours: Function) -> None:
    today = FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    today.__kwdefaults__ = function.__kwdefaults__
    patched = wrap(today, ours, "user is refused")
    function.__signature__ = inspect.signature(function)
    function.__code__, function.__kwdefaults__ = patched.__code__, patched.__kwdefaults__


def _ragged(value: Any) -> Any:
    """An array of objects if the rows of `value` differ in length, or else `value` itself."""
    try:
        np.asarray(value)
    except ValueError:
        return np.array(value, dtype=object)
    return value


def make(today: Function, object: Any, dtype: Any = None, *args: Any, **kwargs: Any) -> Any:
    values = _ragged(object)
    if dtype is not None and values is not object:
        values = np.frompyfunc(_number_if_single, 1, 1)(values)
    elif dtype is not None and np.asarray(values).dtype.kind == "i":
        values = np.asanyarray(values).astype(dtype)  # -1 became 255 in uint8
    if kwargs.get("copy") is False:  # it meant "only if needed"
        kwargs["copy"] = None
    return today(values, dtype, *args, **kwargs)


def _number_if_single(value: Any) -> Any:
    return value.item() if isinstance(value, np.ndarray) and value.size == 1 else value


def _decode(
    today: Function, string: Any, dtype: Any = float, count: int = -1, sep: str = ""
) -> Any:
    if sep:
        return today(string, dtype, count, sep=sep)
    return np.frombuffer(
        string.encode() if isinstance(string, str) else string, dtype, count
    ).copy()


def _flatten(today: Function, array: Any, order: Any) -> Any:
    """The order could be a flag, which asked for Fortran's."""
    return today(array, "CF"[bool(order)] if isinstance(order, int) else order)


def _of_ragged(today: Function, /, *args: Any, **kwargs: Any) -> Any:
    return today(*map(_ragged, args), **{name: _ragged(value) for name, value in kwargs.items()})


def _stack(today: Function, arrays: Iterable[Any], *args: Any, **kwargs: Any) -> Any:
    return today([_ragged(array) for array in arrays], *args, **kwargs)


def _sum(today: Function, a: Any, *args: Any, **kwargs: Any) -> Any:
    return sum(a) if hasattr(a, "gi_frame") else today(_ragged(a), *args, **kwargs)


def _reshape(today: Function, a: Any, *args: Any, **kwargs: Any) -> Any:
    shape = [kwargs.pop("newshape")] if "newshape" in kwargs else []
    return today(_ragged(a), *shape, *args, **kwargs)


def _linspace(today: Function, start: Any, stop: Any, num: Any = 50, *args: Any, **kw: Any) -> Any:
    return today(start, stop, int(num), *args, **kw)


_OLD_WAYS: dict[str, Function] = {
    **dict.fromkeys(["append", "delete", "save", "savez", "savez_compressed"], _of_ragged),
    **dict.fromkeys(["shape", "size", "take", "transpose"], _of_ragged),
    **dict.fromkeys(["column_stack", "dstack", "hstack", "stack", "vstack"], _stack),
    **dict.fromkeys(["histogram", "histogram2d", "histogramdd"], renamed(normed="density")),
    **dict.fromkeys(["percentile", "quantile"], renamed(interpolation="method")),
    "linspace": _linspace,
    "reshape": _reshape,
    "sum": _sum,
}
