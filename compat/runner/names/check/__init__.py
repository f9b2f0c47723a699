"""`tf1 --check`: what would stop a program, found by reading it. None of its code is run."""

import importlib
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from compat.runner import imports, startup
from compat.runner.keras.real import install, loading
from compat.runner.names import newer, views
from compat.runner.names.check.program import Program, is_installed
from compat.runner.names.check.uses import Use
from compat.runner.names.layout import ROOTS
from compat.runner.names.unsupported import Unsupported
from compat.runner.user_code import KERAS

# Any other library is only looked for: to import it might be to run the user's code.
_LOOKED_INTO = {"matplotlib", "numpy", "scipy", "sklearn"}
_INSTALLED_AS = {
    "bs4": "beautifulsoup4",
    "cv2": "opencv-python",
    "skimage": "scikit-image",
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
}


def check(target: Path) -> int:
    """Print a line for each finding in a script, a notebook or a folder. Returns how many."""
    if not sys.flags.safe_path:
        del sys.path[0]  # or a library's `import utils` could find the user's
    imports.install()
    program = Program(target)
    findings = dict.fromkeys([*program.faults, *_findings(program)])
    for finding in findings:
        print(finding)
    print(f"Files read: {len(program.files)}. Findings: {len(findings)}.", file=sys.stderr)
    return len(findings)


def _findings(program: Program) -> Iterator[str]:
    missing = set()
    for use in program.uses():
        package = use.path[0]
        if package in missing:
            continue
        if not is_installed(package):
            missing.add(package)
            name = _INSTALLED_AS.get(package, "the package that has it")
            yield f"{use.source}:{use.line}: there is no module {package}: install {name}"
        elif _can_look_into(package) and (fault := _look_up(use)):
            yield f"{use.source}:{use.line}: {fault}"


def _can_look_into(package: str) -> bool:
    """A check downloads nothing, so it reads Keras's names only once that is installed."""
    return install.folder().is_dir() if package in KERAS else package in ROOTS | _LOOKED_INTO


def _look_up(use: Use) -> str | None:
    """What is wrong with a dotted name, as far as it leads through modules."""
    package, *names = use.path
    if package in ROOTS:
        startup.start_tensorflow()
    elif package in KERAS:
        loading.start()
    value: Any = views.view(package) if package in ROOTS else importlib.import_module(package)
    for depth, name in enumerate(names, start=2):
        if not isinstance(value, ModuleType):
            break
        try:
            views.import_members(value, [name])
        except ImportError as error:
            if depth <= len(use.path) - use.written:  # it is listed where the alias is made
                return None
            if isinstance(error, Unsupported):
                return str(error)
            path = ".".join(use.path[:depth])
            return newer.explain(error) or f"there is no {path}: use what has taken its place"
        value = getattr(value, name)
    return None
