"""The one way to change a library: `patch` a function, or `put` or `add` a value.

A patch is a plain function and no wrapt proxy, which could not be pickled or copied.
"""

import annotationlib
import builtins
import ctypes
import functools
import importlib
import inspect
import pkgutil
import sys
from collections.abc import Callable
from contextvars import ContextVar
from types import FunctionType, ModuleType
from typing import Any, Literal

import wrapt

from compat.runner.user_code import is_old_code

Function = Callable[..., Any]
When = Literal["always", "user calls", "user is refused"]

_IMMUTABLE_TYPE = 1 << 8
_FLAGS_OFFSET = object.__basicsize__ + 19 * ctypes.sizeof(ctypes.c_void_p)  # in PyTypeObject

_successors: dict[int, tuple[object, object]] = {}  # by the id of the first: today's, and ours
_undoing: ContextVar[list[Function]] = ContextVar("undoing")


def patch(owner: Any, *names: str, when: When = "always") -> Callable[[Function], Function]:
    """Decorates `ours(today, ...)`, which from now on answers each `owner.name(...)`.

    `owner` is a module or a class, or "module:Class" to wait for that module's import. With "user
    calls", libraries still get today's. With "user is refused", so does a call that works today.
    """

    def install(ours: Function) -> Function:
        if isinstance(owner, str):
            module, _, kind = owner.partition(":")
            wrapt.register_post_import_hook(
                lambda it: patch(getattr(it, kind) if kind else it, *names, when=when)(ours), module
            )
            return ours
        patched = {name: wrap(getattr(owner, name), ours, when) for name in names}
        if when != "always" and isinstance(owner, ModuleType):
            stand_ins = {name: _StandIn.of(owner, name, new) for name, new in patched.items()}
            # Python reads a builtin straight from its dictionary, whoever asks.
            (put if owner is builtins else show_to_user_code)(owner, **stand_ins)
        else:
            put(owner, **patched)
        return ours

    return install


def put(owner: Any, /, **values: object) -> None:
    """Set attributes of a module or a class, even of one that is written in C."""
    for name, value in values.items():
        if name not in vars(owner):
            _undoing.get([]).append(functools.partial(_change, delattr, owner, name))
        else:
            today = vars(owner)[name]
            _undoing.get([]).append(functools.partial(_change, setattr, owner, name, today))
            if isinstance(owner, ModuleType) and callable(today) and today is not value:
                _successors[id(today)] = today, value
        _change(setattr, owner, name, value)


def add(owner: Any, /, **values: object) -> None:
    """`put` those of `values` that `owner` lacks."""
    put(owner, **{name: value for name, value in values.items() if name not in vars(owner)})


def renamed(**new_names: str | None) -> Function:
    """A patch for a function whose keywords had other names. None drops a keyword."""

    def ours(today: Function, /, *args: Any, **kwargs: Any) -> Any:
        keywords = {new_names.get(name, name): value for name, value in kwargs.items()}
        return today(*args, **{name: value for name, value in keywords.items() if name})

    return ours


def update_imported_names(*packages: str) -> None:
    """Hand what was patched or put to the modules of `packages` that had imported it by name."""
    prefixes = tuple(f"{package}." for package in packages)
    for path, module in sys.modules.copy().items():
        if path.startswith(prefixes) and module is not None:
            for name, value in vars(module).copy().items():
                while id(value) in _successors:
                    value = vars(module)[name] = _successors[id(value)][1]


def on_import(module: str, restore: str) -> None:
    """Call "path:function" with `module` once that is imported.

    If it misses something there, the version is one that we do not know, and is left as it was.
    """

    def hook(library: ModuleType) -> None:
        changes: list[Function] = []
        with _undoing.set(changes):
            try:
                pkgutil.resolve_name(restore)(library)
            except AttributeError, ImportError, KeyError:
                for undo in reversed(changes):
                    undo()
                notice = (
                    f"the runner does not know this version of {module}, and leaves it as it is"
                )
                print(notice, file=sys.stderr)

    wrapt.register_post_import_hook(hook, module)


