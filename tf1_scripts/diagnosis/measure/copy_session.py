"""Runs an excerpt of the script's graph in a graph and a session of its own."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from tf1_scripts.diagnosis import tensorflow
from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.diagnosis.graph.excerpt import Excerpt
from tf1_scripts.diagnosis.graph.modes import Settings
from tf1_scripts.diagnosis.graph.walk import Op, Tensor
from tf1_scripts.diagnosis.watch.rows import Row
from tf1_scripts.diagnosis.watch.snapshots import Weights
from tf1_scripts.diagnosis.watch.training import Training


class CopySession:
    def __init__(
        self, training: Training, excerpt: Excerpt, nodes: dict[str, Any], settings: Settings
    ) -> None:
        assert training.layout
        tf, graph = tensorflow.v1(), training.model.graph
        self.layout, self.excerpt, self._settings = training.layout, excerpt, settings
        # What the first step was fed, such as a rate, unless the settings say otherwise.
        self._fixed = dict(training.first_feeds) | {
            op.outputs[0]: value
            for op, value in settings.items()
            if op.graph is graph and op.name in nodes and op.type not in walk.VARIABLES
        }
        library = graph.as_graph_def().library if graph._functions else None
        with tf.Graph().as_default() as copy:
            copy.seed = 0
            versions = graph.graph_def_versions
            definition = tf.GraphDef(node=nodes.values(), library=library, versions=versions)
            tf.import_graph_def(definition, name="")
            self._assignments = {v: _assignment(copy, v) for v in excerpt.variables}
            self._readers = {v: _reader(copy, v) for v in excerpt.variables}
            self._session = tf.Session()
        self._session.run([op.name for op in excerpt.table_fillers])

    def close(self) -> None:
        self._session.close()

    def assign(self, weights: Weights) -> None:
        values = {v: self._settings.get(v, weights.get(v)) for v in self._assignments}
        known = [(*self._assignments[v], value) for v, value in values.items() if value is not None]
        self._session.run([op for op, _, _ in known], {slot: value for _, slot, value in known})

    def read(self, variables: Iterable[Op]) -> Weights:
        readers = {v: self._readers[v] for v in variables if v in self._readers}
        return dict(zip(readers, self._session.run(list(readers.values())), strict=True))

    def run(self, fetches: list[str], rows: Sequence[Row], more: Any = None) -> list[Any]:
        feeds = dict(self._fixed)
        for tensor, column in zip(self.layout.feeds, zip(*rows, strict=True), strict=True):
            feeds[tensor] = (
                column[0]
                if walk.shape(tensor) == []
                else np.moveaxis(_stacked(column), 0, self.layout.axes[tensor])
            )
        for tensor in self.excerpt.blanks:
            shape = len(rows), *tensor.shape[1:]
            feeds[tensor] = np.zeros(shape, "S1" if tensor.dtype.name == "string" else np.int8)
        named = {self.excerpt.name(tensor): value for tensor, value in feeds.items()}
        return list(self._session.run(fetches, named | (more or {})))


def _stacked(parts: Sequence[Any]) -> Any:
    """np.array is the faster, but would nest texts."""
    return np.stack(parts) if parts[0].dtype == object else np.array(parts)


def _reader(graph: Any, variable: Op) -> Tensor:
    copy = graph.get_tensor_by_name(f"{variable.name}:0")
    if variable.type != "VarHandleOp":
        return copy
    return tensorflow.v1().raw_ops.ReadVariableOp(resource=copy, dtype=variable.get_attr("dtype"))


def _assignment(graph: Any, variable: Op) -> tuple[Op, Tensor]:
    tf, copy = tensorflow.v1(), graph.get_tensor_by_name(f"{variable.name}:0")
    value = tf.placeholder(variable.get_attr("dtype"))
    if variable.type == "VarHandleOp":
        return tf.raw_ops.AssignVariableOp(resource=copy, value=value), value
    return tf.raw_ops.Assign(ref=copy, value=value, validate_shape=False).op, value
