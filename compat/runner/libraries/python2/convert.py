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
    "except exec funcattrs getcwdu imports imports2 metaclass methodattrs ne next nonzero "
    "numliterals paren print raise renames repr sys_exc throw tuple_params types unicode urllib"
)
# Calls of these go through `runtime.method`.
METHODS = {
    *("decode", "encode", "format", "join", "setdefaultencoding"),
    *("divide", "dump", "has_key", "load", "loads", "sort"),
    *(kind + part for kind in ("", "iter", "view") for part in ("items", "keys", "values")),
}


@functools.cache
def convert(source: str, path: str, in_package: bool) -> ast.Module:
    tool = _tool("print_function" in futures(source), in_package)
    try:
        tree = tool.refactor_string(source + "\n", path)
    except (parse.ParseError, tokenize.TokenError) as error:
        line = error.context[1][0] if isinstance(error, parse.ParseError) else error.args[1][0]
        raise SyntaxError("invalid syntax", (path, line, None, None)) from None

    text, old_lines = _text_and_old_lines(tree)
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
    except SyntaxError as error:
        raise SyntaxError(error.msg, (path, old_lines[error.lineno or 0], None, None)) from None

    _leak_variables(module)
    module = _AskAtRunTime("division" in futures(source)).visit(module)
    ast.fix_missing_locations(module)
    node: Any
    for node in ast.walk(module):
        if hasattr(node, "lineno"):
            node.lineno = old_lines[node.lineno]
            node.end_lineno = max(node.lineno, old_lines[node.end_lineno])
            node.col_offset = node.end_col_offset = -1  # columns have moved, so show no carets
    return module


def convert_text(text: Any, mode: str) -> Any:
    """What is given to `eval` or `exec`, with Python 2's division."""
    if not isinstance(text, str) or "/" not in text:
        return text
    tree = _AskAtRunTime(true_division=False).visit(ast.parse(text.strip(), mode=mode))
    return compile(ast.fix_missing_locations(tree), "<string>", mode)


@functools.cache
def _tool(print_function: bool, in_package: bool) -> refactor.RefactoringTool:
    fix_unicode._mapping["unicode"] = "unicode"  # only its literals: runtime.py has the type
    fixers = [f"fissix.fixes.fix_{name}" for name in _FIXERS.split()]
    if in_package:  # not for a script, even with an __init__.py beside it
        fixers.append("fissix.fixes.fix_import")
    return refactor.RefactoringTool(fixers, {"print_function": print_function})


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


def _leak_variables(parent: ast.AST, in_class: bool = False) -> None:
    """The variables of a list comprehension were those of the code around it."""
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.ListComp) and not in_class:
            for loop in node.generators:
                for name in ast.walk(loop.target):
                    if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store):
                        outer, name.id = ast.Name(name.id, ast.Store()), f"__leak_{name.id}__"
                        loop.ifs.insert(0, ast.List([ast.NamedExpr(outer, ast.Name(name.id))]))
        elif not isinstance(node, ast.DictComp | ast.GeneratorExp | ast.ListComp | ast.SetComp):
            is_body = isinstance(parent, ast.FunctionDef) and isinstance(node, ast.stmt)
            _leak_variables(node, isinstance(node, ast.ClassDef) or (in_class and not is_body))


class _AskAtRunTime(ast.NodeTransformer):
    def __init__(self, true_division: bool) -> None:
        self._true_division = true_division

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        return ast.copy_location(ast.Pass(), node) if node.module == "__future__" else node

    def visit_For(self, node: ast.For | ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.iter = _call("__in_order__", node.iter)
        return node

    visit_comprehension = visit_For

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        comparison, *more = node.ops
        sides = [node.left, *node.comparators]
        is_of_equality = isinstance(comparison, ast.Eq | ast.NotEq | ast.In | ast.NotIn)
        if more or not is_of_equality or not any(map(_is_text, sides)):
            return node
        left, right = (
            _call("__item__", side.value, side.slice) if isinstance(side, ast.Subscript) else side
            for side in sides
        )
        name = ast.Constant(type(comparison).__name__)
        return ast.copy_location(_call("__compare__", left, name, right), node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Mod) and _is_text(node.left):
            node.right = _call("__shown__", node.right)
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
        match node.func, node.args:
            case ast.Attribute(owner, name), _ if name in METHODS:
                node.func = _call("__method__", owner, ast.Constant(name))
            case _, args if any(isinstance(arg, ast.Starred) for arg in args):
                pass
            case ast.Name("enumerate" | "filter" | "iter" | "list" | "map" | "tuple" | "zip"), args:
                node.args = [_call("__in_order__", arg) for arg in args]
            case ast.Name("str"), [value]:
                node.args = [_call("__shown__", value)]
            case ast.Name("eval" | "exec" as mode), [text, *rest] if not self._true_division:
                node.args = [_call("__code__", text, ast.Constant(mode)), *rest]
        return node


def _is_text(node: ast.expr) -> bool:
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return bool(node.elts) and all(map(_is_text, node.elts))
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _call(function: str, *arguments: ast.expr) -> ast.Call:
    call = ast.Call(ast.Name(function, ast.Load()), list(arguments), [])
    return ast.copy_location(call, arguments[0])


def _once(target: ast.expr, part: str) -> ast.expr:
    """Evaluate a part of `target` where it is read, and reuse the value where it is assigned."""
    kept = ast.NamedExpr(ast.Name(f"__{part}__", ast.Store()), getattr(target, part))
    setattr(target, part, ast.Name(f"__{part}__", ast.Load()))
    return kept
