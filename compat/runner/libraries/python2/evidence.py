"""Tells Python 2 from Python 3. A place is `file:line`."""

import ast
import functools
import re
import warnings
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path

# Not `unicode` and its kin, which ported code often keeps in a branch that it never takes.
BUILTINS = {"execfile", "raw_input", "xrange"}
METHODS = {"has_key", "iteritems", "iterkeys", "itervalues", "setdefaultencoding"}
MODULES = {"ConfigParser", "Queue", "StringIO", "Tkinter", "cPickle", "cStringIO", "urllib2"}

_PICKLE_AS_TEXT = r"(pickle|pkl)\.load\(open"  # which fails in Python 3, unless it is given "rb"
_ANY_OLD_NAME = re.compile("|".join([*BUILTINS, *METHODS, *MODULES, _PICKLE_AS_TEXT]))
# Valid in Python 3, with another meaning: `print >>file, x`, and `except E, name:`.
_MISREAD = re.compile(r"\bprint\s*>>|\bexcept\b[^:\n]*,")
_FUTURE = re.compile(r"^from __future__ import\s*(\([^)]*|(?:\\\n|[^#;\n])*)", re.MULTILINE)
_CHOOSES_BY_VERSION = re.compile(r"version|py[23]|python_?[23]|hasattr", re.IGNORECASE)
_CATCHES_OLD_NAMES = re.compile(r"(Import|ModuleNotFound|Name|Attribute)Error|Exception")
_ONLY_IN_PYTHON3 = (
    ast.AnnAssign,
    ast.AsyncFunctionDef,
    ast.JoinedStr,
    ast.MatMult,
    ast.Nonlocal,
    ast.YieldFrom,
)


def of_program(sources: dict[str, str], folder: str) -> str | None:
    """A place that shows `sources`, with what they import from `folder`, to be Python 2."""
    sources = dict(sources)
    for file in (queue := list(sources)):
        tree = _parse(sources[file])
        if place := of_syntax(sources[file], file):
            return place
        for helper in _imported_files(tree, Path(file).parent, Path(folder)) if tree else ():
            if str(helper) not in sources:
                queue.append(str(helper))
                sources[str(helper)] = _text(helper)
    return _of_names(sources) if any(map(_ANY_OLD_NAME.search, sources.values())) else None


@functools.cache
def of_syntax(source: str, path: str) -> str | None:
    """A place in `source` whose syntax is Python 2's alone."""
    if tree := _parse(source):
        misread = filter(_is_misread, ast.walk(tree)) if _MISREAD.search(source) else ()
        return next((f"{path}:{node.lineno}" for node in misread), None)  # type: ignore[attr-defined]

    from compat.runner.libraries.python2.convert import convert

    try:
        _parse_or_raise(source)
    except SyntaxError as error:
        line = error.lineno
    try:
        converted = convert(source, path, False)
    except SyntaxError:
        return None
    # With an f-string in it, it is Python 3 with a slip.
    return None if any(map(_is_new_syntax, ast.walk(converted))) else f"{path}:{line}"


def is_python3(source: str) -> bool:
    tree = _parse(source)
    return tree is not None and (
        any(map(_is_new_syntax, ast.walk(tree))) or any(call.keywords for call in _prints(source))
    )


def divides(source: str) -> bool:
    """Whether `source` might give other numbers as Python 2."""
    tree = _parse(source)
    if tree is None or "/" not in source or "division" in futures(source):
        return False
    return any(isinstance(node, ast.Div) for node in ast.walk(tree)) and not is_python3(source)


def futures(source: str) -> set[str]:
    return {name for line in _FUTURE.findall(source) for name in re.findall(r"\w+", line)}


def _of_names(sources: dict[str, str]) -> str | None:
    """A use of one of Python 2's names, in a program that nothing shows to have been ported."""
    trees = {file: tree for file, source in sources.items() if (tree := _parse(source))}
    for file in trees:
        if is_python3(sources[file]) or any(len(call.args) > 1 for call in _prints(sources[file])):
            return None

    defined, used = set(), {"main"}  # tf.app.run() calls it unnamed
    for node in (node for tree in trees.values() for node in ast.walk(tree)):
        match node:
            case ast.Name(name, ast.Load()) | ast.Attribute(attr=name):
                used.add(name)
            case ast.Name(name) | ast.FunctionDef(name) | ast.arg(name):
                defined.add(name)
            case ast.ImportFrom(names=names):
                defined.update(alias.asname or alias.name for alias in names)
    if any("pandas" in source for source in sources.values()):
        defined.add("iteritems")
    defined.update(Path(file).stem for file in sources)

    for file, tree in trees.items():
        for node in _likely_to_run(tree, used):
            if _old_name(node) not in {None, *defined}:
                return f"{file}:{node.lineno}"  # type: ignore[attr-defined]
    return None


