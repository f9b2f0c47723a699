"""MNIST, or a user's images, split the way the articles split MNIST."""

import functools
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from compat import mnist
from compat.errors import UserError
from tf1_scripts.lab.data import classes, formats
from tf1_scripts.lab.data.examples import Examples
from tf1_scripts.lab.options import ValidationOptions
from tf1_scripts.lab.train.seeds import generator


class Splits(NamedTuple):
    train: Examples
    validation: Examples
    test: Examples


def load(data_dir: Path | None) -> Splits:
    return split(*(read(data_dir) if data_dir else _bundled()))


@functools.cache
def _bundled() -> tuple[Examples, Examples]:
    return read(mnist.BUNDLED)


def read(path: Path) -> tuple[Examples, Examples]:
    """The training and the test images in a file or a folder, of any format that we read."""
    return classes.as_examples(*formats.read(path.expanduser()))


def split(train: Examples, test: Examples) -> Splits:
    """5,000 training images validate, or a twelfth of a small set: the same share of each class."""
    count = min(5000, max(1, len(train) // 12))
    if train.source.name == "MNIST":  # TensorFlow 1 took the first
        train, validation = train[count:], train[:count]
    else:
        kept, held = classes.hold_out(train.targets, count)
        train, validation = train[kept], train[held]
    return Splits(train, replace(validation, origin="validation images"), test)


def load_for(options: ValidationOptions) -> Splits:
    """Like `load`; under --validate the validation split stands in for the test set."""
    splits = load(options.data_dir)
    return splits._replace(test=splits.validation) if options.validate else splits


def sample(examples: Examples, count: int, seed: int) -> Examples:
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
