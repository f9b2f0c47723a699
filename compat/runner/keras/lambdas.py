"""A saved Lambda layer holds bytecode, which only the Python that wrote it can run."""

import base64
import opcode
from typing import Any

from compat.runner.names.unsupported import Unsupported
from compat.runner.patching import Function

# In a marshalled function of today: the mark of its instructions, and the first of them.
_MARK, _FIRST = 21, 26
_OPENINGS = {
    opcode.opmap[name] for name in ("RESUME", "MAKE_CELL", "COPY_FREE_VARS", "RETURN_GENERATOR")
}


def refuse_foreign_code(today: Function, code: Any, *args: Any, **kwargs: Any) -> Any:
    """A patch for `func_load`. Another Python's bytecode may crash this one, or miscompute."""
    text = code if isinstance(code, str) else code[0]
    try:
        raw = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:  # as Keras wrote it before 2.1.2
        raw = text.encode("raw_unicode_escape")
    if len(raw) <= _FIRST or raw[_MARK] & 0x7F != ord("s") or raw[_FIRST] not in _OPENINGS:
        raise Unsupported(
            "this model has a Lambda layer that another version of Python saved: build the model "
            "with the code that made it, and then call model.load_weights with the .h5 file"
        )
    return today(code, *args, **kwargs)
