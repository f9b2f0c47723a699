"""The matrix product, arranged the way that XLA computes it fastest on a CPU."""

from collections.abc import Callable

from compat.v1 import tf

_INKED = "_inked_columns"


def mark_inked(inputs: tf.Tensor, columns: tf.Tensor) -> None:
    """Tells `matmul` that `inputs` holds nothing but zeros outside these columns."""
    setattr(inputs, _INKED, columns)


def matmul(inputs: tf.Tensor, matrix: tf.Tensor) -> tf.Tensor:
    if not _in_xla():
        return tf.matmul(inputs, matrix)
    if (inked := getattr(inputs, _INKED, None)) is not None:
        return tf.matmul(tf.gather(inputs, inked, axis=1), tf.gather(matrix, inked))
    from tensorflow.compiler.tf2xla.python.xla import optimization_barrier

    @tf.custom_gradient
    def product(left: tf.Tensor, right: tf.Tensor) -> tuple[tf.Tensor, Callable[..., tf.Tensor]]:
        def gradients(upstream: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
            # The barrier keeps XLA from folding the transpose into the product, which is slower.
            [transposed] = optimization_barrier(tf.transpose(left))
            return tf.matmul(upstream, right, transpose_b=True), tf.matmul(transposed, upstream)

        return tf.matmul(left, right), gradients

    is_wide = inputs.shape.rank == 2 and inputs.shape[0] < inputs.shape[1]
    return (product if is_wide else tf.matmul)(inputs, tf.convert_to_tensor(matrix))


def _in_xla() -> bool:
    from tensorflow.python.ops.control_flow_util import GraphOrParentsInXlaContext

    return GraphOrParentsInXlaContext(tf.get_default_graph())
