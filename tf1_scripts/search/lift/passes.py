"""Builds the script's ops again inside an arm's graph, in a form that our trainer can compile.

Branches are decided, fed settings are constants, and random numbers follow the arm's seed.
"""

from __future__ import annotations  # or reading the signatures would import TensorFlow

from collections.abc import Callable, Iterable, Mapping, Sequence

from compat.v1 import tf
from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.train.replay import copy
from tf1_scripts.lab.train.seeds import derive

type Change = Callable[[list[tf.Tensor]], Sequence[tf.Tensor]]  # an op's inputs -> its outputs

_HAND_ON = walk.SWITCHES | {"Identity", "ReadVariableOp", "PlaceholderWithDefault", "CheckNumerics"}
_ASSIGNMENTS = {"Assign", "AssignAdd", "AssignSub"}
_DRAWS = {"RandomUniform", "RandomStandardNormal", "TruncatedNormal"}
_WITHIN_TWO_DEVIATIONS = 0.9545


class Pass:
    """A variable's tensor stands for its value at the start of the step."""

    def __init__(
        self,
        graph: tf.Graph,
        branches: Mapping[str, int],
        variable: Callable[[tf.Operation], tf.Variable],
        context: Context,
    ) -> None:
        self.graph, self.context = graph, context
        self.known: dict[str, tf.Tensor] = {}  # by the name of the script's tensor
        self.changes: dict[str, Change] = {}  # by the name of the script's op
        self._branches, self._variable = branches, variable
        self._done: set[tf.Operation] = set()

    def value(self, name: str) -> tf.Tensor:
        if name not in self.known:
            self.run([self.graph.get_tensor_by_name(name).op])
        return self.known[name]

    def run(self, ops: Iterable[tf.Operation]) -> None:
        with tf.name_scope("script/"):
            for op in walk.in_order(walk.reach(ops, self._needs) - self._done):
                inputs = [self.known[tensor.name] for tensor in self._inputs(op)]
                change = self.changes.get(op.name)
                outputs = change(inputs) if change else self._build(op, inputs)
                for old, new in zip(op.outputs, outputs, strict=False):
                    self.known.setdefault(old.name, new)
                self._done.add(op)

    def _inputs(self, op: tf.Operation) -> Sequence[tf.Tensor]:
        if op.type == "Merge":
            return [op.inputs[self._branches[op.name]]]
        return op.inputs[:1] if op.type in _HAND_ON else op.inputs

    def _needs(self, op: tf.Operation) -> list[tf.Operation]:
        return [t.op for t in self._inputs(op) if t.name not in self.known] + _awaited(op)

    def _build(self, op: tf.Operation, inputs: list[tf.Tensor]) -> Sequence[tf.Tensor]:
        if op.type in walk.VARIABLES:
            return [self._variable(op).read_value()]
        if _awaited(op):
            return [self._variable(walk.source(op)).read_value()]
        if target := walk.written(op):
            self._write(op, inputs)
            return [self._variable(target).read_value()] if op.outputs else []
        if op.type in _HAND_ON or op.type in ("Merge", "IdentityN"):
            return inputs * 2
        if op.type in ("Shape", "VariableShape"):  # a constant, since all our shapes are known
            return [tf.shape(inputs[0], out_type=op.outputs[0].dtype)]
        if op.type in _DRAWS:
            return [self._draw(op, inputs[0])]
        return copy(op, inputs).outputs

    def _write(self, op: tf.Operation, inputs: list[tf.Tensor]) -> None:
        """XLA updates only resource variables, so each op takes its form for those."""
        for place, argument in enumerate(op.op_def.input_arg):
            if argument.is_ref or argument.type == tf.resource.as_datatype_enum:
                inputs[place] = self._variable(walk.source(op, place)).handle
        if op.type in _ASSIGNMENTS:
            getattr(tf.raw_ops, f"{op.type}VariableOp")(resource=inputs[0], value=inputs[1])
        else:
            copy(op, inputs, f"Resource{op.type}" if op.outputs else op.type)

    def _draw(self, op: tf.Operation, shape: tf.Tensor) -> tf.Tensor:
        uniform = tf.cast(self.context.uniform(shape, op.name), op.outputs[0].dtype)
        if op.type == "RandomUniform":
            return uniform
        share = _WITHIN_TWO_DEVIATIONS if op.type == "TruncatedNormal" else 1 - 1e-6
        return tf.math.ndtri(0.5 + share * (uniform - 0.5))


class Initializer(Pass):
    """Draws as the script does, which is quicker where nothing is compiled."""

    def _draw(self, op: tf.Operation, shape: tf.Tensor) -> tf.Tensor:
        seeds = {"seed": derive(self.context.seed, op.name), "seed2": 1}
        return getattr(tf.raw_ops, op.type)(shape=shape, dtype=op.outputs[0].dtype, **seeds)


def _awaited(op: tf.Operation) -> list[tf.Operation]:
    """The assignment whose result `op` reads, as in `x = variable.assign(...)`."""
    if op.type != "ReadVariableOp":
        return []
    return [before for before in op.control_inputs if walk.written(before) is walk.source(op)]
