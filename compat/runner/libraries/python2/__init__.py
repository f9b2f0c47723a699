"""Reads a program as Python 2 where it plainly is one. Nothing is written to disk.

The choice is made for the program as a whole: a file that is valid in both languages still means
floor division by `/` if the file that it imports has a print statement.
"""

import importlib
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

from compat.errors import UserError
from compat.runner.libraries.python2 import evidence
from compat.runner.patching import patch
from compat.runner.user_code import is_user_code


@dataclass
class _Program:
    is_python2: bool | None = None  # None while nothing shows either way
    read_as_python3: dict[str, str] = field(default_factory=dict)  # path: source


program = _Program()


def install() -> None:
    patch(SourceFileLoader, "get_code")(_module_code)


def with_futures(cells: dict[str, str]) -> dict[str, str]:
    """Each cell with the future imports of those before it, at its end so that no line moves."""
    names: set[str] = set()
    carried = {}
    for place, source in cells.items():
        carried[place] = source + "".join(f"\nfrom __future__ import {name}" for name in names)
        names |= evidence.futures(source)
    return carried


def look_ahead(sources: dict[str, str], hint: str | None = None) -> None:
    """Settle the language from a script or cells, by file name, and all that they import nearby.

    `hint` is a place that is known to be Python 2.
    """
    if program.is_python2 is None and (place := hint or evidence.of_program(sources, sys.path[0])):
        _declare(place)


def code_if_python2(source: str, path: str) -> CodeType | None:
    """Code that runs `source` as Python 2 in the globals that it is given; None if it is not."""
    if program.is_python2 is None:
        if place := evidence.of_syntax(source, path):
            _declare(place)
        else:
            program.read_as_python3[path] = source
    if not program.is_python2 or evidence.is_python3(source):
        return None
    importlib.import_module(f"{__name__}.runtime")
    runtime = f"__import__('sys').modules['{__name__}.runtime']"
    return compile(f"{runtime}.run({source!r}, {path!r}, globals())", __file__, "exec")


def explain(error: BaseException) -> str | None:
    """One line on `error` if it came of reading Python 2 as Python 3."""
    if isinstance(error, BytesWarning):
        return "Python 2 took these bytes for text, and Python 3 does not: call .decode() on them"
    name = getattr(error, "name", None)
    old_names = {
        NameError: {
            *evidence.BUILTINS,
            *["basestring", "cmp", "long", "reduce", "reload", "unichr", "unicode"],
        },
        AttributeError: {*evidence.METHODS, "maxint", "urlopen", "urlretrieve"},
        ModuleNotFoundError: evidence.MODULES,
    }
    if program.is_python2 or name not in old_names.get(type(error), ()):  # type: ignore[call-overload]
        return None
    return f"{name} is from Python 2: if the program is too, start it with `tf1 --python2`"


def _declare(place: str) -> None:
    for path, source in program.read_as_python3.items():
        if evidence.divides(source):
            raise UserError(
                f"{place} is Python 2, but {path} has been read as Python 3, "
                "where / means something else: start the program with `tf1 --python2`"
            )
    program.is_python2 = True
    print(f"{place}: this is Python 2, so the program is read as Python 2", file=sys.stderr)


def _module_code(today: Callable[..., CodeType], loader: Any, name: str) -> CodeType:
    if is_user_code({"__name__": name, "__file__": loader.path}):
        return code_if_python2(loader.get_source(name), loader.path) or today(loader, name)
    return today(loader, name)
