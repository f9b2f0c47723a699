"""The modules that libraries have dropped, each made anew from the one that has its names now."""

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# A leading dot means a file of the runner's.
_MOVED = {
    "lib2to3": "fissix",
    "lib2to3.pgen2": "fissix.pgen2",
    "lib2to3.pgen2.parse": "fissix.pgen2.parse",
    "lib2to3.pgen2.tokenize": "fissix.pgen2.tokenize",
    "lib2to3.refactor": "fissix.refactor",
    "pkg_resources": ".libraries.pkg_resources",
    "scipy.misc": ".libraries.scipy.misc",
    "scipy.misc.pilutil": ".libraries.scipy.misc",
    "scipy.sparse.linalg.eigen": "scipy.sparse.linalg",
    "scipy.sparse.linalg.eigen.arpack": "scipy.sparse.linalg",
    "sklearn.cross_validation": ".libraries.sklearn.cross_validation",
    "sklearn.datasets.samples_generator": "sklearn.datasets",
    "sklearn.externals.joblib": "joblib",
    "sklearn.externals.six": "six",
    "sklearn.grid_search": ".libraries.sklearn.searches",
    "sklearn.learning_curve": ".libraries.sklearn.searches",
    "sklearn.metrics.classification": "sklearn.metrics",
    "sklearn.preprocessing.data": "sklearn.preprocessing",
    "sklearn.preprocessing.label": "sklearn.preprocessing",
    "tensorflow.python.distribute.estimator_training": ".estimator.stand_ins",
    "tensorflow.python.tpu.session_support": ".estimator.stand_ins",
    "tensorflow.python.tpu.tpu_embedding": ".estimator.stand_ins",
    "tensorflow.python.tpu.tpu_embedding_gradient": ".estimator.stand_ins",
    "tensorflow.python.training.training_ops": "tensorflow.python.ops.gen_training_ops",
    "tensorflow_estimator.python.estimator.estimator_export": ".estimator.stand_ins",
}


def install() -> None:
    sys.meta_path.insert(0, _Importer())


class _Importer:
    def find_spec(self: Any, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in _MOVED else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        source = vars(importlib.import_module(_MOVED[module.__name__], __package__))
        names = vars(module)
        names |= {k: value for k, value in source.items() if k[0] != "_" or k == "__getattr__"}
        if "__all__" in source:
            names["__all__"] = [name for name in source["__all__"] if name in names]
