"""The order of a seeded `Dataset.shuffle(...).repeat()`.

1.15 ran the pair as one op, which drew from one stream of random numbers through all the epochs.
Today's op starts a new stream for each, so here the shuffling is done apart, a buffer at a time.
"""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.data.experimental.ops import shuffle_ops
from tensorflow.python.data.ops import dataset_ops, repeat_op, shuffle_op
from tensorflow.python.data.util import structure

from compat.runner.core.seeds.count import counts_as
from compat.runner.patching import Function, patch

_NUMBERS_IN_A_BLOCK = 4  # what the Philox generator makes for each step of its counter
_READ_AHEAD = 16  # elements


@patch(repeat_op, "_repeat")
def _repeat(today: Function, dataset: Any, count: Any, name: str | None) -> Any:
    repeated = today(dataset, count, name)
    shuffle = dataset._dataset if isinstance(dataset, dataset_ops.DatasetV1Adapter) else dataset
    was_one_op = (
        isinstance(shuffle, shuffle_op._ShuffleDataset)
        and shuffle._reshuffle_each_iteration is not False
        and tf.get_static_value(repeated._count) != 1
    )
    if was_one_op and _is_seeded(shuffle):
        return _in_old_order(shuffle, repeated._count)
    return repeated


@patch(shuffle_ops, "shuffle_and_repeat")
def _shuffle_and_repeat(today: Function, *args: Any, **kwargs: Any) -> Function:
    def transform(dataset: Any) -> Any:
        both = today(*args, **kwargs)(dataset)
        return _in_old_order(both, both._count) if _is_seeded(both) else both

    return transform


def _is_seeded(shuffle: Any) -> bool:
    return any(tf.get_static_value(seed) != 0 for seed in (shuffle._seed, shuffle._seed2))


def _in_old_order(shuffle: Any, epochs: tf.Tensor) -> Any:
    source, size = shuffle._input_dataset, shuffle._buffer_size
    spec = source.element_spec
    parts = structure.get_flat_tensor_specs(spec)
    # Only tensors of one shape can share a batch. The others travel through it as strings.
    is_ragged = [not part.shape.is_fully_defined() for part in parts]

    def pack(*element: Any) -> tuple[tf.Tensor, ...]:
        tensors = structure.to_tensor_list(spec, element if type(spec) is tuple else element[0])
        return tuple(
            tf.io.serialize_tensor(tensor) if ragged else tensor
            for tensor, ragged in zip(tensors, is_ragged, strict=True)
        )

    def unpack(*packed: tf.Tensor) -> Any:
        tensors = [
            tf.ensure_shape(tf.io.parse_tensor(tensor, part.dtype), part.shape)
            if ragged
            else tensor
            for tensor, part, ragged in zip(packed, parts, is_ragged, strict=True)
        ]
        return structure.from_compatible_tensor_list(spec, tensors)

    def as_one_batch(key: tf.Tensor, window: Any) -> Any:
        return window.batch(size)

    def step(state: Any, arrivals: Any) -> Any:
        """Deal from the buffer until it has room for the arrivals. None arrive as an epoch ends."""
        held, drawn = state
        pool = [tf.concat(pair, 0) for pair in zip(held, arrivals, strict=True)]
        total = tf.shape(pool[0], out_type=tf.int64)[0]
        is_end = tf.equal(tf.shape(arrivals[0])[0], 0)
        deals = tf.where(is_end, total, tf.maximum(total - size, 0))
        draws = _random_numbers(shuffle._seed, shuffle._seed2, drawn, deals)
        order = tf.numpy_function(_deal, [draws, total, size], tf.int64, stateful=False)
        order.set_shape([None])
        dealt = tuple(tf.gather(part, order[:deals]) for part in pool)
        held = tuple(tf.gather(part, order[deals:]) for part in pool)
        return (held, drawn + deals), (dealt, total)

    with counts_as(0):
        # An error can come with a false word that the data has ended, which `prefetch` drops.
        packed = source.map(pack).prefetch(_READ_AHEAD)
        nothing = tuple(tf.zeros([0, *part.shape], part.dtype) for part in packed.element_spec)
        # Unlike `batch`, this keeps the elements that it has gathered when the next is an error.
        buffers = packed.group_by_window(lambda *_: np.int64(0), as_one_batch, size)
        epoch = buffers.concatenate(tf.data.Dataset.from_tensors(nothing))
        steps = epoch.repeat(epochs).scan((nothing, np.int64(0)), step)
        steps = steps.take_while(lambda dealt, total: total > 0)  # no data: do not go on for ever
        return steps.map(lambda dealt, total: dealt).unbatch().map(unpack)


def _random_numbers(seed: Any, seed2: Any, start: tf.Tensor, count: tf.Tensor) -> tf.Tensor:
    """A stretch of the stream of 32-bit numbers that the two seeds stand for."""
    block, skipped = start // _NUMBERS_IN_A_BLOCK, start % _NUMBERS_IN_A_BLOCK
    numbers = tf.raw_ops.StatelessRandomUniformFullIntV2(
        shape=[skipped + count],
        key=tf.bitcast([seed], tf.uint64),
        counter=tf.bitcast([block, seed2], tf.uint64),
        alg=tf.random.Algorithm.PHILOX.value,
        dtype=tf.uint32,
    )
    return tf.cast(numbers, tf.int64)[skipped:]


def _deal(draws: np.ndarray, total: np.ndarray, size: np.ndarray) -> np.ndarray:
    """A Fisher-Yates shuffle that sees only `size` places ahead, and stops when the draws do."""
    places = np.arange(len(draws))
    order = list(range(total))
    for place, pick in enumerate((places + draws % np.minimum(size, total - places)).tolist()):
        order[place], order[pick] = order[pick], order[place]
    return np.array(order, np.int64)
