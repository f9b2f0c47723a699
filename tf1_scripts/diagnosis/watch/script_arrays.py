"""The arrays that the script itself holds, by the names that it has for them.

Labels that are compared with predictions in NumPy never pass through TensorFlow, and are only here.
"""

import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from types import FrameType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compat.runner.user_code import is_user_code

_MAX_DEPTH = 3
_MAX_OBJECTS = 2_000
_MAX_MEMBERS = 50  # of a list or dictionary that is looked into
_MAX_LISTED = 100_000  # numbers in a list that is made an array
_HOLD_DATA = ("compat.input_data", "keras_preprocessing", "tf_keras.src.preprocessing")


def find(frames: list[FrameType]) -> Iterator[tuple[str, NDArray[Any]]]:
    """Nearest first. Nothing of the script's is called, so no property is read."""
    waiting = deque(
        (name, value, 0)
        for frame in frames
        for names in (frame.f_locals, frame.f_globals)
        for name, value in list(names.items())
        if not name.startswith("_")
    )
    seen: dict[int, object] = {}
    while waiting and len(seen) < _MAX_OBJECTS:
        name, value, depth = waiting.popleft()
        if id(value) in seen:
            continue
        seen[id(value)] = value
        if (array := _as_array(value)) is not None:
            if array.ndim and array.size and array.dtype.kind in "biuf":
                yield name, array
        elif depth < _MAX_DEPTH:
            waiting.extend((name + part, member, depth + 1) for part, member in _members(value))


def _as_array(value: Any) -> NDArray[Any] | None:
    kind = type(value)
    if issubclass(kind, np.ndarray):
        return np.asarray(value)
    if kind.__name__ in ("Series", "DataFrame") and str(kind.__module__).startswith("pandas"):
        return np.asarray(value) if value.size <= 10 * _MAX_LISTED else None
    if kind in (list, tuple) and len(value) > _MAX_DEPTH:
        first = value[0]
        size = len(first) if type(first) is list else 1
        if type(first) is np.ndarray:
            size = first.size if first.ndim < 2 and len(value) > _MAX_MEMBERS else 0
        elif not isinstance(first[0] if type(first) is list and first else first, _NUMBERS):
            size = 0
        if 0 < size * len(value) <= _MAX_LISTED:
            with suppress(TypeError, ValueError):
                return np.array(value)
    return None


_NUMBERS = (int, float, np.number)


def _members(value: Any) -> list[tuple[str, Any]]:
    kind = type(value)
    if issubclass(kind, dict):
        items = dict.items(value) if dict.__len__(value) <= _MAX_MEMBERS else ()
        return [(f"[{key!r}]", member) for key, member in items if type(key) in (str, int)]
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return [(f".{name}", member) for name, member in zip(kind._fields, value, strict=False)]
    if kind in (list, tuple):
        return [(f"[{i}]", member) for i, member in enumerate(value[:_MAX_MEMBERS])]
    module = str(kind.__module__)
    if module.startswith(_HOLD_DATA) or is_user_code(
        getattr(sys.modules.get(module), "__dict__", {})
    ):
        with suppress(AttributeError):
            members = object.__getattribute__(value, "__dict__")
            return [(f".{name.lstrip('_')}", member) for name, member in members.items()]
    return []
