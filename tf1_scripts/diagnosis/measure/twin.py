"""A copy of a model's graph, in a session of its own, that takes any snapshot of the weights."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tf1_scripts.diagnosis import tensorflow
from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.modes import Settings
from tf1_scripts.diagnosis.graph.walk import Op, Tensor
from tf1_scripts.diagnosis.watch.layout import Layout, open_axis
from tf1_scripts.diagnosis.watch.rows import Row
from tf1_scripts.diagnosis.watch.snapshots import Weights

_BATCH = "/of_batch"


class Twin:
    def __init__(self, session: Any, layout: Layout, settings: Settings, moments: list[str]):
        self.layout = layout
        self._session = session
        self._settings = {op: value for op, value in settings.items() if op in layout.ops}
        self._moments = moments
        self._frozen: dict[str, Any] = {}
        self._values: dict[Op, Tensor] = {}
        self._assignments = {v: self._assignment(v) for v in layout.variables}

    def load(self, weights: Weights, train_rows: Sequence[Row]) -> None:
        """A batch norm that has no evaluation mode gets the statistics of `train_rows`."""
        values = {v: self._settings.get(v, weights.get(v)) for v in self._assignments}
        known = {v: value for v, value in values.items() if value is not None}
        feeds = {self._values[v]: value for v, value in known.items()}
        self._session.run([self._assignments[v] for v in known], feeds)
        self._frozen = {}
        if self._moments:
            self._frozen = self._run({name: name for name in self._moments}, train_rows)

    def predict(self, rows: Sequence[Row]) -> list[NDArray[Any]]:
        """The prediction and the target, rows first."""
        prediction, target, _ = self.layout.criterion
        outputs = self._run([prediction.name, target.name], rows)
        axis = open_axis(target) if any(self.layout.axes.values()) else 0
        return [np.moveaxis(output, axis, 0) if axis else output for output in outputs]

    def _run(self, fetches: Any, rows: Sequence[Row]) -> Any:
        feeds = {op: value for op, value in self._settings.items() if op not in self._values}
        for op, column in zip(self.layout.feeds, zip(*rows, strict=True), strict=True):
            is_scalar = walk.shape(op.outputs[0]) == []
            feeds[op] = (
                column[0] if is_scalar else np.moveaxis(np.array(column), 0, self.layout.axes[op])
            )
        return self._session.run(
            fetches, {f"{op.name}:0": feeds[op] for op in feeds} | self._frozen
        )

    def _assignment(self, variable: Op) -> Op:
        tf, copy = tensorflow.v1(), self._session.graph.get_tensor_by_name(f"{variable.name}:0")
        value = self._values[variable] = tf.placeholder(variable.get_attr("dtype"))
        if variable.type == "VarHandleOp":
            return tf.raw_ops.AssignVariableOp(resource=copy, value=value)
        return tf.raw_ops.Assign(ref=copy, value=value, validate_shape=False).op


@contextmanager
def twin(layout: Layout, settings: Settings, keep_dropout: bool = False) -> Iterator[Twin]:
    tf = tensorflow.v1()
    prediction = layout.criterion.prediction
    graph = prediction.graph
    library = graph.as_graph_def().library if graph._functions else None
    nodes = {op.name: op.node_def for op in layout.ops}
    for op in layout.ops:
        node = nodes[op.name]
        node.device = ""
        node.attr.pop("_class", None)
        if op.type == "Print":
            nodes[op.name] = _node(op.name, "Identity", node.input[:1], op.inputs[0])
        elif not layout.ops.issuperset(walk.prerequisites(op)):  # it was fed
            nodes[op.name] = _node(op.name, "Placeholder", [], op.outputs[0], "dtype")
    for dropout in () if keep_dropout else modes.dropouts(layout.ops):
        _expect(dropout, nodes)
    moments = [
        name
        for op in modes.batch_statistics(modes.live([prediction.op], settings))
        if not op._control_flow_context  # inside a branch nothing can be fed
        for name in _freezable(op, nodes)
    ]
    with tf.Graph().as_default():
        copy = tf.GraphDef(node=nodes.values(), library=library, versions=graph.graph_def_versions)
        tf.import_graph_def(copy, name="")
        with tf.Session() as session:
            yield Twin(session, layout, settings, moments)


def _expect(dropout: modes.Dropout, nodes: dict[str, Any]) -> None:
    """Put its mean in place of the random mask: right whether or not the dropout rescales."""
    name, like = dropout.mask.name, dropout.uniform
    start, combine = ("OnesLike", "Sub") if dropout.is_rate else ("ZerosLike", "AddV2")
    nodes[f"{name}/start"] = _node(f"{name}/start", start, [like.name], like)
    nodes[name] = _node(name, combine, [f"{name}/start", dropout.threshold.name], like)
    for user in walk.consumers(dropout.mask):
        if user.name in nodes and user.type == "Cast":
            nodes[user.name].attr["SrcT"].type = like.dtype.as_datatype_enum
        elif user.name in nodes and modes.zeroes_the_rest(user):
            nodes[user.name] = _node(user.name, "Mul", nodes[user.name].input[:2], like)


def _freezable(op: Op, nodes: dict[str, Any]) -> list[str]:
    """The tensors to feed so that `op` uses given statistics, and not its batch's."""
    if not modes.is_fused_norm(op):
        return [op.outputs[0].name]
    of_batch = nodes[op.name + _BATCH] = type(nodes[op.name])()
    of_batch.CopyFrom(nodes[op.name])
    of_batch.name += _BATCH
    of_batch.attr["exponential_avg_factor"].f = 1
    moments = [f"{of_batch.name}:1", f"{of_batch.name}:2"]
    nodes[op.name].input[3:5] = moments
    nodes[op.name].attr["is_training"].b = False
    return moments


def _node(name: str, kind: str, inputs: Sequence[str], like: Tensor, attribute: str = "T") -> Any:
    node = tensorflow.v1().NodeDef(name=name, op=kind, input=inputs)
    node.attr[attribute].type = like.dtype.as_datatype_enum
    return node
