"""The functions whose ops have changed, built or counted as in 1.15: same draws, same names."""

import functools
import numbers
import operator
from collections.abc import Iterable
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.data.ops import dataset_ops
from tensorflow.python.ops import (
    array_ops,
    clip_ops,
    confusion_matrix,
    embedding_ops,
    image_ops_impl,
    linalg_ops,
    math_ops,
    nn_impl,
    nn_ops,
    parsing_ops,
    random_ops,
    resource_variable_ops,
    special_math_ops,
    tensor_array_ops,
    tensor_getitem_override,
    variable_scope,
)
from tensorflow.python.ops.linalg import linalg_impl
from tensorflow.python.training import learning_rate_decay, saver

from compat.runner.core.seeds.count import count_in, off_by
from compat.runner.patching import Function, patch

patch(array_ops, "matrix_diag")(off_by(-5))
patch(array_ops, "matrix_diag_part")(off_by(-2))
patch(confusion_matrix, "confusion_matrix")(off_by(3))
patch(dataset_ops.DatasetV1, "_make_initializable_iterator")(off_by(3))
patch(image_ops_impl, "decode_image")(off_by(75))
patch(image_ops_impl, "per_image_standardization")(off_by(1))
patch(learning_rate_decay, "polynomial_decay")(off_by(1))
patch(math_ops, "_unsorted_segment_N")(off_by(-13))
patch(parsing_ops, "parse_single_example_v2")(off_by(-4))
patch(resource_variable_ops.BaseResourceVariable, "sparse_read")(off_by(1))
patch(saver.BaseSaverBuilder, "_AddShardedSaveOpsForV2")(off_by(-3))


@patch(random_ops, "random_uniform")
def _random_uniform(
    today: Function,
    shape: Any,
    minval: Any = 0,
    maxval: Any = None,
    dtype: Any = tf.float32,
    seed: int | None = None,
    name: str | None = None,
) -> tf.Tensor:
    if isinstance(minval, int) and tf.as_dtype(dtype).is_floating:
        minval = float(minval)  # an int 0 takes a shortcut, with other ops and another name
    return today(shape, minval, maxval, dtype, seed, name)


@patch(random_ops, "random_gamma")
def _random_gamma(today: Function, *args: Any, **kwargs: Any) -> tf.Tensor:
    count_in(-2)  # the extra ops come before the random one
    return today(*args, **kwargs)


@patch(nn_ops, "_dropout")
def _dropout(
    today: Function,
    x: Any,
    rate: Any,
    noise_shape: Any,
    uniform_sampler: Function,
    dummy_rng_step: Function,
    name: str | None,
    default_name: str,
) -> tf.Tensor:
    is_number = isinstance(rate, numbers.Real)
    with tf.name_scope(name, default_name, [x]):
        x = tf.convert_to_tensor(x, name="x")
        if not x.dtype.is_floating or (is_number and not 0 <= rate < 1):
            # For its error message.
            return today(x, rate, noise_shape, uniform_sampler, dummy_rng_step, name, default_name)
        if is_number and rate == 0:
            return x
        rate = tf.convert_to_tensor(rate, x.dtype, name="rate")
        rate.shape.assert_has_rank(0)
        if tf.get_static_value(rate) == 0:
            return x
        draws = uniform_sampler(shape=nn_ops._get_noise_shape(x, noise_shape), dtype=x.dtype)
        gain, kept = 1 / (1 - rate), draws >= rate
        dropped = x * gain * tf.cast(kept, x.dtype)
        dropped.set_shape(x.shape)
        return dropped


@patch(nn_impl, "moments")
def _moments(
    today: Function,
    x: Any,
    axes: Any,
    shift: Any = None,
    name: str | None = None,
    keep_dims: bool | None = None,
    keepdims: bool | None = None,
) -> tuple[tf.Tensor, ...]:
    with tf.name_scope(name, "moments", [x, axes]):
        is_half = x.dtype == tf.float16
        wide = tf.cast(x, tf.float32) if is_half else x
        mean = tf.reduce_mean(wide, axes, True, "mean")
        squares = tf.squared_difference(wide, tf.stop_gradient(mean))
        both = [mean, tf.reduce_mean(squares, axes, True, "variance")]
        if not (keep_dims or keepdims):
            both = [tf.squeeze(moment, axes) for moment in both]
        return tuple(tf.cast(moment, tf.float16) if is_half else moment for moment in both)


@patch(math_ops, "_ReductionDims")
def _all_axes(today: Function, x: Any, axis: Any) -> Any:
    if axis is None and isinstance(x, tf.Variable):
        return tf.range(0, tf.rank(x))
    if axis is None and isinstance(x, tf.Tensor) and x.shape.rank == 0:
        return tf.constant([], tf.int32)
    return today(x, axis)


