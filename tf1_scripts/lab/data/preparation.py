"""What turns a user's example into a network's input, and its output back into an answer.

It is fitted to the training rows alone, and saved beside the weights.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from compat.errors import UserError
from tf1_scripts.lab.data.splitting import Rows

MAX_WORDS = 100  # of a column; rarer ones are all alike to the network
MAX_VALUES = 2**30  # in the prepared rows
_FURTHEST = 1e6  # standard deviations; a wild value must not overflow float32
_BLOCK = 2**20  # values that are prepared at once, so that they stay in the cache


class Numbers(Struct, frozen=True, tag="numbers"):
    """Scaled to mean 0 and deviation 1. An empty cell gets the mean."""

    name: str
    mean: float
    deviation: float
    lowest: float
    highest: float
    marks_empty: bool  # with a second input, where training rows had empty cells

    @classmethod
    def fit(cls, name: str, values: NDArray[np.float64]) -> Numbers:
        gaps = bool(np.isnan(values.sum()))
        known = values[~np.isnan(values)] if gaps else values
        if not len(known):
            return cls(name, 0.0, 1.0, 0.0, 0.0, gaps)
        lowest, highest, mean = float(known.min()), float(known.max()), float(known.mean())
        deviation = float(known.std(mean=mean)) if lowest < highest else 0.0
        return cls(name, mean, deviation or abs(mean) or 1.0, lowest, highest, gaps)

    @property
    def width(self) -> int:
        return 1 + self.marks_empty

    def scaled(self, values: NDArray[Any]) -> NDArray[np.float64]:
        return ((values - self.mean) / self.deviation).clip(-_FURTHEST, _FURTHEST)

    def restored(self, scaled: NDArray[Any]) -> NDArray[np.float64]:
        return scaled.astype(np.float64) * self.deviation + self.mean

    def stored(self, column: Any) -> NDArray[Any]:
        return column.to_numpy()

    def write(self, values: NDArray[Any], inputs: NDArray[np.float32]) -> None:
        inputs[0] = self.scaled(values)
        empty = np.isnan(inputs[0])
        inputs[0][empty], inputs[1:] = 0, empty


class Words(Struct, frozen=True, tag="words"):
    """An input for each word, which is 1 where the cell holds it. An empty cell is a word too."""

    name: str
    words: tuple[str, ...]

    @classmethod
    def fit(cls, name: str, column: Any) -> Words:
        counts = column.value_counts(sort=False).sort_index(key=lambda words: words.astype(str))
        return cls(name, tuple(sorted(counts[counts > 0].nlargest(MAX_WORDS).index)))

    @property
    def width(self) -> int:
        return len(self.words)

    def stored(self, column: Any) -> NDArray[Any]:
        """Each cell's place among the words, or -1."""
        return column.cat.set_categories(self.words).cat.codes.to_numpy()

    def write(self, places: NDArray[Any], inputs: NDArray[np.float32]) -> None:
        inputs[:] = places == np.arange(self.width)[:, None]


class Preparation(Struct, frozen=True):
    features: tuple[Numbers | Words, ...] = ()  # of a table
    whites: dict[str, float] = {}  # of images, by their container
    target: Numbers | None = None  # of a regression

    def inputs(self, table: Any, rows: Rows | None = None) -> NDArray[np.float32]:
        """Those rows of a DataFrame, as the network takes them."""
        rows = np.arange(len(table)) if rows is None else rows
        ends = np.cumsum([feature.width for feature in self.features])
        if len(rows) * ends[-1] > MAX_VALUES:
            raise UserError(
                f"{len(rows):,} rows of {ends[-1]:,} inputs are past the limit of "
                f"{MAX_VALUES:,} values; use fewer rows, or --drop columns of many words"
            )
        columns = [feature.stored(table[feature.name]) for feature in self.features]
        inputs = np.empty((len(rows), ends[-1]), np.float32)
        size = max(1000, _BLOCK // ends[-1])

        def fill(start: int) -> None:
            some = rows[start : start + size]
            block = np.empty((ends[-1], len(some)), np.float32)
            for feature, column, end in zip(self.features, columns, ends, strict=True):
                feature.write(column.take(some), block[end - feature.width : end])
            inputs[start : start + size] = block.T

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(fill, range(0, len(rows), size)))
        return inputs


def fit_features(table: Any, rows: Rows) -> tuple[Numbers | Words, ...]:
    def fit(name: str, column: Any) -> Numbers | Words:
        if column.dtype == "category":
            return Words.fit(name, column.iloc[rows])
        return Numbers.fit(name, column.to_numpy().take(rows))

    with ThreadPoolExecutor(4) as pool:
        return tuple(pool.map(fit, *zip(*table.items(), strict=True)))
