"""Runs a file, a module or a notebook as `__main__`, the way `python` does."""

import builtins
import importlib.util
import os
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from compat.errors import UserError
from compat.runner import failures, imports
from compat.runner.libraries import python2


class CannotStart(UserError):
    """There is nothing to run. `status` is the exit code that `python` gives for the same cause."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


def run(argv: list[str]) -> None:
    """Run `[SCRIPT, ...]`, `[NOTEBOOK, ...]` or `["-m", MODULE, ...]` with TensorFlow 1 enabled.

    Whatever ends the script is raised from here. Left uncaught, it is reported as the script's.
    """
    # Not runpy: it takes `__main__` away on return, while threads and atexit still need it.
    main = ModuleType("__main__")
    vars(main).update(__builtins__=builtins, __cached__=None)
    try:
        if argv[0] == "-m":
            _run_module(main, argv[1:])
        elif argv[0].lower().endswith(".ipynb"):
            _run_notebook(main, argv)
        else:
            _run_file(main, argv)
    except CannotStart:
        raise
    except BaseException:
        # The interpreter does the exiting, so that exit codes and Ctrl-C stay its own.
        sys.excepthook = failures.reporter(sys.excepthook)
        raise


def _run_file(main: ModuleType, argv: list[str]) -> None:
    path = Path(argv[0]).absolute()
    source = read(argv[0])
    _enter(main, argv, folder=str(path.resolve().parent))
    vars(main).update(__file__=str(path), __loader__=SourceFileLoader("__main__", str(path)))
    _execute(source, str(path), main)


def _run_module(main: ModuleType, argv: list[str]) -> None:
    name = argv[0]
    if not all(name.split(".")):
        raise CannotStart(f"no module named {name}")
    _enter(main, argv, folder=os.getcwd())
    python2.look_ahead({name: f"import {name}.__main__"})  # before its packages are imported
    spec: Any
    try:
        spec = importlib.util.find_spec(name)
        if spec and spec.submodule_search_locations is not None:
            spec = importlib.util.find_spec(name := f"{name}.__main__")
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):  # its package failed to import something
            raise
        spec = None
    if spec is None:
        raise CannotStart(f"no module named {name}")
    vars(main).update(vars(importlib.util.module_from_spec(spec)), __name__="__main__")
    sys.argv[0] = spec.origin
    exec(spec.loader.get_code(name), vars(main))


def _run_notebook(main: ModuleType, argv: list[str]) -> None:
    path = Path(argv[0]).absolute()
    text = read(argv[0])
    from compat.runner import notebook  # it loads IPython

    try:
        cells = notebook.parse(text)
    except ValueError:
        raise CannotStart(f"{argv[0]} is not a Jupyter notebook, or is damaged") from None
    os.chdir(path.parent)  # as Jupyter does
    _enter(main, argv, folder=str(path.parent))
    notebook.run(cells, str(path), main)


def _execute(source: str, path: str, main: ModuleType) -> None:
    python2.look_ahead({path: source})
    code = python2.code_if_python2(source, path)
    exec(code or compile(source, path, "exec", dont_inherit=True), vars(main))


def read(script: str) -> str:
    try:
        return importlib.util.decode_source(Path(script).read_bytes())
    except OSError as error:
        raise CannotStart(f"cannot open {script}: {error.strerror}", status=2) from None
    except SyntaxError, UnicodeDecodeError:
        advice = "save it as UTF-8, or name its encoding in the first line, as in `# coding: gbk`"
        raise CannotStart(f"cannot decode {script}: {advice}") from None


def _enter(main: ModuleType, argv: list[str], folder: str) -> None:
    imports.install()
    sys.argv[:] = argv
    if not sys.flags.safe_path:
        sys.path[0] = folder
    sys.modules["__main__"] = main
