"""Python spends a second on collecting TensorFlow's objects at exit, to no end.

That is skipped unless the collection might do something, such as flush a file or call a `__del__`.
"""

import atexit
import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import GeneratorType
from typing import Any

from compat.runner.user_code import is_user_code

_TRACKED_BY_GC = 1 << 14  # a flag of a type. One that lacks it is written in C
# Of these packages' objects, only the files act at their end.
_KNOWN = {"Token", "google", "h5py", "ml_dtypes", "numpy", "pybind11_abseil", "yaml"}
_KNOWN |= {"tensorflow", "tf_keras"}
_FILES = {"RecordWriter", "TFRecordWriter", "WritableFile", "FileID", "GroupID", "DatasetID"}


@contextmanager
def skipping_last_collection() -> Iterator[None]:
    """Goes around TensorFlow's import, which freezes all objects until the exit."""
    doubts = [_has_unfinished_objects()]

    @atexit.register  # the handlers run in reverse, so this follows the thaw
    def freeze_again() -> None:
        if not any(doubts):
            gc.freeze()

    yield
    atexit.register(lambda: doubts.append(_has_unfinished_objects()))


def _has_unfinished_objects() -> bool:
    """Among the script's globals, and all that is not frozen as TensorFlow's own objects are."""
    namespaces = [getattr(module, "__dict__", {}) for module in sys.modules.copy().values()]
    tracked = gc.get_objects()
    values = [*tracked, *gc.get_referents(*tracked, *filter(is_user_code, namespaces))]
    kinds = set(filter(_may_act_at_its_end, set(map(type, values))))
    return any(_acts(value) for value in values if type(value) in kinds)


def _may_act_at_its_end(kind: type) -> bool:
    package = str(kind.__module__).partition(".")[0]
    if package in _KNOWN:
        return kind.__name__ in _FILES
    is_opaque = not kind.__flags__ & _TRACKED_BY_GC and package not in sys.stdlib_module_names
    return is_opaque or hasattr(kind, "__del__")


def _acts(value: Any) -> bool:
    if isinstance(value, GeneratorType):
        frame = value.gi_frame  # the script's may be waiting inside a `try` or a `with`
        return frame is not None and value.__name__ != "<genexpr>" and is_user_code(frame.f_globals)
    if type(value) in (io.FileIO, io.BufferedReader, io.BufferedWriter, io.TextIOWrapper):
        try:
            return value.writable() and value.fileno() > 2
        except ValueError:  # it is closed, or no file
            return False
    return type(value) not in (io.BytesIO, io.StringIO)
