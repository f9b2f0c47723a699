"""Stands in for `tensorflow.examples.tutorials.mnist.input_data`, as TensorFlow 1.15 had it."""

import gzip
import os
import sys
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from compat.loader import idx, idx_folder, mnist
from compat.loader.gather import gather

DEFAULT_SOURCE_URL = "https://storage.googleapis.com/cvdf-datasets/mnist/"
_SEED_MODULUS = 2**31 - 1


class DataSet:
    """Images and labels, served in batches that are shuffled anew for each epoch."""

    def __init__(
        self,
        images: Any,
        labels: Any,
        fake_data: bool = False,
        one_hot: bool = False,
        dtype: Any = np.float32,
        reshape: bool = True,
        seed: int | None = None,
    ) -> None:
        # Old scripts get their batch order from this side effect.
        np.random.seed(_numpy_seed(seed))
        as_floats = _dtype_name(dtype) == "float32"
        self.one_hot = one_hot
        if not fake_data:
            if len(images) != len(labels):
                raise UserError(f"{len(images):,} images do not match {len(labels):,} labels")
            if reshape:
                count, rows, columns, _depth = images.shape
                images = images.reshape(count, rows * columns)
            if as_floats:
                images = images.astype(np.float32)
                images *= np.float32(1 / 255)
        # The private names are 1.15's too: scripts assign to them to cut a data set down.
        self._images = images
        self._labels = labels
        self._num_examples = 10_000 if fake_data else len(images)
        self._epochs_completed = 0
        self._index_in_epoch = 0

    @property
    def images(self) -> Any:
        return self._images

    @property
    def labels(self) -> Any:
        return self._labels

    @property
    def num_examples(self) -> int:
        return self._num_examples

    @property
    def epochs_completed(self) -> int:
        return self._epochs_completed

    def next_batch(
        self, batch_size: int, fake_data: bool = False, shuffle: bool = True
    ) -> tuple[Any, Any]:
        """The next examples. A batch that passes the end of an epoch goes on into the next."""
        if fake_data:
            label = [1] + [0] * 9 if self.one_hot else 0
            return [[1] * 784] * batch_size, [label] * batch_size
        if shuffle and self._epochs_completed == self._index_in_epoch == 0:
            self._shuffle()
        lacking = self._index_in_epoch + batch_size - self._num_examples
        if lacking <= 0:
            return self._take(batch_size)
        last_images, last_labels = self._take(batch_size - lacking)
        self._epochs_completed += 1
        self._index_in_epoch = 0
        if shuffle:
            self._shuffle()
        images, labels = self._take(lacking)
        return np.concatenate([last_images, images]), np.concatenate([last_labels, labels])

    def _take(self, count: int) -> tuple[Any, Any]:
        rows = slice(self._index_in_epoch, self._index_in_epoch + count)
        self._index_in_epoch += count
        return self._images[rows], self._labels[rows]

    def _shuffle(self) -> None:
        order = np.random.permutation(self._num_examples)
        self._images, self._labels = gather(self._images, order), self._labels[order]


class Datasets(NamedTuple):
    train: DataSet
    validation: DataSet
    test: DataSet


def read_data_sets(
    train_dir: str | os.PathLike[str],
    fake_data: bool = False,
    one_hot: bool = False,
    dtype: Any = np.float32,
    reshape: bool = True,
    validation_size: int = 5000,
    seed: int | None = None,
    source_url: str | None = DEFAULT_SOURCE_URL,
) -> Datasets:
    """The IDX set in `train_dir`; failing that, the one at `source_url`, or else MNIST."""
    if fake_data:
        return Datasets(*(DataSet([], [], True, one_hot, dtype, seed=seed) for _ in range(3)))
    data = _load(Path(train_dir).expanduser(), source_url)
    if not 0 <= validation_size <= len(data.train_images):
        raise UserError(
            f"validation_size must be from 0 to {len(data.train_images)}, not {validation_size}"
        )
    # Column n is label n, and 1.15 always gave ten columns.
    classes = max(9, int(data.train_labels.max()), int(data.test_labels.max())) + 1

    def data_set(images: NDArray[np.uint8], labels: NDArray[np.uint8]) -> DataSet:
        targets = _targets(labels, one_hot, classes)
        return DataSet(images[..., None], targets, dtype=dtype, reshape=reshape, seed=seed)

    return Datasets(
        data_set(data.train_images[validation_size:], data.train_labels[validation_size:]),
        data_set(data.train_images[:validation_size], data.train_labels[:validation_size]),
        data_set(data.test_images, data.test_labels),
    )


def load_mnist(train_dir: str = "MNIST-data") -> Datasets:
    return read_data_sets(train_dir)


def dense_to_one_hot(labels_dense: NDArray[Any], num_classes: int) -> NDArray[np.float64]:
    return np.eye(num_classes)[labels_dense.ravel()]


def extract_images(f: BinaryIO) -> NDArray[np.uint8]:
    """[count, rows, columns, 1] from an open gzip file."""
    return _extract(f, "images")[..., None]


def extract_labels(f: BinaryIO, one_hot: bool = False, num_classes: int = 10) -> NDArray[Any]:
    return _targets(_extract(f, "labels"), one_hot, num_classes)


def _targets(labels: NDArray[np.uint8], one_hot: bool, classes: int) -> NDArray[Any]:
    # 1.15's were uint8, which NumPy 1 widened in `sum(labels)`. NumPy 2 would let them overflow.
    return dense_to_one_hot(labels, classes) if one_hot else labels.astype(np.int64)


def _extract(file: BinaryIO, kind: idx.Kind) -> NDArray[np.uint8]:
    return idx.parse(gzip.GzipFile(fileobj=file), kind, file.name)


def _load(folder: Path, source_url: str | None) -> idx_folder.IdxSet:
    if source_url and source_url != DEFAULT_SOURCE_URL:
        return mnist.fetch(source_url, folder)
    if found := idx_folder.find(folder):
        data = idx_folder.read(found)
        print(f"Read {found[idx_folder.PARTS[0]][0]} and its three companions", file=sys.stderr)
        return data
    print(f"No data files in {folder}: using the bundled MNIST", file=sys.stderr)
    return mnist.bundled()


def _dtype_name(dtype: Any) -> str:
    name = np.dtype(getattr(dtype, "as_numpy_dtype", dtype)).name
    if name not in ("uint8", "float32"):
        raise TypeError(f"dtype must be uint8 or float32, not {name}")
    return name


def _numpy_seed(seed: int | None) -> int | None:
    """`seed`, or else the graph's seed. A caller without TensorFlow has no graph."""
    tensorflow = sys.modules.get("tensorflow")
    if tensorflow is None:
        return None if seed is None else seed % _SEED_MODULUS
    graph_seed, op_seed = tensorflow.compat.v1.get_seed(seed)
    return graph_seed if seed is None else op_seed
