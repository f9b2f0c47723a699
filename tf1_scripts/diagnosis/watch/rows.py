"""Rows of data, known by fingerprints of their inputs, and kept in bounded memory."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

Columns = Sequence[NDArray[Any]]  # an array for each placeholder, with a row for each example
Row = tuple[NDArray[Any], ...]

MAX_FINGERPRINTS = 1_000_000  # about 70 MB
MAX_ROWS = 60_000
MAX_BYTES = 192_000_000
_ALL = 2**64


def fingerprints(inputs: Columns) -> list[int]:
    """They look random, so the rows with the smallest are a fair sample that needs no seed."""
    flat = [np.ascontiguousarray(a).reshape(len(a), -1).view(np.uint8) for a in inputs]
    return list(map(xxh3_64_intdigest, flat[0] if len(flat) == 1 else np.hstack(flat)))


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
        self.sources: dict[int, object] = {}
        self.is_whole = True
        self._ceiling = _ALL
        self._room = MAX_ROWS

    def add(
        self, keys: Sequence[int], columns: Columns, chosen: Iterable[int], source: object = None
    ) -> None:
        """Take the rows at the `chosen` positions."""
        rows = self.rows
        new = [i for i in chosen if keys[i] not in rows and keys[i] < self._ceiling]
        if not new:
            return
        size = sum(column[:1].nbytes for column in columns)
        self._room = min(self._room, max(MAX_BYTES // max(size, 1), 10))
        for i in new:
            if keys[i] < self._ceiling:
                self.sources[keys[i]] = source
                rows[keys[i]] = tuple([column[i, ...].copy() for column in columns])
            if len(rows) > self._room:
                dropped = sorted(rows)[self._room * 9 // 10 :]
                self.discard(dropped)
                self._ceiling, self.is_whole = dropped[0], False

    def discard(self, keys: Sequence[int]) -> None:
        for key in self.rows.keys() & keys:
            del self.rows[key], self.sources[key]
        if len(self.rows) < self._room // 2:
            self._ceiling = _ALL

    def shuffled(self, keys: Iterable[int] | None = None) -> list[Row]:
        return [self.rows[key] for key in sorted(self.rows if keys is None else keys)]
