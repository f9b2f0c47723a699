"""The files of a program, read as the runner would read them."""

import ast
import functools
import importlib.util
import os
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

from fissix.fixes import fix_imports, fix_urllib

from compat.runner import script
from compat.runner.libraries import python2
from compat.runner.libraries.python2 import evidence
from compat.runner.libraries.python2.convert import convert
from compat.runner.names.check.uses import Aliases, Reader, Use
from compat.runner.names.layout import ROOTS
from compat.runner.user_code import KERAS

_PYTHON2_MODULES = {*fix_imports.MAPPING, *fix_urllib.MAPPING}


class Program:
    """Every script and notebook in a folder, or one of them with the modules that it imports."""

    def __init__(self, target: Path) -> None:
        self.files: dict[Path, Reader] = {}
        self.faults: list[str] = []  # the files that cannot be read
        self._texts: dict[str, str] = {}
        starts = sorted(_files_in(target)) if target.is_dir() else [target]
        if not starts or not target.exists():
            raise script.CannotStart(f"there is no script or notebook at {target}", status=2)
        self._root = target if target.is_dir() else target.parent
        # A program may be started from a folder above, or add any folder near it to sys.path.
        above = (folder for file in starts for folder in file.resolve().parents[:3])
        self._nearby = list(dict.fromkeys([self._root, *self._root.glob("*/"), *above]))
        for file in starts:
            self._read(file)

    def uses(self) -> Iterator[Use]:
        """Those that lead out of the program, by file and line."""
        readers = self.files.values()
        assigned = {path for reader in readers for path in reader.assigned}
        uses = [use for reader in readers for use in reader.uses]
        order = {source: place for place, source in enumerate(self._texts)}
        for use in sorted(uses, key=lambda use: (order[use.source], use.line)):
            is_assigned = any(use.path[: len(path)] == path for path in assigned)
            if not is_assigned and not (use.path[0] in _PYTHON2_MODULES and self._is_python2):
                yield use

    @functools.cached_property
    def _is_python2(self) -> bool:
        if python2.program.is_python2 is not None:
            return python2.program.is_python2
        root = str(self._root)
        return any(evidence.of_program({name: text}, root) for name, text in self._texts.items())

    def _read(self, file: Path) -> Reader:
        if file.resolve() not in self.files:
            file = Path(os.path.relpath(file)) if not self._root.is_absolute() else file.resolve()
            reader = self.files[file.resolve()] = Reader(functools.partial(self._module, file))
            self._texts |= (sources := self._sources(file))
            for name, text in sources.items():
                try:
                    reader.read(_parse(text, name), name)
                except SyntaxError as error:
                    self.faults.append(f"{name}:{error.lineno or 1}: {error.msg}")
            reader.read_functions()
        return self.files[file.resolve()]

    def _sources(self, file: Path) -> dict[str, str]:
        try:
            text = script.read(str(file))
            if file.suffix.lower() != ".ipynb":
                return {str(file): text}
            from compat.runner import notebook  # it loads IPython

            return notebook.as_python(notebook.parse(text), str(file))
        except script.CannotStart as error:
            self.faults.append(str(error))
        except ValueError:
            self.faults.append(f"{file} is not a Jupyter notebook, or is damaged")
        return {}

    def _module(self, importer: Path, name: str, level: int) -> Aliases | None:
        """Reads the module that `importer` means by `name`, if it is the program's own."""
        parts = name.split(".")
        if level:
            path = Path(importer.parent, *[".."] * (level - 1))
        elif found := self._folder_of(parts[0], importer):
            path = found
        else:
            return None
        aliases: Aliases = {}
        for part in parts:
            path /= part
            files = filter(Path.is_file, (path / "__init__.py", Path(f"{path}.py")))
            aliases = next((self._read(file).aliases for file in files), {})
        return aliases

    def _folder_of(self, module: str, importer: Path) -> Path | None:
        for folder in (importer.parent, self._root):
            if (folder / f"{module}.py").is_file() or (folder / module / "__init__.py").is_file():
                return folder
        if is_installed(module):
            return None
        folders = self._nearby
        if any("sys.path" in text for text in self._texts.values()):
            folders = [*folders, *sorted(self._root.resolve().parent.glob("*/"))]
        return next((folder for folder in folders if module in _importable(folder)), None)


@functools.cache
def is_installed(package: str) -> bool:
    known = package in {*ROOTS, *KERAS, *sys.stdlib_module_names, "__main__"}
    return known or importlib.util.find_spec(package) is not None


@functools.cache
def _importable(folder: Path) -> set[str]:
    kinds = ("", ".py", ".pyx", ".pyd", ".so")
    return {path.name.partition(".")[0] for path in folder.glob("*") if path.suffix in kinds}


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, files in folder.walk():
        folders[:] = [name for name in folders if name[0] != "." and name != "site-packages"]
        yield from (parent / name for name in files if name.lower().endswith((".py", ".ipynb")))


def _parse(text: str, name: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return convert(text, name, False) if evidence.of_syntax(text, name) else ast.parse(text)
