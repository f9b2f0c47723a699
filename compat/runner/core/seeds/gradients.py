"""The gradients whose ops have changed, for the sake of the random ops that are made after them.

Inside a loop, each tensor of the forward pass that a gradient reads costs further ops. So where
the tensors that are read have changed, a corrected count will not do, and the ops are 1.15's.
"""

from collections.abc import Callable
from contextvars import ContextVar
from types import SimpleNamespace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.framework import ops
from tensorflow.python.ops import array_grad, array_ops, control_flow_ops, math_grad

from compat.runner.core.seeds.count import count_in, counts_as, off_by
from compat.runner.patching import Function, patch

# Set while the gradient is built of an op that made use of static shapes to undo broadcasting.
_incoming: ContextVar[tf.Tensor | None] = ContextVar("incoming", default=None)
_shapes_seen: WeakKeyDictionary[tf.Graph, set[Any]] = WeakKeyDictionary()


def _gradient_of(*op_types: str) -> Callable[[Function], Function]:
    """Decorates `f(today, op, *grads)`. A GradientTape, which has no real op, keeps today's."""

    def register(ours: Function, entry: dict[str, Any]) -> None:
        today = entry["type"]
        entry["type"] = lambda op, *grads: (
            ours(today, op, *grads) if isinstance(op, tf.Operation) else today(op, *grads)
        )

    def install(ours: Function) -> Function:
        for op_type in op_types:
            register(ours, ops.gradient_registry._registry[op_type])
        return ours

    return install


_gradient_of("Softplus", "SparseSoftmaxCrossEntropyWithLogits", "Gather", "Conv3D")(off_by(1))


@_gradient_of("Add", "AddV2", "Sub", "Mul", "Pow", "SquaredDifference")
def _with_static_shapes(today: Function, op: tf.Operation, grad: Any) -> Any:
    token = _incoming.set(grad if isinstance(grad, tf.Tensor) else None)
    try:
        return today(op, grad)
    finally:
        _incoming.reset(token)


@patch(math_grad, "SmartBroadcastGradientArgs")
def _undo_broadcasting(today: Function, x: Any, y: Any, grad: Any = None) -> Any:
    """For each operand: its shape, the axes to sum its gradient over, and whether to."""
    if tf.executing_eagerly():
        return today(x, y)
    grad = _incoming.get()
    if grad is None or not (x.shape.is_fully_defined() and y.shape.is_fully_defined()):
        shapes = [array_ops.shape_internal(operand, optimize=grad is None) for operand in (x, y)]
        axes = array_ops.broadcast_gradient_args(*shapes)
        return zip(shapes, axes, [True, True], strict=True)

    sizes = x._shape_tuple(), y._shape_tuple()
    seen = _shapes_seen.setdefault(tf.get_default_graph(), set())
    count_in(0 if sizes in seen else 3)  # the axes were found by ops, once for each pair of shapes
    seen.add(sizes)
    axes = [np.int32(some) for some in math_grad._InferGradientReductionAxes(x.shape, y.shape)]
    return zip(sizes, axes, [size != grad._shape_tuple() for size in sizes], strict=True)


@_gradient_of("Maximum", "Minimum")
def _extreme_of_two(today: Function, op: tf.Operation, grad: Any) -> Any:
    x, y = op.inputs
    zeros = tf.zeros(tf.shape(grad), grad.dtype)
    is_x = x >= y if op.type == "Maximum" else x <= y
    shares = tf.where(is_x, grad, zeros), tf.where(is_x, zeros, grad)
    return math_grad._ReduceGradientArgs(x, y, *shares)


def _as_if_axes_were_dropped(op: tf.Operation) -> Any:
    """A reduction, without the `keep_dims` that today lets its gradient skip some ops."""
    return SimpleNamespace(inputs=op.inputs, outputs=op.outputs, get_attr=lambda keep_dims: False)


@_gradient_of("Sum")
def _sum(today: Function, op: tf.Operation, grad: Any) -> Any:
    known_shapes = tf.get_default_graph()._reduced_shape_cache
    known_before = len(known_shapes)
    spread, _ = today(_as_if_axes_were_dropped(op), grad)
    count_in(3 if spread.op.type == "BroadcastTo" else 12 * (len(known_shapes) - known_before))
    return spread, None


