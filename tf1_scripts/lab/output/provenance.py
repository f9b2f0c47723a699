"""What a result was measured with. It names neither the host nor any path."""

import ast
import functools
import hashlib
import platform
import re
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

PROJECT = Path(__file__).parents[3]


@functools.cache
def versions() -> dict[str, str]:
    packages = ("tensorflow", "numpy")
    return {"python": platform.python_version(), **{name: version(name) for name in packages}}


@functools.cache
def processor() -> str:
    if platform.system() == "Linux":  # where platform.processor() is blank
        info = dict(re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.M))
        if "model name" in info:
            return f"{info['model name']} (family {info.get('cpu family')})"
    return platform.processor() or platform.machine()


def code(script: Path) -> str:
    """A digest of `script`, and of all that it imports from beside it or from this project."""
    script = script.resolve()
    digests, waiting = {}, [script]
    while waiting:
        if (file := waiting.pop()) not in digests:
            source = file.read_bytes().replace(b"\r\n", b"\n")
            digests[file] = hashlib.sha256(source).digest()
            waiting += _imported_by(file, source, script.parent)
    return hashlib.sha256(b"".join(sorted(digests.values()))).hexdigest()[:16]


def _imported_by(file: Path, source: bytes, beside: Path) -> Iterator[Path]:
    for level, module in _imports(source):
        if level:
            stem = file.parents[level - 1].joinpath(*module)
        elif module[0] == "tf1_scripts" or (module[0] == "compat" and "runner" not in module):
            stem = PROJECT.joinpath(*module)
        else:
            stem = beside.joinpath(*module)
        files = stem.with_name(f"{stem.name}.py"), stem / "__init__.py"
        yield from (path.resolve() for path in files if path.is_file())


@functools.cache
def _imports(source: bytes) -> list[tuple[int, list[str]]]:
    """Each dotted name that may be a module, with the count of dots before it."""
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found += [(0, alias.name.split(".")) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            package = node.module.split(".") if node.module else []
            members = [[*package, alias.name] for alias in node.names]
            found += [(node.level, module) for module in [package, *members] if module]
    return found
