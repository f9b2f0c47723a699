"""tf.contrib.learn.datasets: the MNIST loader, and the helpers that copies of it call."""

import functools
import os
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from compat.input_data import (
    DEFAULT_SOURCE_URL,
    DataSet,
    Datasets,
    dense_to_one_hot,
    extract_images,
    extract_labels,
    load_mnist,
    read_data_sets,
)
from compat.loader.download import download
from compat.runner.contrib.advice import OTHER_DATA_SETS
from compat.runner.names.unsupported import Unsupported

__all__ = [
    "DEFAULT_SOURCE_URL",
    "DataSet",
    "Dataset",
    "Datasets",
    "dense_to_one_hot",
    "extract_images",
    "extract_labels",
    "load_csv_with_header",
    "load_csv_without_header",
    "load_dataset",
    "load_mnist",
    "maybe_download",
    "read_data_sets",
]


class Dataset(NamedTuple):
    data: Any
    target: Any


def load_dataset(name: str, size: str = "small", test_with_fake_data: bool = False) -> Datasets:
    """The data set of that name. The other arguments never applied to MNIST."""
    if name != "mnist":
        raise Unsupported(
            f"tf.contrib.learn.datasets.load_dataset({name!r}) is not supported: {OTHER_DATA_SETS}"
        )
    return load_mnist()


def load_csv_without_header(
    filename: str,
    target_dtype: Any,
    features_dtype: Any,
    target_column: int = -1,
    _skipped: int = 0,
) -> Dataset:
    cells = np.loadtxt(filename, str, None, ",", skiprows=_skipped, ndmin=2, quotechar='"')
    features = np.delete(cells, target_column, axis=1)
    return Dataset(features.astype(features_dtype), cells[:, target_column].astype(target_dtype))


load_csv_with_header = functools.partial(load_csv_without_header, _skipped=1)


def maybe_download(filename: str, work_directory: str, source_url: str) -> str:
    """The path of `filename` in the folder, fetched from `source_url` if it is not there."""
    download(source_url, Path(work_directory, filename))
    return os.path.join(work_directory, filename)
