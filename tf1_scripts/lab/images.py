"""MNIST, or a user's IDX set, split the way the articles split it."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compat import idx_folder, mnist
from compat.errors import UserError
from tf1_scripts.lab.data.examples import Examples, Source, fingerprint
from tf1_scripts.lab.options import SampleOptions
from tf1_scripts.lab.train.seeds import generator

KNOWN = {"06b0d1f124c4e5fa": "MNIST", "ca3ab2a37f845e1b": "Fashion-MNIST"}


class Splits(NamedTuple):
    train: Examples
    validation: Examples
    test: Examples


def load(data_dir: Path | None) -> Splits:
    return split(*as_examples(mnist.bundled() if data_dir is None else read_folder(data_dir)))


def split(train: Examples, test: Examples) -> Splits:
    """The first 5,000 training images validate, as in TensorFlow 1; a twelfth, in a small set."""
    held_back = min(5000, len(train) // 12)
    return Splits(train[held_back:], replace(train[:held_back], origin="validation images"), test)


def load_for(options: SampleOptions) -> Splits:
    """Like `load`; under --validate the validation split stands in for the test set."""
    splits = load(options.data_dir)
    return splits._replace(test=splits.validation) if options.validate else splits


def sample(examples: Examples, count: int, seed: int) -> Examples:
    """`count` examples at random. With one seed, a larger sample contains a smaller one."""
    if not 1 <= count <= len(examples):
        raise UserError(f"--samples must be from 1 to {len(examples):,}, not {count:,}")
    return examples[generator(seed, "sample").permutation(len(examples))[:count]]


def read_folder(folder: Path) -> idx_folder.IdxSet:
    if not (found := idx_folder.find(folder.expanduser())):
        example = idx_folder.PARTS[0].filename
        raise UserError(f"--data-dir {folder} holds no IDX data, such as {example}")
    return idx_folder.read(found)


def as_examples(data: idx_folder.IdxSet) -> tuple[Examples, Examples]:
    """The training and test files. Output n stands for the n-th smallest label in the data."""
    labels = np.union1d(data.train_labels, data.test_labels)
    digest = fingerprint(*data)
    source = Source(KNOWN.get(digest, f"your IDX set, {len(labels)} classes"), digest)

    def examples(images: NDArray[np.uint8], names: NDArray[np.uint8], file: str) -> Examples:
        classes = np.searchsorted(labels, names).astype(np.int32)
        origin = f"images of the {file} file"
        return Examples(images, classes, len(labels), source, origin, tuple(map(str, labels)))

    return (
        examples(data.train_images, data.train_labels, "train"),
        examples(data.test_images, data.test_labels, "t10k"),
    )
