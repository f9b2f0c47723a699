"""Documents as rows of numbers, all of one length."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from compat.runner.contrib.preprocessing import vocabulary_files
from compat.runner.contrib.preprocessing.categories import CategoricalVocabulary

# An acronym, the first word of a CamelCase name, or any other word.
TOKENIZER_RE = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z][a-z]+(?=[A-Z])|[\w'-]+")


def tokenizer(iterator: Iterable[str]) -> Iterator[list[str]]:
    return (TOKENIZER_RE.findall(document) for document in iterator)


class VocabularyProcessor:
    """A number for each word."""

    def __init__(
        self,
        max_document_length: int,
        min_frequency: int = 0,
        vocabulary: Any = None,
        tokenizer_fn: Any = None,
    ) -> None:
        self.max_document_length = max_document_length
        self.min_frequency = min_frequency
        self.vocabulary_ = vocabulary or CategoricalVocabulary()
        self._tokenizer = tokenizer_fn or tokenizer

    def fit(self, raw_documents: Any, unused_y: Any = None) -> Self:
        for word in chain.from_iterable(self._tokenizer(raw_documents)):
            self.vocabulary_.add(word)
        if self.min_frequency > 0:
            self.vocabulary_.trim(self.min_frequency)
        self.vocabulary_.freeze()
        return self

    def fit_transform(self, raw_documents: Any, unused_y: Any = None) -> Iterator[NDArray[Any]]:
        return self.fit(raw_documents).transform(raw_documents)

    def transform(self, raw_documents: Any) -> Iterator[NDArray[Any]]:
        for words in self._tokenizer(raw_documents):
            yield _padded(map(self.vocabulary_.get, words), self.max_document_length, np.int64)

    def reverse(self, documents: Iterable[Iterable[int]]) -> Iterator[str]:
        return (" ".join(map(self.vocabulary_.reverse, row)) for row in documents)

    def save(self, filename: str) -> None:
        own_tokenizer = None if self._tokenizer is tokenizer else self._tokenizer
        saved = vocabulary_files.Saved(
            self.max_document_length, self.min_frequency, self.vocabulary_, own_tokenizer
        )
        vocabulary_files.write(Path(filename), saved)

    @classmethod
    def restore(cls, filename: str) -> Self:
        return cls(*vocabulary_files.read(Path(filename)))


class ByteProcessor:
    """A number for each byte of UTF-8."""

    def __init__(self, max_document_length: int) -> None:
        self.max_document_length = max_document_length

    def fit(self, x: Any) -> None:
        """There is nothing to learn."""

    def transform(self, x: Iterable[str | bytes]) -> Iterator[NDArray[Any]]:
        for document in x:
            content = document.encode() if isinstance(document, str) else document
            yield _padded(content, self.max_document_length, np.uint8)

    fit_transform = transform

    def reverse(self, x: Iterable[NDArray[Any]]) -> Iterator[str]:
        for row in x:
            try:
                yield row.astype(np.uint8).tobytes().rstrip(b"\0").decode()
            except UnicodeDecodeError:  # it was cut inside a character
                yield ""


def _padded(numbers: Iterable[int], length: int, dtype: type) -> NDArray[Any]:
    row: NDArray[Any] = np.zeros(length, dtype)
    start = list(islice(numbers, length))
    row[: len(start)] = start
    return row
