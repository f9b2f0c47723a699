"""A labelled set of examples, held in memory."""

import hashlib
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tf1_scripts.lab.data.preparation import Preparation


class Source(NamedTuple):
    name: str
    fingerprint: str


@dataclass(frozen=True, eq=False)
class Examples:
    # uint8 images, [count, rows, columns] or in colour [count, rows, columns, 3];
    # or float32 features; or a CSR matrix of ones
    inputs: Any
    targets: NDArray[Any]  # int32 classes from 0, or float32 values
    outputs: int  # units in the network's last layer
    source: Source
    origin: str  # completes "1,000 ...", as in "images of the training file"
    class_names: tuple[str, ...] = ()  # what each class stands for
    account: tuple[str, ...] = ()  # the lines that tell the user what was read
    preparation: Preparation | None = None  # how the inputs were made from the user's own
    row_numbers: NDArray[np.int64] | None = None  # in the user's table

    def __len__(self) -> int:
        return len(self.targets)

    def __getitem__(self, rows: slice | NDArray[np.int64]) -> Examples:
        numbers = None if self.row_numbers is None else self.row_numbers[rows]
        inputs, targets = self.inputs[rows], self.targets[rows]
        return replace(self, inputs=inputs, targets=targets, row_numbers=numbers)

    def __str__(self) -> str:
        return f"{len(self):,} {self.origin} ({self.source.name})"


def fingerprint(*arrays: NDArray[Any]) -> str:
    digest = hashlib.sha256()
    for array in arrays:
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()[:16]
