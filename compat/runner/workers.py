"""Starts `multiprocessing`'s workers under the runner too, where they are not forked."""

import runpy
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

import compat
from compat.runner.libraries import python2
from compat.runner.patching import Function, on_import, patch, put


def install() -> None:
    on_import("multiprocessing.context", f"{__name__}:restore_forking")
    patch("multiprocessing.util", "_args_from_interpreter_flags")(_options)
    patch("joblib.externals.loky.backend.spawn", "get_preparation_data")(_enable_first)


def restore_forking(context: Any) -> None:
    """Python 3.14 has stopped forking on Linux, and old scripts count on it."""
    if sys.platform == "linux":
        context._default_context._default_context = context._default_context.get_context("fork")


def _options(today: Function) -> list[str]:
    """Both spawn and forkserver start `python *options -c PROGRAM`. Slip in a `-c` before that."""
    setup = (
        f"import sys; sys.path.insert(0, {str(Path(__file__).parents[2])!r}); "
        "import compat.runner.workers; del sys.path[0]; "
        f"compat.enable(); exec(compat.runner.workers.start({python2.program.is_python2}))"
    )
    return [*(option for option in today() if option != "-b"), "-c", setup]


class _Enabling:
    def __reduce__(self) -> Any:
        return compat.enable, ()


def _enable_first(today: Function, *args: Any, **kwargs: Any) -> dict[str, Any]:
    """A worker of joblib unpickles this before any task, which may name a class of Keras's."""
    return today(*args, **kwargs) | {"runner": _Enabling()}


def start(is_python2: bool | None) -> str:
    """Set up a new worker, and return the program that it was to run."""
    python2.program.is_python2 = is_python2
    if is_python2:
        put(runpy, run_path=_run_path)
    program = sys.argv[2]
    del sys.argv[1:3]
    return program


def _run_path(path: str, run_name: str) -> dict[str, Any]:
    """How a worker loads the script."""
    loader = SourceFileLoader(run_name, path)
    module = sys.modules[run_name] = ModuleType(run_name)
    module.__file__ = path
    loader.exec_module(module)
    return vars(module)
