"""The functions that read an argument otherwise than in 1.15."""

import inspect
from typing import Any

from tensorflow.python.ops import array_ops, math_ops, nn_impl, nn_ops, script_ops

from compat.runner.patching import Function, patch

_SMALLEST_EPSILON = 1.001e-5


def _name_at(position: int) -> Function:
    """A patch for a function that has gained parameters in front of `name`."""

    def named(today: Function, *args: Any, **kwargs: Any) -> Any:
        if len(args) == position + 1 and isinstance(args[position], str):
            return today(*args[:position], name=args[position], **kwargs)
        return today(*args, **kwargs)

    return named


patch(array_ops, "scatter_nd", "tensor_scatter_add", "tensor_scatter_sub")(_name_at(3))
patch(math_ops, "matmul")(_name_at(8))
patch(nn_ops, "top_k")(_name_at(3))
patch(script_ops, "numpy_function")(_name_at(3))


@patch(nn_impl, "fused_batch_norm")
def _fused_batch_norm(today: Function, *args: Any, **kwargs: Any) -> Any:
    """1.15 raised a smaller epsilon to the least that a GPU would take."""
    call = inspect.signature(today).bind(*args, **kwargs)
    call.apply_defaults()
    call.arguments["epsilon"] = max(call.arguments["epsilon"], _SMALLEST_EPSILON)
    return today(**call.arguments)
