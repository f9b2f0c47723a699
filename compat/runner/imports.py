"""Routes the user's imports of `tensorflow` to TensorFlow 1.

`sys.modules` is left alone, because TensorFlow and its libraries import `tensorflow` too and need
the real one. So the choice is made at each import, by who is asking.
"""

import builtins
import functools
import importlib
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any

from compat.runner import startup
from compat.runner.libraries import hooks
from compat.runner.names import views
from compat.runner.names.layout import ROOTS
from compat.runner.user_code import is_user_code

_waiting_for_tensorflow: list[Callable[[], object]] = []


def after_start(callback: Callable[[], object]) -> None:
    """Call `callback` once, when the script first imports TensorFlow and before it can use it."""
    _waiting_for_tensorflow.append(callback)


@functools.cache
def install() -> None:
    """Patch both doors to the import system, once."""
    # Now and not at the script's import, since a library may import TensorFlow sooner.
    os.environ["TF_USE_LEGACY_KERAS"] = "1"
    hooks.install()
    builtins.__import__ = _routed(builtins.__import__, _import_statement)
    importlib.import_module = _routed(importlib.import_module, _import_module)


def _routed(real: Callable[..., ModuleType], old: Callable[..., ModuleType | None]) -> Any:
    """An import function that asks `old` first when the user's code calls it."""

    @functools.wraps(real)
    def import_(name: str, *args: Any, **kwargs: Any) -> ModuleType:
        package = name.partition(".")[0]
        try:
            module = None
            if package in ROOTS and _called_by_user():
                module = old(name, *args, **kwargs)
            module = module or real(name, *args, **kwargs)
        except BaseException as error:
            # Keep this frame out of the traceback, as Python does with its own import machinery.
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            raise
        return module

    return import_


def _called_by_user() -> bool:
    # No frame is above the import function when C code calls it, as at the interpreter's exit.
    caller = sys._getframe(1).f_back
    return caller is not None and is_user_code(caller.f_globals)


def _import_statement(
    name: str,
    globals: Mapping[str, object] | None = None,
    locals: Mapping[str, object] | None = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> ModuleType | None:
    if level:  # `from .tensorflow import x` means a module of the user's
        return None
    module = _import_module(name)
    if not fromlist:
        return views.view(name.partition(".")[0])
    views.import_members(module, fromlist)
    return module


def _import_module(name: str, package: str | None = None) -> ModuleType:
    startup.start_tensorflow()
    while _waiting_for_tensorflow:
        _waiting_for_tensorflow.pop(0)()
    return views.import_path(name)
