"""The name that h5py 3 removed."""

from typing import Any

from compat.runner.patching import add


def restore(h5py: Any) -> None:
    add(h5py.Dataset, value=property(lambda dataset: dataset[()]))
