"""The kernels that answer otherwise than in 1.15, each inside the ops that bring its answer back.

A guard is handed the kernel and its inputs. graph_copy.py puts it in the kernel's place.
"""

import numpy as np
import tensorflow.compat.v1 as tf

from compat.runner.patching import Function


def _nan_as(value: float, x: tf.Tensor) -> tf.Tensor:
    return tf.where_v2(tf.is_nan(x), tf.constant(value, x.dtype), x)


def _softmax(kernel: Function, logits: tf.Tensor) -> tf.Tensor:
    """One NaN spoilt its whole row. oneDNN gives zeros for the rest of the row."""
    top = tf.reduce_max(logits, -1, keepdims=True)
    return kernel(tf.where_v2(tf.is_finite(top), logits, tf.constant(np.nan, logits.dtype)))


def _max_pool_3d(kernel: Function, x: tf.Tensor) -> tf.Tensor:
    top = kernel(x)
    return tf.where_v2(top <= x.dtype.min, tf.constant(-np.inf, x.dtype), top)


def _cholesky(kernel: Function, matrix: tf.Tensor) -> tf.Tensor:
    root = kernel(matrix)
    was_nan, is_nan = (tf.reduce_any(~tf.is_finite(x), [-2, -1]) for x in (matrix, root))
    message = "Cholesky decomposition was not successful. The input might not be valid."
    return _only_if(was_nan | ~is_nan, message, root)


def _triangular_solve(kernel: Function, matrix: tf.Tensor, right: tf.Tensor) -> tf.Tensor:
    pivots = tf.raw_ops.MatrixDiagPart(input=matrix)
    return _only_if(abs(pivots) > 0, "Input matrix is not invertible.", kernel(matrix, right))


def _only_if(condition: tf.Tensor, message: str, result: tf.Tensor) -> tf.Tensor:
    check = tf.raw_ops.Assert(condition=tf.reduce_all(condition), data=[message])
    with tf.control_dependencies([check]):
        return tf.identity(result)


# In a function, a guard's last op must call its output what the kernel calls it.
GUARDS: dict[str, Function] = {
    "Softmax": _softmax,
    "MaxPool3D": _max_pool_3d,
    "Cholesky": _cholesky,
    "MatrixTriangularSolve": _triangular_solve,
    # These passed over a NaN.
    "Max": lambda kernel, x, axes: kernel(_nan_as(-np.inf, x), axes),
    "Min": lambda kernel, x, axes: kernel(_nan_as(np.inf, x), axes),
    "Maximum": lambda kernel, x, y: kernel(x, _nan_as(-np.inf, y)),
    "Minimum": lambda kernel, x, y: kernel(x, _nan_as(np.inf, y)),
    "Sign": lambda kernel, x: kernel(_nan_as(0, x)),
}
