"""On Windows NumPy's default integer had 32 bits, so `np.array([1, 2])` went with `tf.int32`."""

from types import ModuleType
from typing import Any

import numpy as np

from compat.runner.libraries.numpy import arguments
from compat.runner.patching import Function, patch, show_to_user_code

_RANGE = np.iinfo(np.int32)
_BLANKS = "empty empty_like eye identity ones ones_like zeros zeros_like"


def restore(numpy: ModuleType) -> None:
    patch(numpy, *arguments.MAKERS, when="user calls")(_make)
    patch(numpy, "arange", when="user calls")(_range)
    patch(numpy, "full", when="user calls")(_full)
    patch(numpy, *_BLANKS.split(), when="user calls")(_blank)
    patch(np.ndarray, "astype", when="user calls")(_cast)
    show_to_user_code(numpy, int_=np.int32)


def _make(today: Function, object: Any, dtype: Any = None, *args: Any, **kwargs: Any) -> Any:
    try:
        array = today(object, dtype, *args, **kwargs)
    except TypeError, ValueError, OverflowError:
        array = arguments.make(today, object, dtype, *args, **kwargs)
    return _narrowed(array, dtype, object)


def _range(today: Function, *args: Any, dtype: Any = None, **kwargs: Any) -> Any:
    dtype, args = args[3] if len(args) > 3 else dtype, args[:3]
    return _narrowed(today(*args, dtype=dtype, **kwargs), dtype, [*args, *kwargs.values()])


def _full(
    today: Function, shape: Any, fill_value: Any, dtype: Any = None, *args: Any, **kwargs: Any
) -> Any:
    return _narrowed(today(shape, fill_value, dtype, *args, **kwargs), dtype, fill_value)


def _cast(today: Function, array: Any, dtype: Any, *args: Any, **kwargs: Any) -> Any:
    return _narrowed(today(array, dtype, *args, **kwargs), dtype, array)


def _blank(today: Function, *args: Any, **kwargs: Any) -> Any:
    def sized(value: Any) -> Any:
        return np.int32 if _is_default(value) else value

    return today(*map(sized, args), **{name: sized(value) for name, value in kwargs.items()})


def _narrowed(array: Any, dtype: Any, source: Any) -> Any:
    """`array` in 32 bits, unless 64 were asked for or its values need them."""
    if not isinstance(array, np.ndarray) or array.dtype != np.int64:
        return array
    if not (_is_default(dtype) or (dtype is None and _was_narrow(source))):
        return array
    fits = not array.size or _RANGE.min <= array.min() <= array.max() <= _RANGE.max
    return array.astype(np.int32) if fits else array


def _is_default(dtype: Any) -> bool:
    return dtype is int or (isinstance(dtype, str) and dtype == "int")


def _was_narrow(source: Any) -> bool:
    """Whether it holds only Python's integers, and NumPy's of 32 bits at most."""
    if isinstance(source, list | tuple):
        return set(map(type, source)) <= {int} or all(map(_was_narrow, source))
    if isinstance(source, np.ndarray | np.generic):
        return np.can_cast(source.dtype, np.int32)
    return isinstance(source, int | range)
