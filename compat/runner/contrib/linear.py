"""The private `_linear` and `_Linear`, with which scripts wrote their own cells."""

from typing import Any

import tensorflow.compat.v1 as tf

from compat.runner.contrib.rnn.cell import width


class Linear:
    """Makes `kernel` and `bias` in the current scope, for `args` side by side."""

    def __init__(
        self,
        args: Any,
        output_size: Any,
        build_bias: bool,
        bias_initializer: Any = None,
        kernel_initializer: Any = None,
    ) -> None:
        parts = tf.nest.flatten(args)
        shape, dtype = [sum(map(width, parts)), output_size], parts[0].dtype
        self._weights = tf.get_variable("kernel", shape, dtype, kernel_initializer)
        start = tf.zeros_initializer() if bias_initializer is None else bias_initializer
        self._biases = tf.get_variable("bias", shape[1:], dtype, start) if build_bias else None

    def __call__(self, args: Any) -> tf.Tensor:
        product = tf.concat(tf.nest.flatten(args), 1) @ self._weights
        return product if self._biases is None else tf.nn.bias_add(product, self._biases)


def linear(args: Any, output_size: Any, bias: bool, *starts: Any, **named_starts: Any) -> tf.Tensor:
    return Linear(args, output_size, bias, *starts, **named_starts)(args)
