"""Numbers for words and other categories. The number 0 is for those that are unknown."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray


class CategoricalVocabulary:
    def __init__(self, unknown_token: Any = "<UNK>", support_reverse: bool = True) -> None:
        # The private names are 1.15's: scripts read them to list the words and their counts.
        self._unknown_token = unknown_token
        self._support_reverse = support_reverse
        self._freq: Counter[Any] = Counter()
        self._freeze = False
        self.renumber([])

    def __len__(self) -> int:
        return len(self._mapping)

    def freeze(self, freeze: bool = True) -> None:
        self._freeze = freeze

    def get(self, category: Any) -> int:
        """The category's number. A new one gets the next, unless the vocabulary is frozen."""
        if not (self._freeze or category in self._mapping):
            self._mapping[category] = len(self)
            self._reverse_mapping.append(category)
        return self._mapping.get(category, 0)

    def add(self, category: Any, count: int = 1) -> None:
        if self.get(category):
            self._freq[category] += count

    def trim(self, min_frequency: int, max_frequency: int = -1) -> None:
        """Keeps what was seen strictly between the two counts, and numbers the commonest first."""
        ceiling = max_frequency if max_frequency > 0 else float("inf")
        counts = {key: n for key, n in self._freq.items() if min_frequency < n < ceiling}
        ranked = sorted(counts, key=lambda key: (-counts[key], isinstance(key, str), key))
        self._freq = Counter({key: counts[key] for key in ranked})
        self.renumber(ranked)

    def reverse(self, class_id: int) -> Any:
        if not self._support_reverse:
            raise ValueError("this vocabulary was made with support_reverse=False")
        return self._reverse_mapping[class_id]

    def renumber(self, categories: Iterable[Any]) -> None:
        self._reverse_mapping = [self._unknown_token, *categories]
        self._mapping = {category: n for n, category in enumerate(self._reverse_mapping)}


class CategoricalProcessor:
    """Numbers the values of a table, with a vocabulary for each column or one that they share."""

    def __init__(
        self, min_frequency: int = 0, share: bool = False, vocabularies: Any = None
    ) -> None:
        self.min_frequency = min_frequency
        self.share = share
        self.vocabularies_ = vocabularies

    def freeze(self, freeze: bool = True) -> None:
        for vocabulary in self.vocabularies_:
            vocabulary.freeze(freeze)

    def fit(self, x: Any, unused_y: Any = None) -> Self:
        shared = CategoricalVocabulary()
        for row in _rows(x):
            if self.vocabularies_ is None:
                self.vocabularies_ = [
                    shared if self.share else CategoricalVocabulary() for _ in row
                ]
            for vocabulary, value in zip(self.vocabularies_, row, strict=False):
                if value == value:  # not NaN
                    vocabulary.add(value)
        for vocabulary in self.vocabularies_ if self.min_frequency > 0 else ():
            vocabulary.trim(self.min_frequency)
        self.freeze()
        return self

    def fit_transform(self, x: Any, unused_y: Any = None) -> Iterator[NDArray[np.int64]]:
        return self.fit(x).transform(x)

    def transform(self, x: Any) -> Iterator[NDArray[np.int64]]:
        self.freeze()
        for row in _rows(x):
            yield np.array([self.vocabularies_[n].get(v) for n, v in enumerate(row)], np.int64)


def _rows(table: Any) -> Any:
    """A pandas DataFrame would give its column names."""
    return table.to_numpy() if hasattr(table, "columns") else table
