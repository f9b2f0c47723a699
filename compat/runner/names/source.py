"""The rows of a family's table of names."""

from collections.abc import Mapping
from typing import NamedTuple

V1 = "tensorflow.compat.v1"
PRIVATE = "tensorflow.python"
KERAS = "tf_keras.api._v1.keras"
OURS = "compat.runner"


class Source(NamedTuple):
    """A module of today, and the old names that it supplies: all of its own if `names` is None."""

    module: str
    names: Mapping[str, str] | None = None  # old name: name in `module`


def some(module: str, names: str = "", /, **renamed: str) -> Source:
    return Source(module, {name: name for name in names.split()} | renamed)
