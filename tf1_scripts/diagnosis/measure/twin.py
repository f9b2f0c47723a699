"""A copy of a model's network that takes any snapshot of the weights, and any rows."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.excerpt import Excerpt, new_node
from tf1_scripts.diagnosis.graph.modes import Settings
from tf1_scripts.diagnosis.graph.walk import Op, Tensor
from tf1_scripts.diagnosis.measure.copy_session import CopySession
from tf1_scripts.diagnosis.watch.layout import open_axis
from tf1_scripts.diagnosis.watch.rows import Row
from tf1_scripts.diagnosis.watch.snapshots import Weights
from tf1_scripts.diagnosis.watch.training import Training

_BATCH = "/of_batch"


class Mode(NamedTuple):
    settings: Settings
    keeps_dropout: bool = False
    # For a batch norm that these settings leave in training mode.
    statistics: Literal["moving averages", "training rows", "own batch"] = "training rows"


class Twin(CopySession):
    def __init__(self, training: Training, mode: Mode, more: Sequence[Op] = ()) -> None:
        layout = training.layout
        assert layout
        prediction, target, _ = layout.criterion
        excerpt = Excerpt([prediction.op, target.op, *more], layout.given)
        nodes = excerpt.nodes()
        for dropout in () if mode.keeps_dropout else modes.dropouts(excerpt.ops):
            expect(dropout, nodes)
        self._moments: dict[Tensor, str] = {}
        for op in modes.batch_statistics(modes.live([prediction.op], mode.settings) & excerpt.ops):
            # Inside a branch nothing can be fed.
            if mode.statistics != "own batch" and not op._control_flow_context:
                self._moments |= _freezable(op, nodes)
        self._averages = training.model.averages if mode.statistics == "moving averages" else {}
        self._frozen: dict[str, Any] = {}
        self._weights: Weights | None = None
        super().__init__(training, excerpt, nodes, mode.settings)

    def load(self, weights: Weights, train_rows: Sequence[Row]) -> None:
        if weights is self._weights:
            return
        self.assign(weights)
        names = list(self._moments.values())
        self._frozen = dict(zip(names, self.run(names, train_rows), strict=True)) if names else {}
        for moment, name in self._moments.items():
            if updates := self._averages.get(moment):
                average = weights[walk.in_order(map(walk.written, updates))[0]]
                self._frozen[name] = average.reshape(self._frozen[name].shape)
        self._weights = weights

    def fetch(self, tensors: Sequence[Tensor], rows: Sequence[Row]) -> list[NDArray[Any]]:
        return self.run(list(map(self.excerpt.name, tensors)), rows, self._frozen)

    def predict(self, rows: Sequence[Row]) -> tuple[NDArray[Any], NDArray[Any]]:
        """The prediction and the target, rows first."""
        prediction, target, _ = self.layout.criterion
        predicted, wanted = map(self.rows_first, self.fetch([prediction, target], rows))
        return predicted, wanted

    def rows_first(self, output: NDArray[Any]) -> NDArray[Any]:
        axis = open_axis(self.layout.criterion.target) if any(self.layout.axes.values()) else 0
        return np.moveaxis(output, axis, 0) if 0 < axis < output.ndim else np.atleast_1d(output)


def expect(dropout: modes.Dropout, nodes: dict[str, Any]) -> None:
    """Put its mean in place of the random mask: right whether or not the dropout rescales."""
    name, like = dropout.mask.name, dropout.uniform
    start, combine = ("OnesLike", "Sub") if dropout.is_rate else ("ZerosLike", "AddV2")
    nodes[f"{name}/start"] = new_node(f"{name}/start", start, [like.name], like)
    nodes[name] = new_node(name, combine, [f"{name}/start", dropout.threshold.name], like)
    for user in walk.consumers(dropout.mask):
        if user.name in nodes and user.type == "Cast":
            nodes[user.name].attr["SrcT"].type = like.dtype.as_datatype_enum
        elif user.name in nodes and modes.zeroes_the_rest(user):
            nodes[user.name] = new_node(user.name, "Mul", list(nodes[user.name].input[:2]), like)


def _freezable(op: Op, nodes: dict[str, Any]) -> dict[Tensor, str]:
    """For each moment of `op`, what to feed so that it uses a given one, and not its batch's."""
    if not modes.is_fused_norm(op):
        return {op.outputs[0]: op.outputs[0].name}
    of_batch = nodes[op.name + _BATCH] = type(nodes[op.name])()
    of_batch.CopyFrom(nodes[op.name])
    of_batch.name += _BATCH
    of_batch.attr["exponential_avg_factor"].f = 1
    moments = [f"{of_batch.name}:1", f"{of_batch.name}:2"]
    nodes[op.name].input[3:5] = moments
    nodes[op.name].attr["is_training"].b = False
    return dict(zip(op.outputs[1:3], moments, strict=True))
