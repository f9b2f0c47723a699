"""The argument orders from before TensorFlow 1.0, wherever 1.15 could only raise an error."""

import numbers
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.data.ops import dataset_ops
from tensorflow.python.ops import array_ops, image_ops_impl, init_ops, nn_impl

from compat.runner.core.early_meanings import note_early_call
from compat.runner.patching import Function, patch


def _renamed(keywords: dict[str, Any], **now: str) -> dict[str, Any]:
    return {now.get(name, name): value for name, value in keywords.items()}


def _is_scalar(value: Any) -> bool:
    return isinstance(value, numbers.Integral) or (tf.is_tensor(value) and value.shape.rank == 0)


def _is_float(value: Any) -> bool:
    return tf.is_tensor(value) and value.dtype.is_floating


@patch(array_ops, "concat")
def _concat(today: Function, *args: Any, **kwargs: Any) -> Any:
    """`concat(axis, values)`"""
    is_swapped = len(args) > 1 and _is_scalar(args[0]) and not _is_scalar(args[1])
    if is_swapped or (args and "values" in kwargs):
        note_early_call()
        args, kwargs = (), dict(zip(("axis", "values", "name"), args, strict=False), **kwargs)
    return today(*args, **_renamed(kwargs, concat_dim="axis"))


@patch(array_ops, "split")
def _split(today: Function, *args: Any, **kwargs: Any) -> Any:
    """`split(axis, count, value)`"""
    if args and _is_scalar(args[0]):
        note_early_call()
        names = ("axis", "num_or_size_splits", "value", "name")
        args, kwargs = (), dict(zip(names, args, strict=False), **kwargs)
    return today(*args, **_renamed(kwargs, split_dim="axis", num_split="num_or_size_splits"))


@patch(array_ops, "reverse")
def _reverse(
    today: Function, tensor: Any, axis: Any = None, name: str | None = None, dims: Any = None
) -> Any:
    """`reverse(tensor, [False, True])`"""
    axis = dims if axis is None else axis
    if isinstance(axis, list | tuple) and axis and all(type(flag) is bool for flag in axis):
        note_early_call()
        axis = np.flatnonzero(axis)
    return today(tensor, axis, name)


@patch(image_ops_impl, "resize_images")
def _resize_images(today: Function, *args: Any, **kwargs: Any) -> Any:
    """`resize_images(images, height, width)`"""
    if len(args) > 2 and _is_scalar(args[1]):
        note_early_call()
        args = (args[0], args[1:3], *args[3:])
    elif "new_height" in kwargs:
        kwargs["size"] = kwargs.pop("new_height"), kwargs.pop("new_width")
    return today(*args, **kwargs)


@patch(nn_impl, "nce_loss", "sampled_softmax_loss")
def _sampled_loss(today: Function, *args: Any, **kwargs: Any) -> Any:
    """`nce_loss(weights, biases, inputs, labels)`"""
    if len(args) > 3 and _is_float(args[2]) and not _is_float(args[3]):
        note_early_call()
        args = (*args[:2], args[3], args[2], *args[4:])
    return today(*args, **kwargs)


@patch(init_ops.Zeros, "__new__")
@patch(init_ops.Ones, "__new__")
def _initializer(today: Function, kind: type, *args: Any, **kwargs: Any) -> Any:
    """`zeros_initializer(shape)`, which was a function that made the tensor."""
    if "shape" in kwargs or (args and isinstance(args[0], list | tuple | tf.TensorShape)):
        note_early_call()
        return (tf.zeros if issubclass(kind, init_ops.Zeros) else tf.ones)(*args, **kwargs)
    return today(kind)


@patch(tf.SparseTensor, "__init__")
def _sparse_tensor(today: Function, *args: Any, **kwargs: Any) -> None:
    today(*args, **_renamed(kwargs, shape="dense_shape"))


@patch(dataset_ops.DatasetV1, "map")
def _map(today: Function, *args: Any, output_buffer_size: Any = None, **kwargs: Any) -> Any:
    """The keywords of `tf.contrib.data.Dataset`. The buffer changed only the speed."""
    return today(*args, **_renamed(kwargs, num_threads="num_parallel_calls"))