def _old_name(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name) if name in BUILTINS:
            return name
        case ast.Call(ast.Attribute(attr=name), args) if name in METHODS:
            return None if args and name.startswith("iter") else name  # as in six.iteritems(table)
        case ast.Call(_, [ast.Call(ast.Name("open"), [_] | [_, ast.Constant("r")], [])]):
            return "pickle.load" if re.match(_PICKLE_AS_TEXT, ast.unparse(node)) else None
        case ast.Import([ast.alias(name), *_]) | ast.ImportFrom(name, level=0) if name in MODULES:
            return name
    return None


def _likely_to_run(node: ast.AST, used: set[str]) -> Iterator[ast.AST]:
    """`node` and all in it, less code kept for another Python and functions not in `used`."""
    match node:
        case ast.If(test) | ast.IfExp(test) if _CHOOSES_BY_VERSION.search(ast.unparse(test)):
            return
        case ast.Try(handlers=handlers) if any(
            not handler.type or _CATCHES_OLD_NAMES.search(ast.unparse(handler.type))
            for handler in handlers
        ):
            return
        case ast.FunctionDef(name) | ast.ClassDef(name) if name not in used and name[:2] != "__":
            return
        case ast.FunctionDef(body=body) if any(  # it may return before its Python 2 part
            isinstance(line, ast.If) and _CHOOSES_BY_VERSION.search(ast.unparse(line.test))
            for line in body
        ):
            return
    yield node
    for child in ast.iter_child_nodes(node):
        yield from _likely_to_run(child, used)


def _imported_files(tree: ast.Module, here: Path, folder: Path) -> Iterator[Path]:
    """The files that `tree` is sure to import: those that its top level names outright."""
    for node in tree.body:
        if isinstance(node, ast.Import):
            modules, start = [alias.name for alias in node.names], folder
        elif isinstance(node, ast.ImportFrom):
            modules = [f"{node.module or ''}.{alias.name}" for alias in node.names]
            start = Path(here, *[".."] * (node.level - 1)) if node.level else folder
        else:
            continue
        for module in modules:
            place = start
            for part in filter(str.isidentifier, module.split(".")):
                place /= part
                files = (place / "__init__.py", place.with_suffix(".py"))
                yield from (file.resolve() for file in files if file.is_file())


def _is_misread(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(ast.Name("print"), ast.RShift()):
            return True
        case ast.ExceptHandler(ast.Tuple([_, ast.Name(name) as last]) as kinds):
            bracketed = (kinds.end_lineno, kinds.end_col_offset) != (
                last.lineno,
                last.end_col_offset,
            )
            return not bracketed and not re.match("_*[A-Z][A-Za-z]", name)
    return False


def _is_new_syntax(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name("super"), []) | ast.arguments(kwonlyargs=[_, *_]):
            return True
        case ast.arg(annotation=ast.expr()) | ast.FunctionDef(returns=ast.expr()):
            return True
        case ast.NamedExpr(target, value):  # convert.py's own have a name such as __value__
            return not any(getattr(side, "id", "").startswith("__") for side in (target, value))
    return isinstance(node, _ONLY_IN_PYTHON3)


def _prints(source: str) -> Iterator[ast.Call]:
    """The calls of `print` that Python 2 would have taken for statements."""
    if "print_function" not in futures(source) and (tree := _parse(source)):
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "print":
                yield node


def _text(file: Path) -> str:
    try:
        return decode_source(file.read_bytes())
    except OSError, SyntaxError, UnicodeDecodeError:  # its import will say so
        return ""


def _parse_or_raise(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # compiling it will warn
        return ast.parse(source)


@functools.lru_cache(maxsize=64)
def _parse(source: str) -> ast.Module | None:
    try:
        return _parse_or_raise(source)
    except SyntaxError, ValueError:
        return None
