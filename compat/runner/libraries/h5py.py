"""What h5py 3 removed."""

import os
from typing import Any

from compat.runner.patching import Function, add, patch


def restore(h5py: Any) -> None:
    add(h5py.Dataset, value=property(lambda dataset: dataset[()]))
    add(h5py.File, fid=property(lambda file: file.id))
    patch(h5py.File, "__init__", when="user calls")(_open)


def _open(
    today: Function, file: Any, name: Any, mode: Any = None, *args: Any, **kwargs: Any
) -> None:
    """With no mode, a file was opened for writing if it could be, and made if it was missing."""
    if mode is None:
        is_path = isinstance(name, str | bytes | os.PathLike)
        mode = "a" if is_path and (os.access(name, os.W_OK) or not os.path.exists(name)) else "r"
    today(file, name, mode, *args, **kwargs)
