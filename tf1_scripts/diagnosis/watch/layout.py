"""Which of a model's feeds hold rows, and which of those are its inputs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.diagnosis.graph.model import Model
from tf1_scripts.diagnosis.graph.walk import Op, Tensor
from tf1_scripts.diagnosis.watch import rows
from tf1_scripts.diagnosis.watch.runs import Feeds

_CALLS_PYTHON = {"PyFunc", "PyFuncStateless", "EagerPyFunc"}


class NoGap(Exception):
    """There is no gap to measure. The message says why, as the end of a sentence."""


class Layout:
    def __init__(self, model: Model, first: Feeds) -> None:
        if model.pipelines:
            raise NoGap("its rows come from a queue or tf.data, and are never fed")
        if not model.data & model.fed:
            raise NoGap("its data is part of the graph, and is never fed")
        if not model.meetings:
            raise NoGap("its loss compares no prediction with labels, as in a GAN")
        if not (criterion := model.criterion):
            raise NoGap("its loss is not one cross-entropy or difference of one prediction")
        self.criterion = criterion
        self.ops = walk.needed([criterion.prediction.op, criterion.target.op], model.fed)
        if any(op.type in _CALLS_PYTHON for op in self.ops - model.fed):
            raise NoGap("its graph calls the script's own Python, which a copy must not do")
        fed = {op for op in self.ops & model.fed if op in model.data or np.ndim(first[op])}
        self.inputs = walk.in_order(walk.upstream([criterion.prediction.op], model.fed) & fed)
        self.labels = walk.in_order(fed.difference(self.inputs))
        self.variables = {op for op in self.ops if op.type in walk.VARIABLES}
        if any(op.outputs[0].dtype.name == "string" for op in fed):
            raise NoGap("it is fed text, and not numbers")
        self.feeds = self.inputs + self.labels
        self._dtypes = {op: op.outputs[0].dtype.as_numpy_dtype for op in fed}
        self._shapes = {op: walk.shape(op.outputs[0]) for op in fed}
        # Some scripts keep an example in each column, or put time first: their shapes say so.
        self.axes = dict.fromkeys(fed, 0)
        lengths = {len(np.atleast_1d(first[op])) for op in fed}
        if len(lengths) > 1 or all(shape == [1, None] for shape in self._shapes.values()):
            self.axes = {op: open_axis(op.outputs[0]) for op in fed}
        # A new measurement at an old input is a new row. A new class for an old image is not.
        are_amounts = criterion.form == "values" and any(
            np.any(np.asarray(first[op], self._dtypes[op]) % 1) for op in self.labels
        )
        self.identifying = len(self.feeds if are_amounts else self.inputs)  # count of columns

    def columns(self, feeds: Feeds, ops: list[Op]) -> list[NDArray[Any]] | None:
        """What was fed to `ops`, rows first, if each got as many rows as the others."""
        try:
            arrays = [self._rows(op, feeds[op]) for op in ops]
        except KeyError, TypeError, ValueError:
            return None
        return arrays if len({len(array) for array in arrays}) == 1 and arrays[0].size else None

    def fingerprints(self, columns: rows.Columns) -> list[int]:
        return rows.fingerprints(columns[: self.identifying])

    def _rows(self, op: Op, value: Any) -> NDArray[Any]:
        array, shape = np.asarray(value, self._dtypes[op]), self._shapes[op]
        sizes = () if shape is None else zip(shape, array.shape, strict=True)
        if any(wanted not in (None, size) for wanted, size in sizes):
            raise ValueError  # as the session is about to
        return np.moveaxis(array, self.axes[op], 0) if self.axes[op] else np.atleast_1d(array)


def open_axis(tensor: Tensor) -> int:
    """The one axis of unknown length, or else the first."""
    shape = walk.shape(tensor) or []
    return shape.index(None) if shape.count(None) == 1 else 0
