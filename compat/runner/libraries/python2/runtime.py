"""What converted Python 2 code runs on: its builtins, its division and its old methods."""

import builtins
import collections
import decimal
import functools
import importlib
import importlib.util
import itertools
import numbers
import operator
import pickle
import random
import string
import sys
from collections.abc import ItemsView, KeysView, ValuesView
from pathlib import Path
from typing import Any

from compat.runner.libraries.python2 import strings
from compat.runner.libraries.python2.convert import convert, convert_text
from compat.runner.patching import Function, add, put

_DRAW_BELOW_TODAY = random.Random._randbelow  # type: ignore[attr-defined]


def run(source: str, path: str, namespace: dict[str, Any], local: Any = None) -> None:
    namespace["__builtins__"] = _Builtins(vars(builtins) | _OLD_BUILTINS)
    strings.stop_at_mixing(namespace.get("__name__", "<string>"))
    tree = convert(source, path, bool(namespace.get("__package__")))
    exec(compile(tree, path, "exec", dont_inherit=True), namespace, local)


class _Builtins(dict[str, Any]):
    def __missing__(self, name: str) -> Any:
        return vars(builtins)[name]  # one that the program has added since


def divide(a: Any, b: Any, in_place: bool = False) -> Any:
    """Python 2's `/`. Tensors, and classes of that time, have a `__div__` of their own."""
    for owner, name, other in ((a, "__div__", b), (b, "__rdiv__", a)):
        if (
            hasattr(type(owner), name)
            and (value := getattr(owner, name)(other)) is not NotImplemented
        ):
            return value
    if _is_whole(a) and _is_whole(b):
        return operator.ifloordiv(a, b) if in_place else a // b
    return operator.itruediv(a, b) if in_place else a / b


def _is_whole(value: Any) -> bool:
    if isinstance(value, list | tuple):  # beside an array
        return all(map(_is_whole, value))
    kind = getattr(getattr(value, "dtype", None), "kind", None)
    return isinstance(value, numbers.Integral) or kind in ("b", "i", "u")


def method(owner: Any, name: str) -> Function:
    """`owner.name` as Python 2 had it."""
    if owner is pickle and name in _PICKLE:
        return _PICKLE[name]
    if isinstance(owner, list) and name == "sort":
        return lambda *args, **kwargs: owner.sort(**_order(*args, **kwargs))
    if name == "divide" and getattr(owner, "__name__", None) == "numpy":
        return lambda a, b, *out, **kw: _ufunc_to_divide(owner, a, b)(a, b, *out, **kw)
    if isinstance(owner, str) and name in strings.METHODS:
        return functools.partial(strings.METHODS[name], owner)
    if name.endswith(("items", "keys", "values")) and not name.startswith("view"):
        owner = in_order(owner)
    if name in ("items", "keys", "values"):
        return functools.partial(_listed, getattr(owner, name))
    if not hasattr(owner, name):
        if name == "has_key":
            return owner.__contains__
        if name.startswith("iter"):
            return lambda: iter(getattr(owner, name.removeprefix("iter"))())
        if name.startswith("view"):
            return getattr(owner, name.removeprefix("view"))
        if isinstance(owner, str) or owner is sys:  # text is decoded already, and from UTF-8
            return lambda *args, **kwargs: owner
    return getattr(owner, name)


def _ufunc_to_divide(numpy: Any, a: Any, b: Any) -> Function:
    return numpy.floor_divide if _is_whole(a) and _is_whole(b) else numpy.divide


