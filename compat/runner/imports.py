"""Routes the user's imports of `tensorflow` to TensorFlow 1.

`sys.modules` is left alone, because TensorFlow and its libraries import `tensorflow` too and need
the real one. So the choice is made at each import, by who is asking.
"""

import builtins
import copyreg
import functools
import importlib
import importlib.util
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any

from compat.runner import moved_modules, startup, workers
from compat.runner.keras.real import loading
from compat.runner.libraries import hooks, python2
from compat.runner.names import views
from compat.runner.names.layout import ROOTS
from compat.runner.speed import late_imports
from compat.runner.user_code import KERAS, is_user_code, wants_keras_2, wants_tensorflow_1

_USERS_COMPAT = "own_compat"
_waiting_for_tensorflow: list[Callable[[], object]] = []


def after_start(callback: Callable[[], object]) -> None:
    """Call `callback` once, when the script first imports TensorFlow and before it can use it."""
    _waiting_for_tensorflow.append(callback)


@functools.cache
def install() -> None:
    """Patch both doors to the import system, once."""
    # Now and not at the script's import, since a library may import TensorFlow sooner.
    os.environ["TF_USE_LEGACY_KERAS"] = "1"
    moved_modules.install()
    hooks.install()
    python2.install()
    workers.install()
    copyreg.pickle(views.View, lambda view: (_view_in_a_worker, (view.__name__,)))
    builtins.__import__ = _routed(builtins.__import__, _import_statement)
    importlib.import_module = _routed(importlib.import_module, _import_module)


def _view_in_a_worker(name: str) -> Any:
    """joblib sends a function to its workers with the modules that it uses."""
    install()
    return _import_module(name)


def _routed(real: Callable[..., ModuleType], old: Callable[..., ModuleType | None]) -> Any:
    """An import function that asks `old` first when the user's code calls it."""

    @functools.wraps(real)
    def import_(name: str, *args: Any, **kwargs: Any) -> ModuleType:
        package = name.partition(".")[0]
        try:
            module = None
            if package in ROOTS and wants_tensorflow_1(_caller()):
                module = old(name, *args, **kwargs)
            elif package in KERAS and _is_absolute(*args, **kwargs) and wants_keras_2(_caller()):
                loading.start()
            elif package in late_imports.PACKAGES:
                module = late_imports.stand_in(name, _caller())
            elif package == "compat" and is_user_code(_caller()) and _is_absolute(*args, **kwargs):
                name = _name_of_users_compat() + name.removeprefix(package)
            module = module or real(name, *args, **kwargs)
        except BaseException as error:
            # Keep this frame out of the traceback, as Python does with its own import machinery.
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            raise
        return module

    return import_


def _caller() -> Mapping[str, object]:
    # No frame is above the import function when C code calls it, as at the interpreter's exit.
    frame = sys._getframe(1).f_back
    return frame.f_globals if frame else {}


def _is_absolute(*args: object, level: object = 0, **kwargs: object) -> bool:
    return not (args[3] if len(args) > 3 else level)


def _name_of_users_compat() -> str:
    """A project's own `compat` is loaded under another name, as the runner needs this one."""
    theirs = PathFinder.find_spec("compat")
    if theirs is None or not theirs.origin or not is_user_code({"__file__": theirs.origin}):
        return "compat"
    if _USERS_COMPAT not in sys.modules:
        spec: Any = importlib.util.spec_from_file_location(_USERS_COMPAT, theirs.origin)
        module = sys.modules[_USERS_COMPAT] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    return _USERS_COMPAT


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
