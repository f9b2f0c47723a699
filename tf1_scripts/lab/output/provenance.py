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

# Each dotted name that may be a module, with the count of dots before it.
type _Imports = list[tuple[int, list[str]]]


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
    """A digest of `script`, and of all that it imports from beside it or from this project.

    Comments, docstrings and layout do not count.
    """
    script = script.resolve()
    digests, waiting = {}, [script]
    while waiting:
        if (file := waiting.pop()) not in digests:
            digests[file], imports = _parsed(file.read_bytes())
            waiting += _files_of(imports, file, script.parent)
    return hashlib.sha256(b"".join(sorted(digests.values()))).hexdigest()[:16]


def _files_of(imports: _Imports, file: Path, beside: Path) -> Iterator[Path]:
    for level, module in imports:
        if level:
            stem = file.parents[level - 1].joinpath(*module)
        elif module[0] == "tf1_scripts" or (module[0] == "compat" and "runner" not in module):
            stem = PROJECT.joinpath(*module)
        else:
            stem = beside.joinpath(*module)
        files = stem.with_name(f"{stem.name}.py"), stem / "__init__.py"
        yield from (path.resolve() for path in files if path.is_file())


@functools.cache
def _parsed(source: bytes) -> tuple[bytes, _Imports]:
    """The digest of one file's syntax tree, and what it imports."""
    tree = ast.parse(source)
    found: _Imports = []
    for node in _statements(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [statement for statement in node.body if not _is_docstring(statement)]
        elif isinstance(node, ast.Import):
            found += [(0, alias.name.split(".")) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            package = node.module.split(".") if node.module else []
            members = [[*package, alias.name] for alias in node.names]
            found += [(node.level, module) for module in [package, *members] if module]
    return hashlib.sha256(ast.dump(tree).encode()).digest(), found


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """`ast.walk` without the expressions, which hold no import and would take most of the time."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _statements(child)


def _is_docstring(statement: ast.stmt) -> bool:
    """Also the one after an option, which is its help."""
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
