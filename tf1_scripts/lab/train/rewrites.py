"""Ops that a loop computes in another way than the plain graph, since that is faster."""

from __future__ import annotations  # or reading the signatures would import TensorFlow

from compat.v1 import tf
from tf1_scripts.lab.train.replay import copy


def as_it_is(op: tf.Operation, inputs: list[tf.Tensor]) -> None:
    return None


def for_xla(op: tf.Operation, inputs: list[tf.Tensor]) -> list[tf.Tensor] | None:
    if op.type == "StatelessRandomUniform":
        # ThreeFry is four times as fast as Philox, but only XLA has it.
        drawn = tf.random.stateless_uniform(*inputs, dtype=op.get_attr("dtype"), alg="threefry")
        return [stored(drawn)]
    if _transposes(op) == (True, False) and _is_wide(op.inputs[0]):
        return [tf.matmul(stored(tf.transpose(inputs[0])), inputs[1])]
    if len(op.outputs) == 1 and any(user.type == "Floor" for user in op.outputs[0].consumers()):
        return [stored(copy(op, inputs).outputs[0])]  # the places at which a distortion reads
    return None


def stored(tensor: tf.Tensor) -> tf.Tensor:
    """Keeps XLA from folding the tensor into each op that uses it, and working it out anew."""
    from tensorflow.compiler.tf2xla.python.xla import optimization_barrier

    return optimization_barrier(tensor)[0]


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
