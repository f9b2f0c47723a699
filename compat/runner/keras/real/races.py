"""Keras reads some variables while it writes them. These give the order that 1.15 usually took."""

from typing import Any

import tensorflow.compat.v1 as tf
from keras import Model, backend, optimizers
from tensorflow.python.ops.op_selector import get_backward_walk_ops

from compat.runner.core.seeds.count import counts_as
from compat.runner.patching import Function, patch


@patch(backend.Function, "__init__")
def _count_first(
    today: Function, function: Any, inputs: Any, outputs: Any, updates: Any = None, **kwargs: Any
) -> None:
    """An optimizer, a script's own too, adds 1 to its `iterations` before it reads them."""
    today(function, inputs, outputs, updates, **kwargs)
    for update in function.updates_op.control_inputs:
        if update.type == "AssignAdd" and update.outputs[0].shape.rank == 0:
            _run_before_later_readers(update)


def _run_before_later_readers(addition: tf.Operation) -> None:
    count, step = addition.inputs
    if step.op.type != "Const":
        return
    for read in (op for op in count.consumers() if op.type == "Identity"):
        for reader in read.outputs[0].consumers():
            if reader._id > addition._id and addition not in reader.control_inputs:
                reader._add_control_input(addition)


@patch(optimizers.Optimizer, "get_gradients")
def _all_gradients_first(today: Function, optimizer: Any, loss: Any, params: Any) -> list[Any]:
    """No weight changes until the loss and every gradient have read it."""
    gradients = today(optimizer, loss, params)
    with counts_as(0):
        return tf.tuple(gradients, control_inputs=[loss])


@patch(backend.tensorflow_backend, "rnn")
def _copy_states(
    today: Function, step_function: Any, inputs: Any, initial_states: Any, *args: Any, **kwargs: Any
) -> Any:
    """The gradient of a stateful layer reads the state that the batch began with."""
    with counts_as(0):
        states = [
            tf.raw_ops.DeepCopy(x=state) if isinstance(state, tf.Variable) else state
            for state in initial_states
        ]
    return today(step_function, inputs, states, *args, **kwargs)


@patch(Model, "compile")
def _report_before_updating(today: Function, model: Any, *args: Any, **kwargs: Any) -> None:
    """A stateful metric adds the batch to its total so far, which must not hold the batch yet."""
    known = tf.get_default_graph().version
    today(model, *args, **kwargs)
    for update in getattr(model, "metrics_updates", ()):
        op = getattr(update, "op", update)
        if isinstance(op, tf.Operation) and op._id > known:
            for result in model.metrics_tensors:
                if op not in get_backward_walk_ops([result.op], control_inputs=True):
                    op._add_control_input(result.op)