@patch(array_ops, "reshape")
def _reshape(today: Function, tensor: Any, shape: Any, name: str | None = None) -> tf.Tensor:
    if isinstance(shape, list | tuple) and not shape:
        count_in(-1)  # it is first tried as floats
    return today(tensor, shape, name)


@patch(tensor_getitem_override, "_slice_helper")
@patch(tf.Tensor, "__getitem__")
def _slice(today: Function, tensor: Any, slice_spec: Any, *args: Any, **kwargs: Any) -> Any:
    """What `x[:n]` leaves out is now a tensor like `n`, and so is packed in the graph."""
    parts = slice_spec if isinstance(slice_spec, list | tuple) else [slice_spec]
    rows = [(p.start, p.stop, p.step) if isinstance(p, slice) else (p, p, 1) for p in parts]
    ranges = [
        row for row, p in zip(rows, parts, strict=True) if isinstance(p, slice) and _any_tensor(row)
    ]
    for column in range(3):
        if any(row[column] is None for row in ranges):
            count_in(0 if _any_tensor(row[column] for row in rows) else -len(parts))
    return today(tensor, slice_spec, *args, **kwargs)


def _any_tensor(values: Iterable[Any]) -> bool:
    return any(map(tf.is_tensor, values))


@patch(array_ops, "sparse_placeholder")
def _sparse_placeholder(today: Function, dtype: Any, shape: Any = None, name: Any = None) -> Any:
    count_in(-(shape is not None))
    return today(dtype, shape, name)


@patch(embedding_ops, "embedding_lookup_sparse_impl")
def _sparse_lookup(today: Function, params: Any, segment_ids: Any, *args: Any) -> tf.Tensor:
    """Without weights, today's skips the step of looking each row up once."""
    weights, ids, combiner, _, max_norm, is_fast, strategy, name = args
    if weights is not None or is_fast or params[0].dtype.size < tf.float32.size:
        return today(params, segment_ids, *args)
    segment_ids = tf.cast(segment_ids, tf.int32)
    distinct, places = tf.unique(ids)
    rows = tf.nn.embedding_lookup(params, distinct, strategy, max_norm=max_norm)
    combine = getattr(tf.sparse, f"segment_{combiner.replace('sqrtn', 'sqrt_n')}")
    return combine(rows, places, segment_ids, name=name)


@patch(array_ops, "split")
def _split(today: Function, value: Any, num_or_size_splits: Any, *args: Any, **kwargs: Any) -> Any:
    count_in(isinstance(num_or_size_splits, numbers.Integral | tf.Dimension))
    return today(value, num_or_size_splits, *args, **kwargs)


@patch(array_ops, "_constant_if_small")
def _zeros_or_ones(
    today: Function, value: Any, shape: Any, dtype: tf.DType, name: str, **options: Any
) -> Any:
    if not isinstance(shape, list | tuple) or not any(map(tf.is_symbolic_tensor, shape)):
        return today(value, shape, dtype, name, **options)
    # `tf.zeros([batch, 3])` multiplied the sizes in the graph, and compared them with a limit.
    functools.reduce(operator.mul, shape)
    count_in(2)
    return tf.fill(tf.convert_to_tensor(shape), tf.constant(value, dtype), name)


@patch(array_ops, "one_hot")
def _one_hot(
    today: Function,
    indices: Any,
    depth: Any,
    on_value: Any = None,
    off_value: Any = None,
    *args: Any,
    **kwargs: Any,
) -> Any:
    count_in(sum(value is not None and not tf.is_tensor(value) for value in (on_value, off_value)))
    return today(indices, depth, on_value, off_value, *args, **kwargs)


@patch(array_ops, "boolean_mask")
def _boolean_mask(today: Function, tensor: Any, *args: Any, **kwargs: Any) -> Any:
    kept = today(tensor, *args, **kwargs)
    if tf.is_symbolic_tensor(kept) and kept.op.inputs[0].op.inputs[1].op.type == "Const":
        count_in(19)  # the flattened shape was worked out in the graph, even if it was known
    return kept


@patch(math_ops, "linspace_nd")
def _linspace(
    today: Function, start: Any, stop: Any, num: Any, name: str | None = None, axis: int = 0
) -> tf.Tensor:
    if all(isinstance(end, float) or getattr(end, "shape", None) == () for end in (start, stop)):
        return tf.raw_ops.LinSpace(start=start, stop=stop, num=num, name=name)
    return today(start, stop, num, name, axis)


@patch(special_math_ops, "einsum")
def _einsum(today: Function, equation: str, *inputs: Any, **options: Any) -> tf.Tensor:
    try:
        return special_math_ops._einsum_v1(equation, *inputs, **options)
    except AttributeError, TypeError, ValueError:  # only today's takes it, or says why not
        return today(equation, *inputs, **options)