@_gradient_of("Mean")
def _mean(today: Function, op: tf.Operation, grad: Any) -> Any:
    spread, _ = _sum(math_grad._SumGrad, op, grad)
    ends = op.inputs[0], op.outputs[0]
    if all(end.shape.is_fully_defined() for end in ends):
        inputs, outputs = (end.shape.num_elements() for end in ends)
        return spread / tf.constant(inputs // max(outputs, 1), spread.dtype), None
    inputs, outputs = (tf.reduce_prod(tf.shape(end)) for end in ends)
    return spread / tf.cast(inputs // tf.maximum(outputs, 1), spread.dtype), None


@_gradient_of("Max", "Min")
def _extreme(today: Function, op: tf.Operation, grad: Any) -> Any:
    count_in(7 * _has_static_shapes(op))
    return today(_as_if_axes_were_dropped(op), grad)


@_gradient_of("Prod")
def _product(today: Function, op: tf.Operation, grad: Any) -> Any:
    count_in(12 if _has_static_shapes(op) else 3)
    return today(_as_if_axes_were_dropped(op), grad)


def _has_static_shapes(reduction: tf.Operation) -> bool:
    whole, axes = reduction.inputs
    return whole.shape.is_fully_defined() and tf.get_static_value(axes) is not None


@_gradient_of("ReluGrad", "Relu6Grad", "LeakyReluGrad")
def _second_derivative(today: Function, op: tf.Operation, grad: Any) -> Any:
    passed, zeros = today(op, grad)
    count_in(0 if zeros.op.type == "Fill" else 2)
    return passed, zeros


@patch(control_flow_ops, "tuple")
def _gate(today: Function, tensors: Any, *args: Any, **kwargs: Any) -> Any:
    """`minimize` gates each gradient, and a batch norm in training had two more, both empty."""
    gated = today(tensors, *args, **kwargs)
    if len(gated) == 5 and gated[4] is None and tf.is_symbolic_tensor(tensors[0]):
        op = tensors[0].op
        count_in(2 * (op.type.startswith("FusedBatchNormGrad") and op.get_attr("is_training")))
    return gated


@_gradient_of("MaxPool3D")
def _max_pool_3d(today: Function, op: tf.Operation, grad: Any) -> tf.Tensor:
    """Tied maxima each get the gradient. oneDNN picks one, but takes only a pool's own output."""
    copy = tf.raw_ops.Snapshot(input=op.outputs[0])
    count_in(-1)
    return today(SimpleNamespace(inputs=op.inputs, outputs=[copy], get_attr=op.get_attr), grad)


@_gradient_of("Sign")
def _sign(today: Function, op: tf.Operation, grad: Any) -> tf.Tensor:
    return tf.zeros(tf.shape(op.inputs[0]), op.inputs[0].dtype)


@_gradient_of("Elu", "Selu")
def _elu(today: Function, op: tf.Operation, grad: Any) -> tf.Tensor:
    return getattr(tf.raw_ops, f"{op.type}Grad")(gradients=grad, outputs=op.outputs[0])


@_gradient_of("Reshape")
def _reshape(today: Function, op: tf.Operation, grad: Any) -> Any:
    return array_grad._ReshapeToInput(op, grad), None


@_gradient_of("StridedSlice")
def _strided_slice(today: Function, op: tf.Operation, grad: Any) -> Any:
    whole, begin, end, strides = op.inputs
    masks = {name: op.get_attr(name) for name in op.node_def.attr if name.endswith("_mask")}
    shape = tf.shape(whole, out_type=begin.dtype)
    return array_ops.strided_slice_grad(shape, begin, end, strides, grad, **masks), None, None, None


@_gradient_of("GatherV2")
def _gather(today: Function, op: tf.Operation, grad: Any) -> Any:
    count_in(1 if tf.get_static_value(op.inputs[2]) == 0 else -3)
    return today(op, grad)


@_gradient_of("TensorArrayWriteV3", "TensorArrayScatterV3")
def _tensor_array_write(today: Function, op: tf.Operation, flow: tf.Tensor) -> Any:
    """Today's waits for the write, which 1.15's did not: a repair, so it stays, uncounted."""
    tf.identity(op.inputs[1])  # a loop's first read of its past sets up what all reads share
    with counts_as(0):
        tf.identity(op.outputs[0])
    count_in(-3)
    return today(op, flow)
