"""Which tensors hold a model's rows, and which of those are its inputs."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tf1_scripts.diagnosis.graph import entrances, walk
from tf1_scripts.diagnosis.graph.excerpt import CALLS_PYTHON, Excerpt
from tf1_scripts.diagnosis.graph.model import Model
from tf1_scripts.diagnosis.graph.walk import Tensor
from tf1_scripts.diagnosis.watch import rows
from tf1_scripts.diagnosis.watch.runs import Feeds


class NoGap(Exception):
    """There is no gap to measure. The message says why, as the end of a sentence."""


class Layout:
    def __init__(self, model: Model, first: Feeds) -> None:
        if not model.meetings:
            raise NoGap("its loss compares no prediction with labels, as in a GAN")
        if not (criterion := model.criterion):
            raise NoGap("its loss is not one cross-entropy or difference of one prediction")
        self.criterion = criterion
        prediction, target, _ = criterion
        arrays = {tensor for tensor in first if tensor.op in model.data or np.ndim(first[tensor])}
        unfed = {tensor for op in model.data - model.fed for tensor in op.outputs}
        # As the first layer gets them.
        self.prepared = entrances.of_inputs([prediction], model.ops, arrays | unfed)
        if unfed:
            self.inputs = self.prepared
            labels = entrances.of_labels([target], model.ops, arrays | unfed)
        else:
            self.inputs = _fed_to(prediction, arrays)
            labels = _fed_to(target, arrays)
        self.labels = [tensor for tensor in labels if tensor not in set(self.inputs)]
        self.feeds = self.inputs + self.labels
        self.given = {*self.feeds, *first}
        excerpt = Excerpt([prediction.op, target.op], self.given)
        if any(op.type.startswith(CALLS_PYTHON) for op in excerpt.blocked):
            raise NoGap("its graph calls the script's own Python, which a copy must not do")
        if not self.inputs or excerpt.blocked & {prediction.op, target.op}:
            raise NoGap("its rows do not reach the network as plain arrays")
        self.ops = excerpt.ops | {tensor.op for tensor in self.given if tensor.op in model.ops}
        self.variables = excerpt.variables
        self.axes = dict.fromkeys(self.feeds, 0)
        self.are_amounts = False
        self.row_shapes: list[tuple[int, ...]] = []
        self._shapes = {tensor: walk.shape(tensor) for tensor in self.feeds}

    def settle(self, first: Feeds) -> None:
        """Learns what only the first batch can tell."""
        # Some scripts keep an example in each column, or put time first: their shapes say so.
        lengths = {len(np.atleast_1d(first[tensor])) for tensor in self.feeds}
        if len(lengths) > 1 or all(shape == [1, None] for shape in self._shapes.values()):
            self.axes = {tensor: open_axis(tensor) for tensor in self.feeds}
        columns = [self._rows(tensor, first[tensor]) for tensor in self.feeds]
        self.row_shapes = [column.shape[1:] for column in columns]
        # A new measurement at an old input is a new row. A new class for an old image is not.
        self.are_amounts = self.criterion.form == "values" and any(
            np.any(column % 1) for column in columns[len(self.inputs) :] if column.dtype.kind == "f"
        )

    def columns(self, values: Feeds, tensors: list[Tensor]) -> list[NDArray[Any]] | None:
        """The values of `tensors`, which stand for the first of `feeds`, if they are whole rows."""
        try:
            arrays = [
                self._rows(ours, values[theirs])
                if theirs is ours
                else self.converted(place, values[theirs])
                for place, (ours, theirs) in enumerate(zip(self.feeds, tensors, strict=False))
            ]
        except KeyError, TypeError, ValueError, IndexError:
            return None
        return arrays if len({len(array) for array in arrays}) == 1 and arrays[0].size else None

    def converted(self, place: int, value: Any) -> NDArray[Any]:
        """Rows from elsewhere, in the shape and type of the column at `place`."""
        ours, shape, array = self.feeds[place], self.row_shapes[place], np.asarray(value)
        if self.axes[ours]:
            return self._rows(ours, array)
        size, wanted = array[:1].size, math.prod(shape)
        if place >= len(self.inputs) and size != wanted:
            if size == 1 and np.isin(array, np.arange(wanted)).all():
                array = array.reshape(-1, 1) == np.arange(wanted)
            elif wanted == 1 and array.ndim == 2 and (array.sum(1) == 1).all():
                array = array.argmax(1)
        elif size != wanted and walk.row_size(ours) is None:  # a sequence of another length
            return self._rows(ours, array)
        return array.reshape(len(array), *shape).astype(ours.dtype.as_numpy_dtype, copy=False)

    def fingerprints(self, columns: rows.Columns) -> rows.Prints:
        inputs = rows.fingerprints(columns[: len(self.inputs)])
        labels = columns[len(self.inputs) :]
        whole = rows.fingerprints(labels, inputs) if labels else inputs
        return rows.Prints(inputs, whole, whole if self.are_amounts else inputs)

    def _rows(self, tensor: Tensor, value: Any) -> NDArray[Any]:
        array, axis = np.asarray(value, tensor.dtype.as_numpy_dtype), self.axes[tensor]
        return np.moveaxis(array, axis, 0) if axis else np.atleast_1d(array)


def open_axis(tensor: Tensor) -> int:
    """The one axis of unknown length, or else the first."""
    shape = walk.shape(tensor) or []
    return shape.index(None) if shape.count(None) == 1 else 0


def _fed_to(end: Tensor, arrays: set[Tensor]) -> list[Tensor]:
    found = walk.feeding([end], arrays) & arrays
    return sorted(found, key=lambda tensor: (tensor.op._id, tensor.value_index))
