"""The parts of tf.contrib.data that have no new name in tf.data."""

from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.data.util import nest

Transformation = Callable[[tf.data.Dataset], tf.data.Dataset]


def batch_and_drop_remainder(batch_size: Any) -> Transformation:
    return lambda dataset: dataset.batch(batch_size, drop_remainder=True)


def padded_batch_and_drop_remainder(
    batch_size: Any, padded_shapes: Any, padding_values: Any = None
) -> Transformation:
    return lambda dataset: dataset.padded_batch(batch_size, padded_shapes, padding_values, True)


def sliding_window_batch(
    window_size: Any, stride: Any = None, window_shift: Any = None, window_stride: Any = 1
) -> Transformation:
    if stride is not None and window_shift is not None:
        raise ValueError("give either window_shift or its older name, stride")
    shift = next(each for each in (window_shift, stride, 1) if each is not None)

    def slide(dataset: tf.data.Dataset) -> tf.data.Dataset:
        def stack(*parts: Any) -> tf.data.Dataset:
            window = nest.pack_sequence_as(dataset.element_spec, nest.flatten(parts))
            return tf.data.Dataset.zip(window).batch(window_size)

        return dataset.window(window_size, shift, window_stride, True).flat_map(stack)

    return slide


def assert_element_shape(expected_shapes: Any) -> Transformation:
    def check(dataset: tf.data.Dataset) -> tf.data.Dataset:
        shapes = nest.flatten_up_to(dataset.element_spec, expected_shapes)

        def ensure(*parts: Any) -> Any:
            tensors = [tf.ensure_shape(x, shapes[n]) for n, x in enumerate(nest.flatten(parts))]
            return nest.pack_sequence_as(dataset.element_spec, tensors)

        return dataset.map(ensure)

    return check


def sloppy_interleave(map_func: Any, cycle_length: Any, block_length: Any = 1) -> Transformation:
    return tf.data.experimental.parallel_interleave(map_func, cycle_length, block_length, True)


def reduce_dataset(dataset: tf.data.Dataset, reducer: Any) -> Any:
    """As in 1.15, the reducer's `finalize_func` is not called."""
    return dataset.reduce(reducer.init_func(np.int64(0)), reducer.reduce_func)


def read_batch_features(
    file_pattern: Any,
    batch_size: int,
    features: Any,
    reader: Any = tf.data.TFRecordDataset,
    reader_args: Any = None,
    randomize_input: bool = True,
    num_epochs: int | None = None,
    capacity: int = 10000,
) -> Any:
    batches = tf.data.experimental.make_batched_features_dataset(
        file_pattern,
        batch_size,
        features,
        reader,
        reader_args=reader_args,
        num_epochs=num_epochs,
        shuffle=randomize_input,
        shuffle_buffer_size=capacity,
    )
    return tf.data.make_one_shot_iterator(batches).get_next()
