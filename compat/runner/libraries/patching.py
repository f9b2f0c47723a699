"""Ways to give an old script its old library without changing what other libraries rely on."""

import ctypes
import functools
import importlib
import inspect
import pkgutil
import sys
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

from compat.runner.user_code import is_user_code

# Called as `old_way(today's function, *args, **kwargs)`.
OldWay = Callable[..., Any]

_IMMUTABLE_TYPE = 1 << 8
_FIELDS_BEFORE_FLAGS = 19  # in CPython's PyTypeObject, after the header of every object


def add(owner: object, /, **names: object) -> None:
    """Give a module or a class those of `names` that it lacks."""
    for name, value in names.items():
        if name not in vars(owner):
            setattr(owner, name, value)


def replace(owner: object, /, **old_ways: OldWay) -> None:
    """Make every call of these functions or methods in its old way."""

    def replacement(today: Callable[..., Any], old_way: OldWay) -> Callable[..., Any]:
        return functools.wraps(today)(lambda *args, **kwargs: old_way(today, *args, **kwargs))

    for name, old_way in old_ways.items():
        setattr(owner, name, replacement(getattr(owner, name), old_way))


def show_to_user_code(module: ModuleType, /, **names: object) -> None:
    """The user's code finds these values in `module`, while libraries find what was there."""
    namespace = vars(module)

    def attribute(name: str, old: object) -> property:
        today = namespace[name]

        def get(_: ModuleType) -> object:
            value = namespace[name]  # not `today` if the script has assigned its own
            caller = sys._getframe().f_back
            return old if value is today and caller and is_user_code(caller.f_globals) else value

        def put(_: ModuleType, value: object) -> None:
            namespace[name] = today if value is old else value

        return property(get, put)

    members: dict[str, object] = {name: attribute(name, old) for name, old in names.items()}
    # cloudpickle, which joblib sends functions with, knows only the plain type of module.
    members["__reduce__"] = lambda self: (importlib.import_module, (self.__name__,))
    if "__getattr__" not in namespace:  # or Python 3.14 reads past the properties in a hot loop
        members["__getattr__"] = ModuleType.__getattribute__
    module.__class__ = type("module", (type(module),), members)


def give_fallbacks(module: ModuleType, /, **old_ways: OldWay) -> None:
    """The user's code finds each of these functions of `module` `with_fallback`."""
    stand_ins = {}
    for name, old_way in old_ways.items():
        today = getattr(module, name)
        stand_in = stand_ins[name] = _StandIn(with_fallback(today, old_way))
        functools.update_wrapper(stand_in, today)
        stand_in.path = f"{module.__name__}:{name}"
    show_to_user_code(module, **stand_ins)


class _StandIn(functools.partial[Any]):
    """Compares, hashes and pickles as the function that it wraps."""

    __wrapped__: Any
    path: str

    def __eq__(self, other: object) -> bool:
        return other is self or other is self.__wrapped__

    def __hash__(self) -> int:
        return hash(self.__wrapped__)

    def __reduce__(self) -> Any:
        return pkgutil.resolve_name, (self.path,)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self


def with_fallback(function: Callable[..., Any], old_way: OldWay) -> Callable[..., Any]:
    """`function`, except that a call by the user's code that it rejects is made in the `old_way`.

    So no call that works today changes.
    """
    return functools.wraps(function)(_guard(function, old_way))


def add_fallback(function: FunctionType, old_way: OldWay) -> None:
    """Like `with_fallback`, but in place, for a function that others compare by identity."""
    today = FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    today.__kwdefaults__ = function.__kwdefaults__
    guard = _guard(today, old_way)
    function.__signature__ = inspect.signature(function)  # type: ignore[attr-defined]
    function.__code__, function.__kwdefaults__ = guard.__code__, guard.__kwdefaults__


def _guard(function: Callable[..., Any], old_way: OldWay) -> Any:
    def by_user() -> bool:
        caller = sys._getframe(1).f_back
        return caller is not None and is_user_code(caller.f_globals)

    # It has no closure and reads no global, so that its code can be put in another function.
    def call(*args: Any, _parts: Any = (function, old_way, by_user), **kwargs: Any) -> Any:
        today, old_way, by_user = _parts
        try:
            return today(*args, **kwargs)
        except TypeError, ValueError, OverflowError, AttributeError:
            if not by_user():
                raise
        return old_way(today, *args, **kwargs)

    call.autograph_info__ = None  # type: ignore[attr-defined]  # AutoGraph is to leave it alone
    return call


def renamed(**new_names: str | None) -> OldWay:
    """The old way of a function whose keywords had other names. None drops a keyword."""

    def old_way(today: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        keywords = {new_names.get(name, name): value for name, value in kwargs.items()}
        return today(*args, **{name: value for name, value in keywords.items() if name})

    return old_way


def set_on_builtin_type(kind: type, /, **methods: object) -> None:
    """`setattr` for a type written in C, which refuses it while it is flagged as immutable."""
    offset = object.__basicsize__ + _FIELDS_BEFORE_FLAGS * ctypes.sizeof(ctypes.c_void_p)
    flags = ctypes.c_ulong.from_address(id(kind) + offset)
    if flags.value != kind.__flags__:
        raise RuntimeError(f"this Python lays out {kind.__name__} in an unknown way")
    immutable = flags.value & _IMMUTABLE_TYPE
    flags.value &= ~_IMMUTABLE_TYPE
    try:
        for name, method in methods.items():
            setattr(kind, name, method)
    finally:
        flags.value |= immutable
