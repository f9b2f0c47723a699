"""The script's network, loss and optimizer, in the three forms that an arm asks for."""

from __future__ import annotations  # or reading the signatures would import TensorFlow

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from compat.v1 import tf
from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.layers import dropout
from tf1_scripts.lab.train.replay import copy
from tf1_scripts.search.lift.bundle import Bundle
from tf1_scripts.search.lift.passes import Initializer, Pass

_SMALLEST = 1e-30  # probability


class Lifted:
    """The trainer builds one arm at a time: the network, then its loss, then its update."""

    _pass: Pass  # the latest in training
    _variables: dict[str, tf.Variable]

    def __init__(self, bundle: Bundle) -> None:
        self._script, self._arrays = bundle.script, bundle.arrays
        self._graphs = {mode: tf.Graph() for mode in bundle.graphs}
        for mode, graph in self._graphs.items():
            with graph.as_default():
                tf.import_graph_def(tf.GraphDef.FromString(bundle.graphs[mode]), name="")

    def network(self, inputs: tf.Tensor, context: Context, rate: float = 0) -> tf.Tensor:
        script, mode = self._script, "training" if context.training else "evaluation"
        self._variables = {
            name: self._new_variable(name, name, context, trainable=name in script.gradients)
            for name in (*script.gradients, *script.state)
        }
        now = Pass(self._graphs[mode], script.branches[mode], self._variable, context)
        batch, row = inputs.shape[0], self._arrays["rows"]["train_inputs"].shape[1:]
        for name, value in self._arrays[mode].items():
            # A weight for each row, such as Keras's ones, must fit our batch.
            fitted = np.resize(value, batch) if value.shape == (script.batch_size,) else value
            now.known[name] = tf.constant(fitted)
        for name, values in self._arrays["by_step"].items() if context.training else ():
            now.known[name] = tf.gather(values, tf.minimum(context.step, len(values) - 1))
        now.known[script.inputs] = _as(now, script.inputs, tf.reshape(inputs, [batch, *row]))

        def dropped(layer: str, operands: list[tf.Tensor]) -> Sequence[tf.Tensor]:
            hidden = dropout(operands[0], rate, context, name=f"dropout/{layer}")
            return copy(now.graph.get_operation_by_name(layer), [hidden, operands[1]]).outputs

        now.changes = {layer: partial(dropped, layer) for layer in script.later_layers}
        if context.training:
            self._pass = now
        return self._outputs(tf.reshape(now.value(script.prediction), [batch, -1]))

    def losses(self, outputs: tf.Tensor, targets: tf.Tensor, share: float = 0) -> tf.Tensor:
        """The script's own loss of the batch, for each row. `share` smooths the labels."""
        script, now, labels = self._script, self._pass, self._arrays["rows"]["labels"]
        if script.answers == "values":
            rows = tf.reshape(targets, [-1, *labels.shape[1:]])
        else:
            rows = tf.gather(labels, targets)
        now.known[script.labels] = _as(now, script.labels, rows)
        if share:
            self._smooth(share, classes=max(2, outputs.shape[1]))
        total = tf.add_n([tf.reduce_sum(now.value(name)) for name in script.losses])
        return tf.fill([outputs.shape[0]], total)

    def minimize(self, loss: tf.Tensor, step: tf.Variable, trained: list[tf.Variable]) -> Any:
        """Our gradients take the place of the script's, and all that followed them follows."""
        now, graph = self._pass, tf.get_default_graph()
        names = list(self._script.gradients)
        gradients = tf.gradients(loss, [self._variables[name] for name in names])
        for name, gradient in zip(names, gradients, strict=True):
            unused = gradient is None  # in the branch that is taken
            value = tf.zeros_like(self._variables[name]) if unused else gradient
            now.known[self._script.gradients[name]] = tf.convert_to_tensor(value)
        first = len(graph.get_operations())
        now.run(map(now.graph.get_operation_by_name, self._script.writes))
        made = graph.get_operations()[first:]
        initializers = {variable.initializer for variable in tf.global_variables()}
        writes = [op for op in made if walk.written(op) and op not in initializers]
        with tf.control_dependencies(writes):
            return step.assign_add(1, read_value=False)

    def _smooth(self, share: float, classes: int) -> None:
        now, name = self._pass, self._script.target
        target = now.value(name)
        if target.dtype.is_floating:
            now.known[name] = (1 - share) * target + share / classes
            return

        def against_soft_labels(operands: list[tf.Tensor]) -> Sequence[tf.Tensor]:
            logits, labels = operands
            soft = (1 - share) * tf.one_hot(labels, classes, dtype=logits.dtype) + share / classes
            return [-tf.reduce_sum(soft * tf.nn.log_softmax(logits), 1)]

        for user in now.graph.get_tensor_by_name(name).consumers():
            if user.type == "SparseSoftmaxCrossEntropyWithLogits":
                now.changes[user.name] = against_soft_labels

    def _outputs(self, prediction: tf.Tensor) -> tf.Tensor:
        """Logits, if there are classes. They are only measured: the script's loss is trained."""
        form, answers = self._script.form, self._script.answers
        if answers == "values" or form.endswith("logits"):
            return prediction
        logs = tf.log(tf.maximum(prediction, _SMALLEST))
        if answers == "yes or no":
            return logs - tf.log(tf.maximum(1 - prediction, _SMALLEST))
        return prediction if form == "values" else logs

    def _variable(self, op: tf.Operation) -> tf.Variable:
        if op.name not in self._variables:
            made = self._new_variable(f"optimizer/{op.name}", op.name, self._pass.context)
            self._variables[op.name] = made
        return self._variables[op.name]

    def _new_variable(
        self, name: str, in_script: str, context: Context, trainable: bool = False
    ) -> tf.Variable:
        first = self._arrays["first"][in_script]

        def initializer(*_: Any, **__: Any) -> tf.Tensor:
            if drawn := self._script.initializers.get(in_script):
                drawing = Initializer(self._graphs["training"], {}, self._variable, context)
                return drawing.value(drawn)
            is_even = first.size and (first == first.flat[0]).all()  # as an optimizer's slots are
            return tf.fill(first.shape, first.flat[0]) if is_even else tf.constant(first)

        return tf.get_variable(name, first.shape, first.dtype, initializer, trainable=trainable)


def _as(now: Pass, name: str, values: tf.Tensor) -> tf.Tensor:
    return tf.cast(values, now.graph.get_tensor_by_name(name).dtype)
