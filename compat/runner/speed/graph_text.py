"""Speeds up graph.pbtxt, which Estimators and Supervisors write with every constant spelt out.

A data set made by `from_tensor_slices` is such a constant, and protobuf escapes it byte by byte.
"""

import numpy as np
from google.protobuf import text_encoding

from compat.runner.patching import Function, patch

_LONG = 1000  # bytes
_PIECE = 2**20
# Each escape is padded to four bytes with zeros, which no escape contains.
_ESCAPES = np.array([text_encoding.CEscape(bytes([byte]), False) for byte in range(256)], "S4")


@patch(text_encoding, "CEscape")
def _escape(today: Function, text: str | bytes, as_utf8: bool) -> str:
    if as_utf8 or not isinstance(text, bytes) or len(text) < _LONG:
        return today(text, as_utf8)
    pieces = np.array_split(np.frombuffer(text, np.uint8), 1 + len(text) // _PIECE)
    return "".join(_ESCAPES[piece].tobytes().translate(None, b"\0").decode() for piece in pieces)
