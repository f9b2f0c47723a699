"""Tells the user's own code, and libraries written for TensorFlow 1, from other libraries."""

import functools
import importlib.util
import os
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePath
from typing import Any

from compat.errors import UserError

_INSTALL_FOLDERS = {"site-packages", "dist-packages"}
_STANDARD_LIBRARY = PurePath(os.__file__).parent
_THIS_PACKAGE = PurePath(__file__).parents[1]
# These need the real TensorFlow, however much of their code is from the days of the first.
_TENSORFLOW_FAMILY = {
    "compat",
    "tensorboard",
    "tensorflow",
    "tensorflow_estimator",
    "tf_keras",
    "tf_slim",
}

KERAS = ("keras", "keras_applications", "keras_preprocessing")
_MARKED = "TF1_OLD_LIBRARIES"  # in the environment, which every kind of worker inherits

# What a file says, outside comments, that only one of the two versions has.
_SIGNS_OF_1 = re.compile(
    rb"^[^#\n]*(?:\btf\.(?:contrib\.|(?:placeholder|Session|variable_scope|get_variable)\()"
    rb"|\btensorflow\.(?:contrib|compat\.v1 as tf)\b"
    rb"|(?:from|import) keras(?:\.engine|\.layers\.core|\.backend| import backend))",
    re.MULTILINE,
)
_SIGNS_OF_2 = re.compile(
    rb"\bcompat\.v2\b|\btf\.(?:function|GradientTape|compat\.v1|__internal__)\b"
    rb"|\bkeras(?:\.src|\.ops|\.saving| import ops)\b"
)

_tools: set[str] = set()
_marked = set(os.environ.get(_MARKED, "").replace(",", " ").split())


def is_user_code(module_globals: Mapping[str, Any]) -> bool:
    """Whether the module with these globals is a script, a notebook or one of their helpers."""
    return _is_users(module_globals.get("__name__") or "", module_globals.get("__file__"))


def treat_as_library(package: str) -> None:
    """For a tool that drives the runner from a checkout, where it would pass for the user's."""
    _tools.add(package)
    _is_users.cache_clear()


def treat_as_old(package: str) -> None:
    """Give an installed library what the user's code gets, whatever its files look like."""
    if package in _TENSORFLOW_FAMILY:
        raise UserError(f"{package} is part of today's TensorFlow, and cannot be an old library")
    if not package.isidentifier() or not importlib.util.find_spec(package):
        raise UserError(f"there is no library {package!r}: give the name that follows `import`")
    _marked.add(package)
    os.environ[_MARKED] = ",".join(sorted(_marked))


def is_old_code(module_globals: Mapping[str, Any]) -> bool:
    """Whether it is the user's, Keras 2.2.4's, or that of a library marked as old."""
    name = module_globals.get("__name__") or ""
    package = name.partition(".")[0]
    if package in KERAS:
        return not name.startswith("keras.src")  # all of Keras 3's code is there
    return package in _marked or is_user_code(module_globals)


def wants_tensorflow_1(module_globals: Mapping[str, Any]) -> bool:
    package = _package(module_globals)
    if package in _TENSORFLOW_FAMILY:  # first, as these import one another 20,000 times
        return False
    return is_old_code(module_globals) or (package not in KERAS and _age(package) > 0)


def wants_keras_2(module_globals: Mapping[str, Any]) -> bool:
    """A process has one Keras. So a library that shows no sign of its age gets the script's."""
    package = _package(module_globals)
    if package in _TENSORFLOW_FAMILY or package in KERAS:
        return False
    return is_old_code(module_globals) or _age(package) >= 0


def _package(module_globals: Mapping[str, Any]) -> str:
    return (module_globals.get("__name__") or "").partition(".")[0]


@functools.cache
def _is_users(name: str, file: str | None) -> bool:
    if name in ("__main__", "__mp_main__"):
        return True
    if not file or name.partition(".")[0] in {*_TENSORFLOW_FAMILY, "keras"}:
        return False
    if any(f"{name}.".startswith(f"{tool}.") for tool in _tools):
        return False
    path = PurePath(file)
    return not (
        _INSTALL_FOLDERS.intersection(path.parts)
        or path.is_relative_to(_STANDARD_LIBRARY)
        or path.is_relative_to(_THIS_PACKAGE)
        or any(part in _installed_in(folder) for folder, part in _steps(path))
    )


def _steps(path: PurePath) -> Iterator[tuple[PurePath, str]]:
    """Each folder above `path`, with the name in it that leads there."""
    return ((step.parent, step.name) for step in (path, *path.parents))


@functools.cache
def _installed_in(folder: PurePath) -> set[str]:
    """The packages that `pip install --target`, which takes any folder, has put in this one."""
    records = Path(folder).glob("*.dist-info/RECORD")
    lines = (line for record in records for line in record.read_text("utf-8").splitlines())
    return {re.split("[/,]", line)[0] for line in lines}


@functools.cache
def _age(package: str) -> int:
    """How many more of its files are written for TensorFlow 1 than for 2.

    Its metadata cannot tell: most old libraries left TensorFlow out, so as not to replace
    tensorflow-gpu.
    """
    if package in sys.stdlib_module_names:
        return 0
    module = getattr(sys.modules.get(package), "__dict__", {})
    files = [file for folder in module.get("__path__", ()) for file in Path(folder).rglob("*.py")]
    if not files and module.get("__file__"):
        files = [Path(module["__file__"])]
    sources = (file.read_bytes() for file in files if file.is_file())
    return sum(
        bool(_SIGNS_OF_1.search(source)) - bool(_SIGNS_OF_2.search(source))
        for source in sources
        if b"tensorflow" in source or b"keras" in source
    )
