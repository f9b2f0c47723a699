"""Lets TensorFlow find folders whose full path is not ASCII, as below a Chinese user name.

In its windows_file_system.cc, `IsDirectory` and `DeleteRecursively` make the path absolute and then
keep only the low byte of each character. Savers, summary writers, globs and ops all come through
there, so the methods are replaced in the virtual table of the C++ object itself.
"""

import ctypes
import functools
import os
import sys
from collections.abc import Callable
from ctypes import POINTER, byref, c_char_p, c_size_t, c_void_p
from pathlib import Path
from typing import Any

RELEASE = "2.22."  # the places below are this release's
# In the order of the virtual methods in the wheel's xla/tsl/platform/env.h and file_system.h.
ENV_SLOTS = {"GetFileSystemForFile": 1}
SLOTS = {"GetMatchingPaths": 7, "DeleteRecursively": 16, "IsDirectory": 22}
_TABLE_SIZE = 64  # more than there are
_OK, _NOT_FOUND, _FAILED_PRECONDITION = 0, 5, 9

type _Method = Callable[..., int]


class _String(ctypes.Structure):
    """Microsoft's std::string. A short one lies where a long one has its pointer."""

    _fields_ = (("data", c_char_p * 2), ("size", c_size_t), ("capacity", c_size_t))
    _SHORT = 15

    @classmethod
    def holding(cls, text: str) -> _String:
        data = text.encode()
        return cls((data, None), len(data), max(len(data), cls._SHORT + 1))

    def text(self) -> str:
        data = self.data[0] if self.capacity > self._SHORT else bytes(self)
        return data[: self.size].decode(errors="replace")


def mend() -> None:
    """Call it once TensorFlow is imported. On any other system it does nothing."""
    if sys.platform == "win32":
        tensorflow: Any = sys.modules["tensorflow"]
        library = Path(tensorflow.__file__).parent / "python" / "_pywrap_tensorflow_common.dll"
        if tensorflow.__version__.startswith(RELEASE) and library.is_file():
            _replace_methods(library)


def _is_directory(today: _Method, this: int, status: int, name: Any) -> int:
    path = name.contents.text()
    if os.path.abspath(path).isascii():
        return today(this, status, name)
    failure = _FAILED_PRECONDITION if os.path.exists(path) else _NOT_FOUND
    code = _OK if os.path.isdir(path) else failure
    c_size_t.from_address(status).value = code << 2 | 1  # an absl::Status that has no message
    return status


def _delete_recursively(today: _Method, this: int, status: int, name: Any, *counts: int) -> int:
    """Given a character for each byte of the UTF-8, the low bytes spell the right path."""
    if path := name.contents.text():
        name = byref(_String.holding(os.path.abspath(path).encode().decode("latin-1")))
    return today(this, status, name, *counts)


def _get_matching_paths(today: _Method, this: int, status: int, pattern: Any, vector: int) -> int:
    """Its threads finish in any order, while 1.15 gave the paths in the order of their folders.

    The threads also need Python's lock, for `_is_directory`. A call through ctypes lets go of it.
    """
    today(this, status, pattern, vector)
    start, end = (c_size_t * 2).from_address(vector)
    paths = (_String * ((end - start) // ctypes.sizeof(_String))).from_address(start)
    in_order = sorted(paths, key=lambda path: path.text().upper().split("\\"))
    ctypes.memmove(start, b"".join(map(bytes, in_order)), end - start)
    return status


@functools.cache
def _replace_methods(library: Path) -> None:
    table_of_object = _file_system(library)
    table = table_of_object[0]
    copy = (c_void_p * (1 + _TABLE_SIZE))(*table[-1:_TABLE_SIZE])  # type information comes first
    callbacks = []
    for name, ours, outputs in (
        ("IsDirectory", _is_directory, 0),
        ("DeleteRecursively", _delete_recursively, 2),
        ("GetMatchingPaths", _get_matching_paths, 1),
    ):
        # Each takes `this`, the place for its status, a path, and the places for its outputs.
        method = ctypes.CFUNCTYPE(*[c_void_p] * 3, POINTER(_String), *[c_void_p] * outputs)
        callbacks.append(method(functools.partial(ours, method(table[SLOTS[name]]))))
        copy[1 + SLOTS[name]] = ctypes.cast(callbacks[-1], c_void_p)
    ctypes.pythonapi.Py_IncRef(ctypes.py_object((copy, callbacks)))  # TensorFlow outlives Python
    table_of_object[0] = ctypes.cast(byref(copy, ctypes.sizeof(c_void_p)), POINTER(c_void_p))


def _file_system(library: Path) -> Any:
    """`Env::Default()->GetFileSystemForFile("")`, as a pointer to the pointer to its table."""
    instance = POINTER(POINTER(c_void_p))
    default_env = ctypes.CDLL(str(library))["?Default@Env@tsl@@SAPEAV12@XZ"]
    default_env.restype = instance
    env, found = default_env(), instance()
    look_up = ctypes.CFUNCTYPE(*[c_void_p] * 5)(env[0][ENV_SLOTS["GetFileSystemForFile"]])
    status, empty_string_view = c_size_t(), (c_size_t * 2)()
    look_up(env, byref(status), empty_string_view, byref(found))
    return found
