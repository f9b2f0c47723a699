"""Turns Python 2 source into a Python 3 tree that keeps the source's line numbers.

fissix, the successor of 2to3, converts the syntax. Where it would have to guess at a value's type,
the tree asks runtime.py instead, when the value is known.
"""

import ast
import functools
import itertools
import warnings
from typing import Any

from fissix import refactor
from fissix.fixes import fix_unicode
from fissix.pgen2 import parse, token, tokenize

from compat.runner.libraries.python2.evidence import futures

_FIXERS = (
    "except exec funcattrs getcwdu import imports imports2 metaclass methodattrs ne next nonzero "
    "numliterals paren print raise renames repr sys_exc throw tuple_params types unicode urllib"
)
# Calls of these go through `runtime.method`.
METHODS = {
    *("decode", "dump", "has_key", "load", "loads", "setdefaultencoding", "sort"),
    *(kind + part for kind in ("", "iter", "view") for part in ("items", "keys", "values")),
}


@functools.cache
def convert(source: str, path: str) -> ast.Module:
    try:
        tree = _tool().refactor_string(source + "\n", path)
    except (parse.ParseError, tokenize.TokenError) as error:
        line = error.context[1][0] if isinstance(error, parse.ParseError) else error.args[1][0]
        raise SyntaxError("invalid syntax", (path, line, None, None)) from None

    text, old_lines = _text_and_old_lines(tree)
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
    except SyntaxError as error:
        raise SyntaxError(error.msg, (path, old_lines[error.lineno or 0], None, None)) from None

    module = ast.fix_missing_locations(_AskAtRunTime("division" in futures(module)).visit(module))
    node: Any
    for node in ast.walk(module):
        if hasattr(node, "lineno"):
            node.lineno = old_lines[node.lineno]
            node.end_lineno = max(node.lineno, old_lines[node.end_lineno])
            node.col_offset = node.end_col_offset = -1  # columns have moved, so show no carets
    return module


@functools.cache
def _tool() -> refactor.RefactoringTool:
    fix_unicode._mapping["unicode"] = "unicode"  # only its literals: runtime.py has the type
    return refactor.RefactoringTool([f"fissix.fixes.fix_{name}" for name in _FIXERS.split()])


def _text_and_old_lines(tree: Any) -> tuple[str, list[int]]:
    """The converted source, and for each of its lines the one that it came from."""
    pieces, known, line = [], {0: 1}, 1
    for leaf in tree.leaves():
        # Python 2 let tabs and spaces mix in indentation.
        value = leaf.value.expandtabs() if leaf.type == token.INDENT else leaf.value
        pieces += [leaf.prefix.expandtabs(), value]
        line += leaf.prefix.count("\n")
        if leaf.lineno and value.strip():  # what a fixer has added has no line
            known.setdefault(line, leaf.lineno)
        line += value.count("\n")
    old_lines = itertools.accumulate(
        range(1, line + 1), lambda last, n: known.get(n, last), initial=1
    )
    return "".join(pieces), list(old_lines)


class _AskAtRunTime(ast.NodeTransformer):
    def __init__(self, true_division: bool) -> None:
        self._true_division = true_division

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if self._true_division or not isinstance(node.op, ast.Div):
            return node
        return ast.copy_location(_call("__divide__", node.left, node.right), node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if self._true_division or not isinstance(node.op, ast.Div):
            return node
        read: ast.expr
        match target := node.target:
            case ast.Name(name):
                read = ast.Name(name, ast.Load())
            case ast.Attribute(_, name):
                read = ast.Attribute(_once(target, "value"), name, ast.Load())
            case ast.Subscript():
                read = ast.Subscript(_once(target, "value"), _once(target, "slice"), ast.Load())
        quotient = _call("__divide__", read, node.value, ast.Constant(True))
        return ast.copy_location(ast.Assign([target], quotient), node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute) and node.func.attr in METHODS:
            node.func = _call("__method__", node.func.value, ast.Constant(node.func.attr))
        return node


def _call(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(function, ast.Load()), list(arguments), [])


def _once(target: ast.expr, part: str) -> ast.expr:
    """Evaluate a part of `target` where it is read, and reuse the value where it is assigned."""
    kept = ast.NamedExpr(ast.Name(f"__{part}__", ast.Store()), getattr(target, part))
    setattr(target, part, ast.Name(f"__{part}__", ast.Load()))
    return kept
