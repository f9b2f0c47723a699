"""Python 2's strings held text and bytes alike. Here what reads as text is `str`, the rest `bytes`.

Where the two still meet, and Python 3 would quietly find them unequal, the program stops.
"""

import ctypes
import io
import operator
import re
import sys
import warnings
from typing import Any

import numpy as np

from compat.runner.libraries.python import open_without_u
from compat.runner.patching import Function, patch

_NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_COMPARISONS: dict[str, Function] = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "In": lambda part, whole: part in whole,
    "NotIn": lambda part, whole: part not in whole,
}


def restore() -> None:
    patch("tensorflow.python.client.session:BaseSession", "run", when="user calls")(_fetch_text)
    patch("tensorflow.python.framework.tensor:Tensor", "eval", when="user calls")(_fetch_text)
    ctypes.pythonapi.PyConfig_Set(b"bytes_warning", ctypes.py_object(1))  # as `python -b`
    sys.warnoptions.append("default::BytesWarning")  # which multiprocessing then looks for
    warnings.filterwarnings("ignore", category=BytesWarning)


def stop_at_mixing(module: str) -> None:
    warnings.filterwarnings("error", category=BytesWarning, module=re.escape(module) + "$")


def text(value: Any) -> Any:
    """`value`, or its text if it is bytes that read as text."""
    if isinstance(value, bytes) and not _NOT_TEXT.search(value):
        try:
            return value.decode()
        except UnicodeDecodeError:
            pass
    return value


def _encode(letters: str, *args: Any, **kwargs: Any) -> bytes:
    encoded = letters.encode(*args, **kwargs)
    return _Encoded(encoded) if isinstance(text(encoded), str) else encoded


class _Encoded(bytes):
    """Bytes to a library that wants them, and text as a key or beside other text."""

    def __str__(self) -> str:
        return self.decode()

    def __hash__(self) -> int:
        return hash(str(self))

    def __eq__(self, other: object) -> bool:
        return str(self) == other if isinstance(other, str) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __add__(self, other: Any) -> Any:
        return str(self) + other if isinstance(other, str) else super().__add__(other)

    def __radd__(self, other: Any) -> Any:
        return other + (str(self) if isinstance(other, str) else bytes(self))

    def __reduce__(self) -> Any:
        return str, (str(self),)  # a pickle must load without the runner


def shown(value: Any) -> Any:
    """For `print`, `str`, `%` and `format`, which would give b'...'."""
    if type(value) is tuple:
        return tuple(map(shown, value))
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else value


def _format(form: str, /, *args: Any, **kwargs: Any) -> str:
    return form.format(*shown(args), **kwargs)


def _join(glue: str, parts: Any) -> str:
    return glue.join(map(text, parts))


METHODS: dict[str, Function] = {"encode": _encode, "format": _format, "join": _join}


def compare(left: Any, comparison: str, right: Any) -> Any:
    """`==` or `in`, where one side is text as it is written in the program."""
    return _COMPARISONS[comparison](_beside(left, right), _beside(right, left))


def _beside(value: Any, other: Any) -> Any:
    if isinstance(value, bytes) and not isinstance(other, bytes):
        as_text = text(value)
        return as_text if isinstance(as_text, str) else value.decode("latin-1")  # as in "\xff"
    if isinstance(value, np.ndarray) and value.dtype.kind == "S":
        return np.strings.decode(value, "utf-8", "replace")
    return value


def item(whole: Any, key: Any) -> Any:
    """`whole[key]`, which for bytes was a string too, and is now a number."""
    part = whole[key]
    return bytes([part]) if isinstance(whole, bytes) and isinstance(part, int) else part


def open_file(name: Any, mode: str = "r", buffering: int = -1, **options: Any) -> Any:
    """The b of a mode made no difference, so for reading, the content decides."""
    if mode[:1] in ("w", "a") and "+" not in mode and not options:
        return _Output(io.FileIO(name, mode[0]))
    file = open_without_u(open, name, mode, buffering or -1, **options)
    if isinstance(file, io.BufferedReader):
        whole_letters = file.peek().rstrip(bytes(range(128, 256)))
        if whole_letters and isinstance(text(whole_letters), str):
            return io.TextIOWrapper(file, "utf-8", "surrogateescape", newline="\n")
    return file


class _Output(io.BufferedWriter):
    """Takes text and bytes alike."""

    def write(self, content: Any) -> int:
        return super().write(
            content.encode(errors="surrogateescape") if isinstance(content, str) else content
        )


def _fetch_text(today: Function, *args: Any, **kwargs: Any) -> Any:
    return _texts(today(*args, **kwargs))


def _texts(fetched: Any) -> Any:
    if isinstance(fetched, np.ndarray) and fetched.dtype == object:
        texts = np.frompyfunc(text, 1, 1)(fetched)
        return fetched if any(isinstance(each, bytes) for each in np.ravel(texts)) else texts
    if type(fetched) in (list, tuple):
        return type(fetched)(map(_texts, fetched))
    if type(fetched) is dict:
        return {key: _texts(value) for key, value in fetched.items()}
    return text(fetched)
