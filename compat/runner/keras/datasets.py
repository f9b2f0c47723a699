"""The data sets of both Kerases, as they were split and shuffled. MNIST needs no download."""

from typing import Any
from unittest import mock

import numpy as np

from compat.loader.mnist import bundled
from compat.runner.patching import Function, patch

Split = tuple[np.ndarray, np.ndarray]

_REVIEWS_TO_TRAIN_ON = 25_000


def load_mnist(path: str = "mnist.npz") -> tuple[Split, Split]:
    """The training and the test set. Nothing is downloaded, so no file is kept at `path`."""
    digits = bundled()
    return (
        (digits.train_images.copy(), digits.train_labels.copy()),
        (digits.test_images.copy(), digits.test_labels.copy()),
    )


def _reseeded(seed: Any) -> Any:
    np.random.seed(seed)
    return np.random


@patch("tf_keras.src.datasets.boston_housing", "load_data")
@patch("tf_keras.src.datasets.imdb", "load_data")
@patch("tf_keras.src.datasets.reuters", "load_data")
def _shuffle_with_numpys_own(today: Function, *args: Any, **kwargs: Any) -> Any:
    """Loading reseeded NumPy's generator, and so fixed the first weights of the model after it."""
    with mock.patch.object(np.random, "RandomState", _reseeded):
        return today(*args, **kwargs)


@patch("tf_keras.src.datasets.imdb", "load_data")
def _split_last(today: Function, *args: Any, **kwargs: Any) -> tuple[Split, Split]:
    """Test reviews filled the places of the training reviews that `maxlen` had dropped."""
    train, test = today(*args, **kwargs)
    x, y = (
        np.split(np.concatenate(both), [_REVIEWS_TO_TRAIN_ON])
        for both in zip(train, test, strict=True)
    )
    return (x[0], y[0]), (x[1], y[1])
