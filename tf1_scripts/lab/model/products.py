"""Matrix products and convolutions, arranged the way that XLA computes them fastest on a CPU.

Outside XLA, each is TensorFlow's own op.
"""

from __future__ import annotations

from collections.abc import Callable

from compat.v1 import tf

_INKED = "_inked_columns"
_OUR_CONVOLUTION = "convolve"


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


def convolve(images: tf.Tensor, kernel: tf.Tensor, stride: int) -> tf.Tensor:
    """tf.nn.conv2d with "SAME" padding. In a loop, XLA's own is twenty times as slow as this."""
    if not _in_xla():
        return tf.nn.conv2d(images, kernel, stride, "SAME", name=_OUR_CONVOLUTION)
    size, _, channels, filters = kernel.shape
    batch, *sides, _ = images.shape
    rows, columns = (-(-side // stride) for side in sides)
    down, across = ((count - 1) * stride + 1 for count in (rows, columns))
    margins = [max(0, span + size - 1 - s) for span, s in zip((down, across), sides, strict=True)]
    padded = tf.pad(images, [[0, 0], *([m // 2, m - m // 2] for m in margins), [0, 0]])
    shifted = [
        padded[:, top : top + down : stride, left : left + across : stride]
        for top in range(size)
        for left in range(size)
    ]
    patches = tf.reshape(tf.concat(shifted, 3), [-1, size * size * channels])
    outputs = tf.matmul(patches, tf.reshape(kernel, [-1, filters]))
    return tf.reshape(outputs, [batch, rows, columns, filters])


def is_ours(op: tf.Operation) -> bool:
    """Whether `op` is a convolution of `convolve`'s, or the gradient of one."""
    return f"/{_OUR_CONVOLUTION}" in op.name


def _in_xla() -> bool:
    from tensorflow.python.ops.control_flow_util import GraphOrParentsInXlaContext

    return GraphOrParentsInXlaContext(tf.get_default_graph())
