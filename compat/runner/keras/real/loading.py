"""Puts Keras 2.2.4 in the place of Keras 3, for the rest of the process."""

import functools
import importlib.util
import os
import sys
import threading
from contextlib import suppress
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from compat.runner import startup
from compat.runner.patching import add, update_imported_names
from compat.runner.user_code import KERAS, is_user_code

_PARTS = ("earlier", "files", "later", "newer_files", "objects", "races", "streams", "surroundings")

_starting = threading.RLock()


def start() -> None:
    with _starting:
        _start_once()


@functools.cache
def _start_once() -> None:
    from compat.runner.keras.real import install

    folder = install.installed()
    _restore_tensorflow()
    # TensorFlow may have loaded Keras 3. Its private half can stay, as no name there is 2.2.4's.
    for name in [*sys.modules]:
        if name.partition(".")[0] in KERAS and not name.startswith("keras.src"):
            del sys.modules[name]
    os.environ["KERAS_BACKEND"] = "tensorflow"  # ~/.keras/keras.json may name one of Keras 3's
    for package in KERAS[1:]:
        load(package, folder)
    if own := _projects_own_copy():
        load("keras", own.parent)
        with suppress(AttributeError, ImportError):  # it may be of a version that we do not know
            for part in ("files", "races"):
                import_module(f"{__package__}.{part}")
    else:
        load("keras", folder)
        for part in _PARTS:
            import_module(f"{__package__}.{part}")
    update_imported_names("keras")


def load(name: str, folder: Path) -> ModuleType:
    """Import a package from `folder`, which stays off `sys.path`."""
    spec: Any = PathFinder.find_spec(name, [str(folder)])
    if spec is None:
        raise ModuleNotFoundError(f"{folder} is damaged: delete it, and try again", name=name)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def folder_of_keras_3() -> Path:
    spec: Any = PathFinder.find_spec("keras")
    return Path(spec.origin).parent


def _projects_own_copy() -> Path | None:
    found = PathFinder.find_spec("keras")
    if found and found.submodule_search_locations and is_user_code({"__file__": found.origin}):
        return Path(found.submodule_search_locations[0])
    return None


def _restore_tensorflow() -> None:
    """Keras tells a tensor by two private names."""
    startup.start_tensorflow()
    from tensorflow.python.framework import ops
    from tensorflow.python.types import core, internal

    add(
        ops,
        _TensorLike=internal.NativeObject,
        is_dense_tensor_like=lambda value: isinstance(value, core.Tensor),
    )
