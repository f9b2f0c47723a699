"""TensorFlow's own threads take numbers under 1e-38 for zero, and Python's do not.

A step that runs on a thread of Python's must do so too, or it gives other results, and slowly.
"""

import ctypes
from collections.abc import Callable
from typing import Any

from tensorflow.python.client import _pywrap_tf_session

# The two ends of tsl::port::ScopedFlushDenormal, in tsl/platform/denormal.h.
_library = ctypes.PyDLL(_pywrap_tf_session.__file__)
_begin: Any = getattr(_library, "_ZN3tsl4port19ScopedFlushDenormalC1Ev", None)
_end: Any = getattr(_library, "_ZN3tsl4port31ScopedRestoreFlushDenormalStateD1Ev", None)
_Scope = ctypes.c_char * 64  # it holds two flags

CAN_FLUSH = bool(_begin and _end)  # Windows names them otherwise


def flushed(function: Callable[..., Any], *arguments: Any) -> Any:
    scope = _Scope()
    _begin(scope)
    try:
        return function(*arguments)
    finally:
        _end(scope)
