"""What tf-keras has dropped from keras.utils."""

from collections.abc import Callable
from typing import Any

import h5py
import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.api._v1.keras import Model, layers


class HDF5Matrix:
    """The rows from `start` to `end` of a data set in an HDF5 file, read as they are asked for."""

    def __init__(
        self,
        datapath: str,
        dataset: str,
        start: int = 0,
        end: int | None = None,
        normalizer: Callable[[np.ndarray], np.ndarray] | None = None,
    ) -> None:
        self.data = h5py.File(datapath)[dataset]
        self.start, self.end = start, len(self.data) if end is None else end
        self.normalizer = normalizer or np.asarray

        first_row = self[:1]
        self.dtype, self.ndim = first_row.dtype, first_row.ndim
        self.shape = (len(self), *first_row.shape[1:])
        self.size = np.prod(self.shape)

    def __len__(self) -> int:
        return self.end - self.start

    def __getitem__(self, key: Any) -> np.ndarray:
        rows = range(self.start, self.end)
        if isinstance(key, slice):
            return self.normalizer(self.data[rows[key].start : rows[key].stop : key.step])
        if np.ndim(key) == 0:
            return self.normalizer(self.data[rows[key]])
        # HDF5 reads rows only in their stored order.
        wanted, order = np.unique([rows[index] for index in key], return_inverse=True)
        return self.normalizer(self.data[wanted][order])


def multi_gpu_model(
    model: Any, gpus: Any = None, cpu_merge: bool = True, cpu_relocation: bool = False
) -> Any:
    """A model that gives each GPU a share of the batch. A missing GPU's share runs elsewhere."""
    numbers = range(gpus) if isinstance(gpus, int) else gpus or ()
    if len(numbers) < 2:
        return model

    def share(batch: Any, place: int) -> Any:
        size = tf.shape(batch)[0] // len(numbers)
        return batch[place * size : None if place == len(numbers) - 1 else (place + 1) * size]

    towers = []
    for place, number in enumerate(numbers):
        with tf.device(f"/gpu:{number}"):
            shares = [layers.Lambda(share, arguments={"place": place})(x) for x in model.inputs]
            towers.append(tf.nest.flatten(model(shares)))
    outputs = zip(model.output_names, *towers, strict=True)
    return Model(model.inputs, [layers.concatenate(parts, 0, name=n) for n, *parts in outputs])