def in_order(value: Any) -> Any:
    """A dictionary of small whole numbers, such as the counts of classes, was in their order."""
    if type(value) not in (dict, collections.Counter, collections.defaultdict):
        return value
    places = max(8, len(value) * 3 // 2)  # its table had at least so many
    if all(isinstance(key, numbers.Integral) and 0 <= int(key) < places for key in value):
        keys = sorted(value)
        if keys != list(value):
            return {key: value[key] for key in keys}
    return value


def _print(*values: Any, **options: Any) -> None:
    print(*(strings.shown(v) if isinstance(v, bytes) else v for v in values), **options)


def _listed(call: Function, /, *args: Any, **kwargs: Any) -> Any:
    result = call(*args, **kwargs)
    return list(result) if isinstance(result, ItemsView | KeysView | ValuesView) else result


# A file opened as text took bytes, and Python 2's strings in a pickle may be any bytes.
def _dump(value: Any, file: Any, protocol: int | None = None) -> None:
    pickle.dump(value, getattr(file, "buffer", file), protocol)


def _load(file: Any, encoding: str = "latin1") -> Any:
    return pickle.load(getattr(file, "buffer", file), encoding=encoding)


def _loads(data: bytes | str, encoding: str = "latin1") -> Any:
    return pickle.loads(data.encode() if isinstance(data, str) else data, encoding=encoding)


_PICKLE: dict[str, Function] = {"dump": _dump, "load": _load, "loads": _loads}


def _order(cmp: Any = None, key: Any = None, reverse: bool = False) -> dict[str, Any]:
    if cmp is None:
        return {"key": key, "reverse": reverse}
    wrap = functools.cmp_to_key(cmp)
    return {"key": (lambda item: wrap(key(item))) if key else wrap, "reverse": reverse}


def _filter(keep: Any, items: Any) -> Any:
    kept = filter(keep, items)
    if isinstance(items, str):
        return "".join(kept)
    return tuple(kept) if isinstance(items, tuple) else list(kept)


def _map(function: Any, *columns: Any) -> list[Any]:
    rows = itertools.zip_longest(*columns)
    if function is None:
        return list(rows if len(columns) > 1 else columns[0])
    return list(itertools.starmap(function, rows))


def _round(number: Any, ndigits: int = 0) -> float:
    """A half went away from zero, and the result was a float."""
    exact = decimal.Decimal(float(number))
    if not exact.is_finite():
        return float(number)
    context = decimal.Context(decimal.MAX_PREC, decimal.ROUND_HALF_UP)
    return float(context.quantize(exact, decimal.Decimal(1).scaleb(-ndigits)))


def _execfile(path: str, namespace: Any = None, local: Any = None) -> None:
    source = importlib.util.decode_source(Path(path).read_bytes())
    run(source, path, sys._getframe(1).f_globals if namespace is None else namespace, local)


def _draw_below(generator: random.Random, n: int) -> int:
    """Behind `randint`, `choice`, `shuffle` and `sample`. Python 3 draws in another way."""
    return int(generator.random() * n) if n < 2**53 else _DRAW_BELOW_TODAY(generator, n)


def _build_class(*args: Any, **kwargs: Any) -> Any:
    """A class with `__cmp__` made all six comparisons by it."""
    built = builtins.__build_class__(*args, **kwargs)
    if isinstance(built, type) and "__cmp__" in vars(built):
        for name in {"__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"} - {*vars(built)}:
            setattr(built, name, functools.partialmethod(_by_cmp, getattr(operator, name)))
    return built


def _by_cmp(value: Any, holds: Function, other: Any) -> Any:
    order = value.__cmp__(other)
    return order if order is NotImplemented else holds(order, 0)


class _TextType(type):
    """`unicode`: `str`, except that it lets text be decoded once more."""

    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, str)

    def __eq__(cls, other: object) -> bool:
        return other is cls or other is str

    def __hash__(cls) -> int:
        return hash(str)

    def __call__(cls, value: Any = "", *args: Any, **kwargs: Any) -> str:
        return value if isinstance(value, str) else str(value, *args, **kwargs)


_OLD_BUILTINS = {
    "__build_class__": _build_class,
    "__code__": convert_text,
    "__compare__": strings.compare,
    "__divide__": divide,
    "__in_order__": in_order,
    "__item__": strings.item,
    "__method__": method,
    "__shown__": strings.shown,
    "StandardError": Exception,
    "basestring": str,
    "cmp": lambda a, b: int(a > b) - int(a < b),
    "execfile": _execfile,
    "file": strings.open_file,
    "filter": _filter,
    "input": lambda prompt="": eval(input(prompt), sys._getframe(1).f_globals),
    "intern": sys.intern,
    "long": int,
    "map": _map,
    "open": strings.open_file,
    "ord": lambda letter: letter if isinstance(letter, int) else ord(letter),  # of a byte
    "print": _print,
    "range": lambda *bounds: list(range(*bounds)),
    "raw_input": input,
    "reduce": functools.reduce,
    "reload": lambda module: module if module is sys else importlib.reload(module),
    "round": _round,
    "sorted": lambda items, *args, **kwargs: sorted(items, **_order(*args, **kwargs)),
    "unichr": chr,
    "unicode": _TextType("unicode", (), {}),
    "xrange": range,
    "zip": lambda *columns: list(zip(*columns, strict=False)),
}

strings.restore()
put(random.Random, _randbelow=_draw_below)
add(itertools, ifilter=filter, imap=map, izip=zip, izip_longest=itertools.zip_longest)
add(string, letters=string.ascii_letters, maketrans=str.maketrans)
add(string, lowercase=string.ascii_lowercase, uppercase=string.ascii_uppercase)
