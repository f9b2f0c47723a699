"""IMDB reviews as sparse multi-hot vectors over the training set's most frequent words."""

import string
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from tf1_scripts.lab.data import downloads, imdb_files
from tf1_scripts.lab.data.examples import Examples, Source, fingerprint
from tf1_scripts.lab.output.files import replacing

URL = "https://ai.stanford.edu/~amaas/data/sentiment/aclImdb_v1.tar.gz"
SHA256 = "c40f74a18d3b61f90feba1e17730e0d38e8b97c05fde7008942e91923d1658fe"
WORDS = 10_000
_COPY = "064e4bf95b06d2fe"  # the fingerprint of the 49,992 reviews behind the stored results
_ENCODING = 2  # in the name of each cached file: raise it with any change to reading or encoding
_LETTERS = (string.ascii_letters + string.digits).encode()
_LOWER_OR_SPACE = bytes(byte if byte in _LETTERS else ord(" ") for byte in range(256)).lower()
_NOT_ALPHABET = bytes(set(range(256)) - set(string.ascii_letters.encode()))

Arrays = dict[str, NDArray[Any]]


def load(data_dir: Path | None) -> tuple[Examples, Examples]:
    """The training and the test reviews; 1 is positive."""
    from scipy.sparse import csr_array  # imported here: it would slow --help

    cache = downloads.cache_folder("imdb")
    path = imdb_files.locate(
        data_dir.expanduser() if data_dir else downloads.fetch(URL, SHA256, cache)
    )
    signature = imdb_files.signature(path)
    arrays = _encode_once(path, cache / f"words{_ENCODING}-{signature[:16]}.npz")
    digest = fingerprint(*arrays.values())
    source = Source("IMDB" if signature == SHA256 or digest == _COPY else "your reviews", digest)

    def examples(split: str) -> Examples:
        words, starts, labels = (
            arrays[f"{split}_{part}"] for part in ("words", "starts", "labels")
        )
        inputs = csr_array((np.ones(len(words), bool), words, starts), (len(labels), WORDS))
        return Examples(inputs, labels, 1, source, f"reviews of {split}/", ("negative", "positive"))

    return examples("train"), examples("test")


def words_of(review: bytes) -> list[bytes]:
    """Runs of ASCII letters and digits, in lower case."""
    if not review.isascii():  # an accent or a space reads the same however it was composed
        review = unicodedata.normalize("NFKC", review.decode(errors="replace")).encode()
    return review.replace(b"<br />", b" ").translate(_LOWER_OR_SPACE).split()


def vocabulary(reviews: Sequence[bytes]) -> dict[bytes, int]:
    counts: Counter[bytes] = Counter()
    for review in reviews:
        counts.update(words_of(review))
    ranked = sorted(counts, key=lambda word: (-counts[word], word))
    return {word: column for column, word in enumerate(ranked[:WORDS])}


def encode(groups: Mapping[str, list[bytes]]) -> Arrays:
    """For each split, the three arrays of a CSR matrix's places and its labels."""
    columns = vocabulary(groups["train/neg"] + groups["train/pos"])
    arrays: Arrays = {}
    for split in "train", "test":
        negative, positive = groups[f"{split}/neg"], groups[f"{split}/pos"]
        rows = [
            np.sort(np.array([columns[w] for w in set(words_of(review)) if w in columns], np.int16))
            for review in negative + positive
        ]
        arrays[f"{split}_words"] = np.concatenate(rows)
        arrays[f"{split}_starts"] = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        arrays[f"{split}_labels"] = np.repeat(
            np.arange(2, dtype=np.int32), [len(negative), len(positive)]
        )
    return arrays


def _refuse_wordless(groups: Mapping[str, list[bytes]], path: Path) -> None:
    """A stray year or title does not make a review in another script readable."""
    for group, reviews in groups.items():
        spelt = (len(review.translate(None, _NOT_ALPHABET)) for review in reviews)
        wordless = sum(4 * n <= len(review) for n, review in zip(spelt, reviews, strict=True))
        if 2 * wordless > len(reviews):
            raise UserError(
                f"{path}: {wordless:,} of the {len(reviews):,} reviews in {group} have next to "
                "no words; only words in the Latin alphabet are read"
            )


def _encode_once(path: Path, cached: Path) -> Arrays:
    with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(cached) as stored:
        return dict(stored)
    groups = imdb_files.read(path)
    _refuse_wordless(groups, path)
    arrays = encode(groups)
    with suppress(OSError, UserError):  # a cache that cannot be written only costs time
        cached.parent.mkdir(parents=True, exist_ok=True)
        with replacing(cached) as file:
            np.savez(file, allow_pickle=False, **arrays)
    return arrays
