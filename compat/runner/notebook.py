"""Runs the cells of a Jupyter notebook in order, with IPython's magics, as one script."""

import ast
import json
import linecache
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any, NamedTuple

from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from compat.runner import kernel
from compat.runner.libraries import python2

_INSTALLS = re.compile(r"\b(pip[23]?|conda)\b.*\b(install|uninstall|remove)\b")
_PYTHON_SCRIPT = re.compile(r"^\s*python[23.\d]*(?=\s+(\S+\.py|-m)\b)")


class Notebook(NamedTuple):
    cells: dict[int, str]  # the code cells, by their place among all cells
    is_python2: bool


def parse(text: str) -> Notebook:
    """Raises ValueError unless `text` is a notebook, of format 3 or 4."""
    try:
        content = json.loads(text)
        cells = content["cells"] if "cells" in content else content["worksheets"][0]["cells"]
        code = {
            number: "".join(cell.get("source", cell.get("input", "")))
            for number, cell in enumerate(cells, start=1)
            if cell["cell_type"] == "code"
        }
        language = content.get("metadata", {}).get("language_info", {})
        return Notebook(code, is_python2=language.get("version", "").startswith("2."))
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(error) from None


def run(notebook: Notebook, path: str, main: ModuleType) -> None:
    config = Config({"HistoryManager": {"enabled": False}})
    shell = _Shell.instance(config=config, user_module=main)
    sys.excepthook = traceback.print_exception  # unlike the default, it finds the lines of cells
    for installer in ("pip", "conda"):
        shell.register_magic_function(
            lambda line, installer=installer: shell.system(f"{installer} {line}"), "line", installer
        )
    kernel.adapt_if_running()

    cells = as_python(notebook, path)
    as_python2 = python2.with_futures(cells)
    python2.look_ahead(as_python2, hint=path if notebook.is_python2 else None)
    for name, source in cells.items():
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        with shell.builtin_trap, _going_on_after_success():
            if code := python2.code_if_python2(as_python2[name], name):
                exec(code, vars(main))
            else:
                _run_cell(source, name, vars(main))


class _Shell(InteractiveShell):
    def enable_matplotlib(self, gui: Any = None) -> tuple[None, str]:
        """There is no page to draw in, so Matplotlib chooses as it does for a script."""
        return None, "auto"

    def system(self, cmd: str) -> None:  # type: ignore[override]
        if _INSTALLS.search(cmd):  # as often as not, it would remove TensorFlow
            print(f"Skipped, to leave your packages as they are: {cmd}", file=sys.stderr)
        else:
            sys.stdout.flush()
            runner = f'"{sys.executable}" -m compat'
            self.system_raw(_PYTHON_SCRIPT.sub(lambda _: runner, cmd))


def as_python(notebook: Notebook, path: str) -> dict[str, str]:
    """The cells by their names in a traceback, with their magics turned into calls."""
    return {f"{path}, cell {n}": _without_magics(cell) for n, cell in notebook.cells.items()}


def _without_magics(cell: str) -> str:
    # IPython would compile the body of %%time itself, and it would drop leading blank lines.
    cell = re.sub(r"\A(\s*)%%time *(?=\n)", r"\1", cell)
    blank = cell[: len(cell) - len(cell.lstrip())].count("\n")
    return "\n" * blank + TransformerManager().transform_cell(cell)


def _run_cell(source: str, name: str, namespace: dict[str, Any]) -> None:
    body = ast.parse(source, name).body
    # As in Jupyter, the value of a last expression is shown, unless a semicolon follows it.
    shows = body and isinstance(body[-1], ast.Expr) and not source.rstrip().endswith(";")
    last = [body.pop()] if shows else []
    exec(compile(ast.Module(body, []), name, "exec", dont_inherit=True), namespace)
    exec(compile(ast.Interactive(last), name, "single", dont_inherit=True), namespace)


@contextmanager
def _going_on_after_success() -> Iterator[None]:
    """`tf.app.run()` ends in `sys.exit`, which in Jupyter ends only its cell."""
    try:
        yield
    except SystemExit as end:
        if end.code:
            raise
