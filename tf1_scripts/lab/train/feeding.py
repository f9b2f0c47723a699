"""Hands the graph many batches in one Session.run, in a shape that never changes.

XLA compiles once for each shape, so a short batch or a short call is padded, not resized.
"""

from __future__ import annotations  # or reading the fields' types would import TensorFlow

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compat.v1 import tf
from tf1_scripts.lab.data.examples import Examples
from tf1_scripts.lab.model.multi_hot import MultiHot

# Enough to hide the cost of a call; few enough that progress and Ctrl-C are prompt.
EXAMPLES_PER_CALL = 10_000


class Batch(NamedTuple):
    inputs: tf.Tensor | MultiHot  # float32; pixels from 0 to 1
    targets: tf.Tensor  # [batch]
    present: tf.Tensor  # [batch]; False for padding


class Feed:
    """Placeholders for up to `capacity` batches of examples shaped like `like`."""

    def __init__(self, like: Examples, batch_size: int, capacity: int | None = None) -> None:
        self.capacity = capacity or max(1, EXAMPLES_PER_CALL // batch_size)
        self.is_dense = isinstance(like.inputs, np.ndarray)
        self._shape = (self.capacity, batch_size)
        self._inputs = (_Dense if self.is_dense else _Sparse)(like.inputs, self._shape)
        self._targets = tf.placeholder(
            like.targets.dtype, self._shape + like.targets.shape[1:], "targets"
        )
        self._present = tf.placeholder(tf.bool, self._shape, "present")
        self.count = tf.placeholder(tf.int32, [], "batches")

    def batch(self, index: tf.Tensor | int) -> Batch:
        targets, present = tf.gather(self._targets, index), tf.gather(self._present, index)
        return Batch(self._inputs.batch(index), targets, present)

    def values(self, examples: Examples, batches: Sequence[NDArray[np.int64]]) -> dict[Any, Any]:
        rows = np.full(self._shape, -1)
        for slot, batch in zip(rows, batches, strict=False):
            slot[: len(batch)] = batch
        return {
            self.count: len(batches),
            self._targets: examples.targets[rows],
            self._present: rows >= 0,
            **self._inputs.values(examples.inputs, rows),
        }


class _Dense:
    def __init__(self, like: NDArray[Any], shape: tuple[int, int]) -> None:
        self._inputs = tf.placeholder(like.dtype, shape + like.shape[1:], "inputs")

    def batch(self, index: tf.Tensor | int) -> tf.Tensor:
        inputs = tf.gather(self._inputs, index)
        return tf.cast(inputs, tf.float32) * (1 / 255) if inputs.dtype == tf.uint8 else inputs

    def values(self, inputs: NDArray[Any], rows: NDArray[np.int64]) -> dict[Any, Any]:
        used = np.count_nonzero(rows[:, 0] >= 0) or 1  # no loop reads the batches after these
        taken = np.zeros(rows.shape + inputs.shape[1:], inputs.dtype)
        inputs.take(rows[:used], axis=0, out=taken[:used], mode="wrap")
        return {self._inputs: taken}


class _Sparse:
    """Only the places of the ones, batch after batch."""

    def __init__(self, like: Any, shape: tuple[int, int]) -> None:
        self._batch_shape = (shape[1], like.shape[1])
        self._rows = tf.placeholder(tf.int32, [None], "rows")
        self._columns = tf.placeholder(tf.int32, [None], "columns")
        self._starts = tf.placeholder(tf.int32, [shape[0] + 1], "starts")

    def batch(self, index: tf.Tensor | int) -> MultiHot:
        ones = slice(self._starts[index], self._starts[index + 1])
        return MultiHot(self._rows[ones], self._columns[ones], self._batch_shape)

    def values(self, inputs: Any, rows: NDArray[np.int64]) -> dict[Any, Any]:
        chosen = inputs[rows.ravel()]
        batch_size = rows.shape[1]
        rows_in_batch = np.arange(rows.size, dtype=np.int32) % batch_size
        return {
            self._rows: rows_in_batch.repeat(np.diff(chosen.indptr)),
            self._columns: chosen.indices,
            self._starts: chosen.indptr[::batch_size],
        }
