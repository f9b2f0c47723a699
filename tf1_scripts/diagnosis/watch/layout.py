"""Which of a model's feeds hold rows, and which of those are its inputs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.diagnosis.graph.model import Model
from tf1_scripts.diagnosis.graph.walk import Op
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
        self._dtypes = {op: op.outputs[0].dtype.as_numpy_dtype for op in fed}

    @property
    def feeds(self) -> list[Op]:
        return self.inputs + self.labels

    def columns(self, feeds: Feeds, ops: list[Op]) -> list[NDArray[Any]] | None:
        """What was fed to `ops`, if each got as many rows as the others."""
        if not all(op in feeds for op in ops):
            return None
        arrays = [np.atleast_1d(np.asarray(feeds[op], self._dtypes[op])) for op in ops]
        return arrays if len({len(array) for array in arrays}) == 1 and arrays[0].size else None

    def fingerprints(self, columns: rows.Columns) -> list[int]:
        return rows.fingerprints(columns[: len(self.inputs)])
