"""The names that SciPy has removed since 1.2."""

import importlib
from typing import Any

import numpy as np

from compat.runner.patching import Function, add, patch

_WINDOWS = ("blackman", "gaussian", "hamming", "hann", "kaiser", "triang", "tukey")


def restore(scipy: Any) -> None:
    @patch(scipy, "__getattr__")
    def find(today: Function, name: str) -> Any:
        """SciPy's top level held all of NumPy's, as in `scipy.zeros`."""
        if name == "misc":
            return importlib.import_module("scipy.misc")
        try:
            return today(name)
        except AttributeError:
            if name in ("rand", "randn"):
                return getattr(np.random, name)
            # scipy.sqrt and scipy.log gave complex answers for negative numbers.
            for source in (np.emath, np):
                if not name.startswith("_") and hasattr(source, name):
                    return getattr(source, name)
            raise


def restore_linalg(linalg: Any) -> None:
    add(linalg, pinv2=linalg.pinv, tril=np.tril, triu=np.triu, kron=np.kron)


def restore_ndimage(ndimage: Any) -> None:
    def imread(fname: Any, flatten: bool = False, mode: str | None = None) -> Any:
        return importlib.import_module("scipy.misc").imread(fname, flatten, mode)

    add(ndimage, imread=imread)


def restore_signal(signal: Any) -> None:
    windows = {name: getattr(signal.windows, name) for name in _WINDOWS}
    add(signal, hanning=signal.windows.hann, **windows)


def restore_sparse(sparse: Any) -> None:
    add(sparse.spmatrix, A=property(lambda matrix: matrix.toarray()))