def wrap(today: Function, ours: Function, when: When = "always") -> Any:
    """What `patch` puts in the place of `today`."""

    def always(*args: Any, **kwargs: Any) -> Any:
        return ours(today, *args, **kwargs)

    def for_user(*args: Any, **kwargs: Any) -> Any:
        return ours(today, *args, **kwargs) if called_by_user() else today(*args, **kwargs)

    # It has no closure and reads no global, so that its code can be put in another function.
    def if_refused(*args: Any, _parts: Any = (today, ours, called_by_user), **kwargs: Any) -> Any:
        today, ours, called_by_user = _parts
        try:
            return today(*args, **kwargs)
        except TypeError, ValueError, OverflowError, AttributeError:
            if not called_by_user():
                raise
        return ours(today, *args, **kwargs)

    ways: dict[When, Any] = {"always": always, "user calls": for_user}
    patched: Any = functools.wraps(today)(ways.get(when, if_refused))
    if when != "always":
        patched.autograph_info__ = None  # AutoGraph is to leave it alone, or it hides the caller
    elif isinstance(today, FunctionType):  # TensorFlow's look at a signature ignores `wraps`
        unevaluated = annotationlib.Format.FORWARDREF
        patched.__signature__ = inspect.signature(today, annotation_format=unevaluated)
    return patched


def called_by_user() -> bool:
    """Whether the function that asks was called by the user's code, or by a library as old."""
    caller = sys._getframe(1).f_back
    return caller is not None and is_old_code(caller.f_globals)


def show_to_user_code(module: ModuleType, /, **values: object) -> None:
    """The user's code finds these values in `module`, while libraries find what was there."""
    namespace = vars(module)

    def attribute(name: str, old: object) -> property:
        today = namespace[name]

        def get(_: ModuleType) -> object:
            value = namespace[name]  # not `today` if the script has assigned its own
            return old if value is today and called_by_user() else value

        def assign(_: ModuleType, value: object) -> None:
            namespace[name] = today if value is old else value

        return property(get, assign)

    members: dict[str, object] = {name: attribute(name, old) for name, old in values.items()}
    # cloudpickle, which joblib sends functions with, knows only the plain type of module.
    members["__reduce__"] = lambda self: (importlib.import_module, (self.__name__,))
    if "__getattr__" not in namespace:  # or Python reads past the properties in a hot loop
        members["__getattr__"] = ModuleType.__getattribute__
    _undoing.get([]).append(functools.partial(setattr, module, "__class__", type(module)))
    module.__class__ = type("module", (type(module),), members)


class _StandIn(functools.partial[Any]):
    """Compares, hashes and pickles as the function that it wraps."""

    __wrapped__: Any
    path: str

    @classmethod
    def of(cls, module: ModuleType, name: str, patched: Any) -> _StandIn:
        stand_in = cls(patched)
        functools.update_wrapper(stand_in, patched.__wrapped__)
        stand_in.path = f"{module.__name__}:{name}"
        return stand_in

    def __eq__(self, other: object) -> bool:
        return other is self or other is self.__wrapped__

    def __hash__(self) -> int:
        return hash(self.__wrapped__)

    def __reduce__(self) -> Any:
        return pkgutil.resolve_name, (self.path,)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self


def _change(set_or_delete: Function, owner: Any, *name_and_value: object) -> None:
    """A type that is written in C refuses any change while it is flagged as immutable."""
    if not (isinstance(owner, type) and owner.__flags__ & _IMMUTABLE_TYPE):
        return set_or_delete(owner, *name_and_value)
    flags = ctypes.c_ulong.from_address(id(owner) + _FLAGS_OFFSET)
    if flags.value != owner.__flags__:
        raise RuntimeError(f"this Python lays out {owner.__name__} in an unknown way")
    flags.value &= ~_IMMUTABLE_TYPE
    try:
        set_or_delete(owner, *name_and_value)
    finally:
        flags.value |= _IMMUTABLE_TYPE
