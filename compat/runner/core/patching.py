"""Swaps a function of TensorFlow's for one that is handed the original."""

import functools
import inspect
import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any

Function = Callable[..., Any]

_replacements: dict[Function, Function] = {}


def patch(owner: Any, *names: str) -> Callable[[Function], Function]:
    """Decorates `f(today, ...)`, which from now on answers each `owner.name(...)`."""

    def install(ours: Function) -> Function:
        for name in names:
            today = getattr(owner, name)
            _replacements[today] = around(today, ours)
            setattr(owner, name, _replacements[today])
        return ours

    return install


def around(today: Function, ours: Function) -> Function:
    """`ours` with `today` as its first argument, under the name and signature of `today`."""

    @functools.wraps(today)
    def patched(*args: Any, **kwargs: Any) -> Any:
        return ours(today, *args, **kwargs)

    # TensorFlow's own look at a signature does not follow `wraps`.
    patched.__signature__ = inspect.signature(today)  # type: ignore[attr-defined]
    return patched


def update_imported_names() -> None:
    """Hand the patches to the modules that imported an original by name, the public API's too."""
    for path, module in sys.modules.copy().items():
        if path.startswith(("tensorflow.", "tf_slim.")):
            for name, value in vars(module).copy().items():
                while type(value) is FunctionType and value in _replacements:
                    value = _replacements[value]
                    setattr(module, name, value)
