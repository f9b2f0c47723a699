"""The module objects that a script gets: each looks its names up in the layout, on first use."""

import contextlib
import functools
import importlib
import importlib.util
from collections.abc import Iterable
from operator import attrgetter
from types import ModuleType
from typing import Any

from compat.runner.names import renames
from compat.runner.names.layout import ALIASES, LAYOUT
from compat.runner.names.source import Source
from compat.runner.names.unsupported import Unsupported, UnsupportedImport, missing_attribute

# Views stand in for the public API only. A private module is handed over as it is.
_PUBLIC_API = ("tensorflow._api.", "tf_keras.api.")
_PACKAGES = {
    path.rsplit(".", depth)[0] for path in LAYOUT | ALIASES for depth in range(path.count(".") + 1)
}


class View(ModuleType):
    """A TensorFlow 1 module."""

    __slots__ = ("_sources",)

    def __init__(self, path: str, sources: Iterable[Source]) -> None:
        super().__init__(path)
        self._sources = tuple(sources)

    def __getattr__(self, name: str) -> Any:
        value = self._public_names() if name == "__all__" else self._find(name)
        setattr(self, name, value)
        return value

    def __dir__(self) -> list[str]:
        return sorted({*vars(self), *self._public_names()})

    def __repr__(self) -> str:
        return f"<module {self.__name__!r} (TensorFlow 1, by compat)>"

    def _find(self, name: str) -> Any:
        path = f"{self.__name__}.{name}"
        if path in _PACKAGES:
            return view(path)
        for source in self._sources:
            if source.names is not None and name not in source.names:
                continue
            module = importlib.import_module(source.module)
            name_now = source.names[name] if source.names else name
            if _has_member(module, name_now):
                value = getattr(module, name_now)
                if isinstance(value, ModuleType) and value.__name__.startswith(_PUBLIC_API):
                    return View(path, [Source(value.__name__)])
                return value
        if renamed := renames.new_path(path):
            with contextlib.suppress(AttributeError):  # some have gone since the table was made
                return attrgetter(renamed)(view("tensorflow"))
        if renames.members(path):
            return view(path)
        raise missing_attribute(self.__name__, name)

    def _public_names(self) -> list[str]:
        parts = (path.rpartition(".") for path in _PACKAGES)
        names = {child for parent, _, child in parts if parent == self.__name__}
        for source in self._sources:
            names.update(source.names or dir(importlib.import_module(source.module)))
        names.update(name for name in renames.members(self.__name__) if hasattr(self, name))
        return sorted(name for name in names if not name.startswith("_"))


@functools.cache
def view(path: str) -> View:
    """The one view of a module that the layout names."""
    if path in ALIASES:
        return view(ALIASES[path])
    return View(path, LAYOUT.get(path, ()))


def import_path(path: str) -> ModuleType:
    """The module that `import <path>` meant in TensorFlow 1."""
    root, *names = path.split(".")
    module: ModuleType = view(root)
    for name in names:
        if not _import_member(module, name) or not isinstance(getattr(module, name), ModuleType):
            raise ModuleNotFoundError(f"No module named {path!r}", name=path)
        module = getattr(module, name)
    return module


def import_members(module: ModuleType, names: Iterable[str]) -> None:
    """Load what `from <module> import <names>` is about to read."""
    for name in names:
        if name != "*" and not _import_member(module, name):
            raise ImportError(f"cannot import name {name!r} from {module.__name__!r}")


def _import_member(module: ModuleType, name: str) -> bool:
    if not isinstance(module, View):
        return _has_member(module, name)
    try:
        getattr(module, name)
    except AttributeError as error:
        if isinstance(error, Unsupported):
            raise UnsupportedImport(str(error)) from None
        return False
    return True


def _has_member(module: ModuleType, name: str) -> bool:
    """Whether a real module has `name`, after importing the submodule of that name if need be."""
    if hasattr(module, name):
        return True
    submodule = f"{module.__name__}.{name}"
    if name.startswith("__") or not hasattr(module, "__path__"):
        return False
    if importlib.util.find_spec(submodule) is None:
        return False
    setattr(module, name, importlib.import_module(submodule))
    return True
