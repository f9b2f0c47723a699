"""Rows of data, known by fingerprints of their inputs, and kept in bounded memory."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

Columns = Sequence[
    NDArray[Any]
]  # an array for each of a layout's feeds, with a row for each example
Row = tuple[NDArray[Any], ...]

MAX_FINGERPRINTS = 1_000_000  # about 70 MB
MAX_ROWS = 60_000
MAX_BYTES = 192_000_000
_ALL = 2**64


class Prints(NamedTuple):
    """The fingerprints of some rows."""

    inputs: list[int]
    whole: list[int]  # with the labels
    identities: list[int]  # one of the two: what makes a row the same example


def fingerprints(columns: Columns, seeds: Sequence[int] | None = None) -> list[int]:
    """They look random, so the rows with the smallest are a fair sample that needs no seed."""
    flat = [_bytes(column) for column in columns]
    joined = flat[0] if len(flat) == 1 else np.hstack(flat)
    return list(map(xxh3_64_intdigest, joined, seeds or [0] * len(joined), strict=True))


def flat(rows: Sequence[Row], columns: slice) -> NDArray[np.float32]:
    """The numbers in some columns, as a matrix. Rows unlike the first in size are left out."""
    parts = [[part.ravel() for part in row[columns] if part.dtype != object] for row in rows]
    joined = [row[0] if len(row) == 1 else np.hstack([*row, []]) for row in parts]
    return np.array([row for row in joined if len(row) == len(joined[0])], np.float32)


def _bytes(column: NDArray[Any]) -> NDArray[np.uint8]:
    if column.dtype == object:
        texts = (text if type(text) is bytes else str(text).encode() for text in column.flat)
        column = np.fromiter(map(xxh3_64_intdigest, texts), np.uint64).reshape(column.shape)
    return np.ascontiguousarray(column).reshape(len(column), -1).view(np.uint8)


class Seen:
    """A set of fingerprints. Once full, it answers only for those below a falling ceiling."""

    def __init__(self) -> None:
        self.keys: set[int] = set()
        self.ceiling = _ALL

    def __len__(self) -> int:
        return len(self.keys) * _ALL // self.ceiling

    def add(self, keys: Sequence[int]) -> None:
        self.keys.update(self.answerable(keys))
        if len(self.keys) > MAX_FINGERPRINTS:
            self.ceiling //= 2
            self.keys = set(self.answerable(self.keys))

    def answerable(self, keys: Iterable[int]) -> Iterable[int]:
        return keys if self.ceiling == _ALL else [key for key in keys if key < self.ceiling]

    def lacked(self, keys: Sequence[int]) -> list[int]:
        """The positions of the keys that were surely never added."""
        return [i for i, key in enumerate(keys) if key < self.ceiling and key not in self.keys]

    def share_of(self, keys: Iterable[int]) -> float:
        known = set(self.answerable(keys))
        return len(known & self.keys) / max(len(known), 1)


class Sample:
    """Copies of distinct rows: all of them, or as many as fit."""

    def __init__(self) -> None:
        self.rows: dict[int, Row] = {}
        self.counts: Counter[int] = Counter()  # how often each was added
        self.is_whole = True
        self._ceiling = _ALL
        self._room = MAX_ROWS

    def add(self, keys: Sequence[int], columns: Columns, but: Container[int] = ()) -> list[int]:
        """Returns the positions of the rows that are new to it."""
        rows, ceiling, known = self.rows, self._ceiling, len(self.counts)
        self.counts.update(keys if ceiling == _ALL else [key for key in keys if key < ceiling])
        if len(self.counts) == known:  # as in every epoch but the first
            return []
        new = [i for i, key in enumerate(keys) if key not in rows and key < ceiling]
        if new:
            size = sum(column[:1].nbytes for column in columns)
            self._room = min(self._room, max(MAX_BYTES // max(size, 1), 10))
        for i in new:
            if keys[i] < self._ceiling and keys[i] not in but:
                rows[keys[i]] = tuple([column[i, ...].copy() for column in columns])
            elif keys[i] not in rows:
                self.counts.pop(keys[i], None)
            if len(rows) > self._room:
                dropped = sorted(rows)[self._room * 9 // 10 :]
                self.discard(dropped)
                self._ceiling, self.is_whole = dropped[0], False
        return new

    def discard(self, keys: Sequence[int]) -> None:
        for key in self.rows.keys() & keys:
            del self.rows[key], self.counts[key]
        if len(self.rows) < self._room // 2:
            self._ceiling = _ALL

    def shuffled(self) -> list[Row]:
        return [self.rows[key] for key in sorted(self.rows)]
