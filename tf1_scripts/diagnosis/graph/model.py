"""The description of one trained model, which the checks and the measurements work from."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from tf1_scripts.diagnosis.graph import losses, modes, walk
from tf1_scripts.diagnosis.graph.losses import Criterion
from tf1_scripts.diagnosis.graph.walk import Op, Tensor

MATRIX_PRODUCTS = {
    *("MatMul", "BatchMatMul", "BatchMatMulV2", "BatchMatMulV3", "Einsum"),
    *("Conv2D", "Conv3D", "DepthwiseConv2dNative", "Conv2DBackpropInput"),
}
APPLY_WEIGHTS = MATRIX_PRODUCTS | {"Mul", "BiasAdd", "Gather", "GatherV2", "ResourceGather"}
_LONGEST_SHAPE = 5
_MANY_ROWS = 20


class Meeting(NamedTuple):
    """An op of the loss that takes something from the network and something from the data."""

    op: Op
    learned: Tensor
    given: Tensor


class Model:
    def __init__(
        self,
        loss: Iterable[Op],
        trained: Collection[Op],
        fed: Collection[Op],
        arrays: Collection[Op],
    ) -> None:
        """`fed` is all that a training step was fed, and `arrays` the part that is no scalar."""
        self.loss = list(loss)
        self.graph = self.loss[0].graph
        self.trained = set(trained)  # the variables that get a gradient
        self.fed = set(fed)
        self.ops = walk.upstream(self.loss, stop=fed)  # all that goes into the loss
        self.dropouts = modes.dropouts(self.ops)
        self.pipelines = {op for op in self.ops - self.fed if op.type.startswith(walk.PIPELINES)}
        # Failing arrays, the rows are scalars fed one at a time, or constants of the graph.
        self.data = (
            (self.ops & set(arrays)) | self.pipelines
            or tables(self.ops, at_least=_MANY_ROWS if self.ops & self.fed else 1)
            or self.ops & self.fed
        )
        self.from_data = walk.downstream(self.data) & self.ops
        self.from_weights = walk.downstream(trainable(self.graph) | self.trained) & self.ops
        self.layers = {op for op in self.ops if self._is_layer(op)}
        self.head = walk.upstream(self.loss, stop=self.layers | self.fed) - self.layers
        meetings = [found for op in walk.in_order(self.head) if (found := self._meeting(op))]
        later = walk.downstream(user for m in meetings for user in walk.consumers(m.op))
        self.meetings = [meeting for meeting in meetings if meeting.op not in later]
        weights = walk.upstream([m.given.op for m in meetings if m.op in later], stop=self.fed)
        # Whether the loss is scaled by more of the data than a number for each row.
        self.is_masked = any(
            op.outputs[0].shape.rank != 1 or not op.outputs[0].dtype.is_floating
            for op in weights & self.data
        )
        self.criterion = self._criterion()
        self.averages = modes.moving_averages(modes.batch_statistics(self.ops))
        # The variable that is applied last: a run that uses it gets the model's answers.
        applied = [
            variable
            for op in walk.in_order(self.from_data)
            for operand in walk.operands(op)
            if op in self.layers or op.type in walk.ADDS
            if (variable := walk.behind(operand)) in self.trained
        ]
        self.last_variable = (applied or walk.in_order(self.trained))[-1]

    @property
    def average_variables(self) -> set[Op]:
        return {walk.written(op) for updates in self.averages.values() for op in updates}

    def variables_of(self, layer: Op) -> set[Op]:
        """The trained variables that `layer` applies to the data."""
        weights = [op for op in walk.operands(layer) if op not in self.from_data]
        return walk.upstream(weights) & self.trained

    def _is_layer(self, op: Op) -> bool:
        return (
            op.type in APPLY_WEIGHTS
            and op in self.from_data
            and any(o in self.from_weights and o not in self.from_data for o in walk.operands(op))
        )

    def _meeting(self, op: Op) -> Meeting | None:
        if op.type in losses.COMPARISONS and all(t.op in self.from_data for t in op.inputs):
            for learned, given in (op.inputs, op.inputs[::-1]):
                if learned.op in self.from_weights and given.op not in self.from_weights:
                    return Meeting(op, learned, given)
        return None

    def _criterion(self) -> Criterion | None:
        """None unless the loss compares just one prediction with the labels, in a known way."""
        found = [losses.criterion(*meeting) for meeting in self.meetings]
        known = [criterion for criterion in found if criterion]
        if len(known) == len(found) and len({walk.behind(c.prediction.op) for c in known}) == 1:
            return known[0]
        return None


def trainable(graph: Op) -> set[Op]:
    return {variable.op for variable in graph.get_collection("trainable_variables")}


def tables(ops: Collection[Op], at_least: int = 1) -> set[Op]:
    """The constants that have as many rows as the largest of them: data, and its labels."""
    constants = [
        tensor
        for op in ops
        if op.type == "Const" and (tensor := op.outputs[0]).shape.rank
        if tensor.dtype.is_floating or tensor.shape[0] > _LONGEST_SHAPE
    ]
    largest = max(constants, key=lambda tensor: tensor.shape.num_elements(), default=None)
    if largest is None or largest.shape[0] < at_least:
        return set()
    return {tensor.op for tensor in constants if tensor.shape[0] == largest.shape[0]}
