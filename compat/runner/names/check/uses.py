"""The dotted names that a file reads, with its aliases spelt out."""

import ast
import re
from collections import ChainMap
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

Path = tuple[str, ...]
Aliases = Mapping[str, Path | None]  # None for a name that stands for something else

_ASKS_FIRST = re.compile(r"version|py[23]|python_?[23]|hasattr|platform", re.IGNORECASE)
_CATCHES_NAMES = re.compile(r"(Import|ModuleNotFound|Attribute)Error")
_PROBE = 3  # statements; a longer `try` that catches everything is not there for a missing name


class Use(NamedTuple):
    source: str  # a file, or a cell
    line: int
    path: Path
    written: int  # how many of its last names stand on that line; an alias gives the others


class Reader(ast.NodeVisitor):
    """Reads a file, or a notebook's cells in turn. It leaves out names that have a fallback.

    `own_module(name, level)` gives the aliases of one of the program's modules, or else None.
    """

    def __init__(self, own_module: Callable[[str, int], Aliases | None]) -> None:
        self.aliases: ChainMap[str, Path | None] = ChainMap()
        self.uses: list[Use] = []
        self.assigned: set[Path] = set()  # as in `tf.pack = tf.stack`
        self._own_module = own_module
        self._name, self._has_fallback = "", False
        self._functions: list[tuple[Any, ChainMap[str, Path | None], str, bool]] = []

    def read(self, tree: ast.Module, name: str) -> None:
        self._name = name
        self.visit(tree)

    def read_functions(self) -> None:
        """Last, since a function sees the names that are bound below it too."""
        top = self.aliases
        for function, outer, name, has_fallback in self._functions:
            self._name, self._has_fallback = name, has_fallback
            parameters = (node for node in ast.walk(function.args) if isinstance(node, ast.arg))
            self.aliases = outer.new_child(dict.fromkeys(each.arg for each in parameters))
            for node in function.body if isinstance(function.body, list) else [function.body]:
                self.visit(node)
        self.aliases = top

    def visit_FunctionDef(self, node: Any) -> None:
        for part in (node.args, *getattr(node, "decorator_list", ())):
            self.visit(part)
        self.aliases[getattr(node, "name", "")] = None
        self._functions.append((node, self.aliases, self._name, self._has_fallback))

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef

    def visit_ClassDef(self, node: Any) -> None:
        self.aliases = self.aliases.new_child()
        self.generic_visit(node)
        self.aliases.clear()  # a method does not see the names of its class
        self.aliases = self.aliases.parents
        self.aliases[node.name] = None

    def visit_ListComp(self, node: Any) -> None:
        self.aliases = self.aliases.new_child()
        for part in reversed(list(ast.iter_child_nodes(node))):  # its loops, then its element
            self.visit(part)
        self.aliases = self.aliases.parents

    visit_DictComp = visit_GeneratorExp = visit_SetComp = visit_ListComp

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            path = tuple(alias.name.split("."))
            is_own = self._own_module(alias.name, 0) is not None
            bound = path if alias.asname else path[:1]
            self.aliases[alias.asname or path[0]] = None if is_own else bound
            if not is_own:
                self._use(node, path)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        module = node.module or ""
        own = self._own_module(module, node.level)
        for alias in node.names:
            name, path = alias.asname or alias.name, (*module.split("."), alias.name)
            if name == "*":
                self.aliases.update(own or {})
                if own is None:
                    self._use(node, path[:-1])
            elif own is None:
                self.aliases[name] = path
                self._use(node, path)
            else:
                self._own_module(f"{module}.{alias.name}".lstrip("."), node.level)
                self.aliases[name] = own.get(alias.name)

    def visit_Assign(self, node: ast.Assign) -> None:
        self.visit(node.value)
        path = self._path(node.value)
        for target in node.targets:
            self.visit(target)
            if isinstance(target, ast.Name):
                self.aliases[target.id] = path

    def visit_Name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Store):
            self.aliases[node.id] = None

    def visit_Attribute(self, node: ast.Attribute) -> None:
        path = self._path(node)
        if path and isinstance(node.ctx, ast.Load):
            return self._use(node, path, ast.unparse(node).count("."))
        if path:
            self.assigned.add(path)
        self.visit(node.value)

    def visit_If(self, node: Any) -> None:
        self._visit_with(node, bool(_ASKS_FIRST.search(ast.unparse(node.test))))

    visit_IfExp = visit_If

    def visit_Try(self, node: ast.Try) -> None:
        caught = [ast.unparse(each.type) if each.type else "Exception" for each in node.handlers]
        tried = sum(isinstance(each, ast.stmt) for line in node.body for each in ast.walk(line))
        is_probe = "Exception" in caught and tried <= _PROBE
        self._visit_with(node, is_probe or any(map(_CATCHES_NAMES.search, caught)))

    def _visit_with(self, node: ast.AST, fallback: bool) -> None:
        before, self._has_fallback = self._has_fallback, self._has_fallback or fallback
        self.generic_visit(node)
        self._has_fallback = before

    def _path(self, node: ast.expr) -> Path | None:
        match node:
            case ast.Name(name):
                return self.aliases.get(name)
            case ast.Attribute(value, name) if owner := self._path(value):
                return (*owner, name)
        return None

    def _use(self, node: ast.stmt | ast.expr, path: Path, written: int = 0) -> None:
        if not self._has_fallback:
            self.uses.append(Use(self._name, node.lineno, path, written or len(path)))
