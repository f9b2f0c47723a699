"""Ops that a loop computes in another way than the plain graph, since that is faster."""

from __future__ import annotations  # or reading the signatures would import TensorFlow

from compat.v1 import tf


def as_it_is(op: tf.Operation, inputs: list[tf.Tensor]) -> None:
    return None


def for_xla(op: tf.Operation, inputs: list[tf.Tensor]) -> list[tf.Tensor] | None:
    if op.type == "StatelessRandomUniform":
        # ThreeFry is four times as fast as Philox, but only XLA has it.
        return [tf.random.stateless_uniform(*inputs, dtype=op.get_attr("dtype"), alg="threefry")]
    if _transposes(op) == (True, False) and _is_wide(op.inputs[0]):
        from tensorflow.compiler.tf2xla.python.xla import optimization_barrier

        # The barrier keeps XLA from folding the transpose into the product, which is slower.
        [transposed] = optimization_barrier(tf.transpose(inputs[0]))
        return [tf.matmul(transposed, inputs[1])]
    return None


def skipping_blanks(
    op: tf.Operation, inputs: list[tf.Tensor], *, pixels: tf.Tensor, inked: tf.Tensor
) -> list[tf.Tensor] | None:
    """`pixels` holds nothing but zeros outside the columns `inked`."""
    if _transposes(op) == (False, False) and op.inputs[0] is pixels:
        return [tf.matmul(tf.gather(inputs[0], inked, axis=1), tf.gather(inputs[1], inked))]
    return for_xla(op, inputs)


def _transposes(op: tf.Operation) -> tuple[bool, bool] | None:
    return (op.get_attr("transpose_a"), op.get_attr("transpose_b")) if op.type == "MatMul" else None


def _is_wide(matrix: tf.Tensor) -> bool:
    return matrix.shape.is_fully_defined() and matrix.shape[0] < matrix.shape[1]