@patch(math_ops, "tensordot")
def _tensordot(today: Function, a: Any, b: Any, axes: Any, name: str | None = None) -> tf.Tensor:
    """1.15 transposed and reshaped a matrix even where that changed nothing."""

    def as_then(operand: Any, summed: Any, in_place: int) -> Any:
        operand = tf.convert_to_tensor(operand)
        if not operand.shape.is_fully_defined():
            return operand
        rank = operand.shape.rank
        if [axis % rank for axis in tf.nest.flatten(summed)] == [in_place % rank]:
            operand = tf.transpose(operand, list(range(rank)))
        return tf.reshape(operand, operand.shape.as_list()) if rank == 2 else operand

    if _any_tensor(tf.nest.flatten(axes)) or (isinstance(axes, int) and axes != 1):
        return today(a, b, axes, name)
    a_axes, b_axes = (-1, 0) if isinstance(axes, int) else axes
    product = today(as_then(a, a_axes, -1), as_then(b, b_axes, 0), axes, name)
    if tf.is_symbolic_tensor(product) and product.op.type == "MatMul":
        scope = product.op.name.rpartition("/")[0]
        return tf.reshape(product, product.shape.as_list(), name=f"{scope}/")
    return product


@patch(linalg_ops, "norm")
def _norm(
    today: Function,
    tensor: Any,
    ord: Any = "euclidean",
    axis: Any = None,
    keepdims: bool | None = None,
    name: str | None = None,
    keep_dims: bool | None = None,
) -> tf.Tensor:
    """The root of a sum of squares, with no care for zero: its gradient there is NaN."""
    if ord not in ("euclidean", "fro" if isinstance(axis, list | tuple) else 2):
        return today(tensor, ord, axis, keepdims, name, keep_dims)
    with tf.name_scope(name, "norm", [tensor]):
        tensor = tf.convert_to_tensor(tensor)
        squares = tf.reduce_sum(tensor * tf.conj(tensor), axis, keepdims=True)
        length = tf.sqrt(squares)
        return length if keepdims or keep_dims else tf.squeeze(length, axis)


@patch(linalg_impl, "logdet")
def _logdet(today: Function, matrix: Any, name: str | None = None) -> tf.Tensor:
    """By way of Cholesky, which refuses a matrix that is not positive definite."""
    with tf.name_scope(name, "logdet", [matrix]):
        pivots = tf.matrix_diag_part(tf.cholesky(matrix))
        return 2.0 * tf.reduce_sum(tf.log(tf.real(pivots)), [-1])


@patch(clip_ops, "clip_by_global_norm")
def _clip_by_global_norm(
    today: Function, t_list: Any, clip_norm: Any, *args: Any, **kwargs: Any
) -> Any:
    count_in(-8 if tf.is_tensor(clip_norm) else 1)
    return today(t_list, clip_norm, *args, **kwargs)


@patch(tensor_array_ops._GraphTensorArray, "size")
def _size(today: Function, array: Any, name: str | None = None) -> tf.Tensor:
    return tf.raw_ops.TensorArraySizeV3(handle=array.handle, flow_in=array.flow, name=name)


@patch(image_ops_impl, "_CheckAtLeast3DImage")
def _check_image(today: Function, image: tf.Tensor, require_static: bool = True) -> Any:
    """1.15 checked the batch size too."""
    checks = today(image, require_static)
    if not image.shape.is_fully_defined():
        count_in(-4 if checks else 22)
    return checks


@patch(image_ops_impl, "crop_to_bounding_box")
def _crop(
    today: Function,
    image: Any,
    offset_height: Any,
    offset_width: Any,
    target_height: Any,
    target_width: Any,
) -> tf.Tensor:
    count_in(-8 if tf.is_tensor(target_height) or tf.is_tensor(target_width) else -12)
    return today(image, offset_height, offset_width, target_height, target_width)


@patch(variable_scope._VariableStore, "_get_single_variable")
def _regularize_once(today: Function, store: Any, name: str, **options: Any) -> tf.Variable:
    """Today a variable's penalty is not a tensor, and is built anew wherever it is used."""
    if tf.executing_eagerly_outside_functions() or name in store._vars:
        return today(store, name, **options)
    regularizer = options.pop("regularizer", None)
    variable = today(store, name, **options)
    if regularizer:
        with tf.colocate_with(variable), tf.name_scope(f"{name}/Regularizer/"), tf.init_scope():
            penalty = regularizer(variable)
        if penalty is not None:
            tf.add_to_collection(tf.GraphKeys.REGULARIZATION_LOSSES, penalty)
    return variable
