"""TensorFlow and Keras import large libraries in case of need. They now load when they are used."""

import importlib
import importlib.util
import sys
from collections.abc import Mapping
from types import ModuleType
from typing import Any

PACKAGES = ("h5py", "pandas", "requests", "scipy", "sklearn")
_WHOLE = ("h5py", "pandas", "requests", "sklearn.metrics")
_IMPORTERS = (
    "tensorflow.",
    "tf_keras.",
    "tensorflow_estimator.",
    "tf_slim.",
    "keras.",
    "keras_preprocessing.",
)


class _Late(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name != "__version__":  # whoever looks modules over asks these
            raise AttributeError(name)
        return getattr(importlib.import_module(self.__name__), name)


def stand_in(name: str, importer: Mapping[str, object]) -> ModuleType | None:
    """What to hand `importer` for the module `name`, if not the module itself."""
    if name in sys.modules or not str(importer.get("__name__")).startswith(_IMPORTERS):
        return None
    module = _Late(name)
    if name == "scipy.sparse":
        vars(module).update(issparse=_is_sparse)
    elif name == "scipy":
        vars(module).update(linalg=_Late("scipy.linalg"), ndimage=_Late("scipy.ndimage"))
    elif name not in _WHOLE or not importlib.util.find_spec(name.partition(".")[0]):
        return None
    return module


def _is_sparse(value: object) -> bool:
    return "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(value)
