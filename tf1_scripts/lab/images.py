"""MNIST, or a user's images, split the way the articles split MNIST."""

import functools
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from compat.loader import mnist
from tf1_scripts.lab.data import dataset, splitting
from tf1_scripts.lab.data.dataset import Dataset
from tf1_scripts.lab.data.examples import Examples, Source
from tf1_scripts.lab.data.options import DataOptions
from tf1_scripts.lab.data.splitting import Rows
from tf1_scripts.lab.train.seeds import generator


class Splits(NamedTuple):
    train: Examples
    validation: Examples
    test: Examples


def load(data_dir: Path | None, options: DataOptions | None = None) -> Splits:
    return split(*(read(data_dir, options) if data_dir else _sets(bundled())))


@functools.cache
def bundled() -> Dataset:
    return dataset.load(DataOptions(data_dir=mnist.BUNDLED))


def read(path: Path, options: DataOptions | None = None) -> tuple[Examples, Examples]:
    """The training and the test images in a file or a folder, of any format that we read."""
    data = dataset.load(replace(options or DataOptions(), data_dir=path))
    if data.is_table:
        raise UserError(
            f"{path} is a table, and this experiment takes images; give it to explore.py, "
            "or give --read-as images if each row is one"
        )
    return _sets(data)


def _sets(data: Dataset) -> tuple[Examples, Examples]:
    preparation, (train, test) = data.fit(data.train), data.origins
    return data.examples(data.train, preparation, train), data.examples(
        data.test, preparation, test
    )


def validation_split(source: Source, targets: NDArray[Any], groups: Rows) -> tuple[Rows, Rows]:
    """5,000 examples validate, or a twelfth of a small set: the same share of each class."""
    count = min(5000, max(1, len(targets) // 12))
    if source.name == "MNIST":  # TensorFlow 1 took the first
        return np.arange(count, len(targets)), np.arange(count)
    return splitting.hold_out(targets, groups, count)


def split(train: Examples, test: Examples) -> Splits:
    kept, held = validation_split(train.source, train.targets, splitting.copies(train.inputs))
    validation = replace(train[splitting.as_index(held)], origin="validation images")
    return Splits(train[splitting.as_index(kept)], validation, test)


def load_for(options: DataOptions) -> Splits:
    """Like `load`; under --validate the validation split stands in for the test set."""
    splits = load(options.data_dir, options)
    validate = getattr(options, "validate", False)
    return splits._replace(test=splits.validation) if validate else splits


def sample[Some: (Examples, Rows)](examples: Some, count: int, seed: int) -> Some:
    """`count` examples at random. With one seed, a larger sample contains a smaller one."""
    if not 1 <= count <= len(examples):
        raise UserError(f"--samples must be from 1 to {len(examples):,}, not {count:,}")
    return examples[generator(seed, "sample").permutation(len(examples))[:count]]


def with_wrong_labels(examples: Examples, share: float, seed: int) -> Examples:
    chance = generator(seed, "label noise")
    chosen = chance.permutation(len(examples))[: round(share * len(examples))]
    labels = examples.targets.copy()
    labels[chosen] += chance.integers(1, max(2, examples.outputs), len(chosen), dtype=np.int32)
    origin = f"{examples.origin}, {share:.0%} mislabelled"
    return replace(examples, targets=labels % examples.outputs, origin=origin)
