"""keras.datasets.mnist, from the bundled digits."""

import numpy as np

from compat.mnist import bundled

Split = tuple[np.ndarray, np.ndarray]


def load_data(path: str = "mnist.npz") -> tuple[Split, Split]:
    """The training and the test set. Nothing is downloaded, so no file is kept at `path`."""
    digits = bundled()
    # The labels were uint8, which NumPy 1 widened in arithmetic. NumPy 2 would let them overflow.
    return (
        (digits.train_images.copy(), digits.train_labels.astype(np.int64)),
        (digits.test_images.copy(), digits.test_labels.astype(np.int64)),
    )
