"""Tells the user's own code from installed libraries."""

import functools
import os
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

_INSTALL_FOLDERS = {"site-packages", "dist-packages"}
_STANDARD_LIBRARY = PurePath(os.__file__).parent
_THIS_PACKAGE = PurePath(__file__).parents[1]
# These are libraries wherever they were installed: `pip install --target` takes any folder.
_TENSORFLOW_FAMILY = {"tensorflow", "tensorboard", "keras", "tf_keras", "tf_slim"}


def is_user_code(module_globals: Mapping[str, Any]) -> bool:
    """Whether the module with these globals is a script, a notebook or one of their helpers."""
    return _is_users(module_globals.get("__name__") or "", module_globals.get("__file__"))


@functools.cache
def _is_users(name: str, file: str | None) -> bool:
    if name == "__main__":
        return True
    if not file or name.partition(".")[0] in _TENSORFLOW_FAMILY:
        return False
    path = PurePath(file)
    return not (
        _INSTALL_FOLDERS.intersection(path.parts)
        or path.is_relative_to(_STANDARD_LIBRARY)
        or path.is_relative_to(_THIS_PACKAGE)
    )
