"""How much of a shape is known before the graph runs."""

import sys
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import array_ops_stack

from compat.runner.core.seeds.count import counts_as
from compat.runner.patching import (
    Function,
    patch,
)
from compat.runner.user_code import is_user_code


@patch(tf.Tensor, "__getitem__")
@patch(array_ops_stack, "unstack")
def _sizes(today: Function, *args: Any, **kwargs: Any) -> Any:
    """`tf.shape(x)[0]` was unknown unless all of the shape was known.

    A script that builds other ops for known sizes, as GPT-2 does, would get other seeds.
    """
    parts = today(*args, **kwargs)
    whole = args[0] if args else kwargs["value"]
    is_shape = tf.is_symbolic_tensor(whole) and whole.op.type == "Shape"
    if is_shape and whole.graph.seed is not None and is_user_code(sys._getframe(2).f_globals):
        return tf.nest.map_structure(_unknown, parts)
    return parts


def _unknown(size: tf.Tensor) -> tf.Tensor:
    with counts_as(0):
        return tf.placeholder_with_default(size, []) if size.shape.rank == 0 else size
