"""What one call of a session asks for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.model import MATRIX_PRODUCTS
from tf1_scripts.diagnosis.graph.walk import Op

Feeds = dict[Op, Any]


class Gradient(NamedTuple):
    """One call of `tf.gradients`, which is behind every optimizer. Ops are given by name."""

    loss: tuple[str, ...]
    by_variable: dict[str, str]


@dataclass(frozen=True, eq=False)
class Plan:
    """The ops of all the runs that have the same fetches and feed the same tensors."""

    fetched: tuple[Op, ...]
    fed: tuple[Op, ...]

    @cached_property
    def ops(self) -> set[Op]:
        return walk.needed(self.fetched, set(self.fed))

    @cached_property
    def writes(self) -> dict[Op, Op]:
        """The variable that each op changes."""
        return {op: variable for op in self.ops if (variable := walk.written(op))}

    @cached_property
    def products(self) -> set[Op]:
        return {op for op in self.ops if op.type in MATRIX_PRODUCTS}

    @cached_property
    def restores(self) -> bool:
        return any(op.type.startswith("Restore") for op in self.ops)

    @cached_property
    def dropouts(self) -> list[modes.Dropout]:
        return modes.dropouts(self.ops)

    @cached_property
    def dials(self) -> list[Op]:
        """The placeholders and variables that set a dropout rate or choose a branch."""
        rates = walk.upstream(dropout.threshold.op for dropout in self.dropouts)
        leaves = {op for op in rates if op.type in walk.PLACEHOLDERS | walk.VARIABLES}
        return walk.in_order(leaves.union(modes.flags(self.ops)))

    def objectives(self, gradients: list[Gradient]) -> dict[tuple[Op, ...], set[Op]]:
        """Each loss whose gradient this run stores in a variable, and what it is a gradient by."""
        stored = {op.name for op in walk.upstream(self.writes, stop=set(self.fed))}
        found: dict[tuple[Op, ...], set[Op]] = {}
        for loss, by_variable in gradients:
            if names := [name for name, gradient in by_variable.items() if gradient in stored]:
                named = self.fetched[0].graph.get_operation_by_name
                found.setdefault(tuple(map(named, loss)), set()).update(map(named, names))
        return found


def fetched_ops(graph: Any, fetches: Any) -> list[Op]:
    if isinstance(fetches, (list, tuple, Mapping)):
        parts = fetches.values() if isinstance(fetches, Mapping) else fetches
        return [op for part in parts for op in fetched_ops(graph, part)]
    return [_op(graph, fetches)]


def fed_values(graph: Any, feed_dict: Mapping[Any, Any] | None) -> Feeds:
    feeds: Feeds = {}
    for key, value in (feed_dict or {}).items():
        if hasattr(key, "dense_shape"):  # a sparse tensor is fed as its three parts
            key = (key.indices, key.values, key.dense_shape)
        if isinstance(key, tuple):
            feeds |= fed_values(graph, dict(zip(key, value, strict=True)))
        else:
            feeds[_op(graph, key)] = value
    return feeds


def _op(graph: Any, element: Any) -> Op:
    """Of a tensor, a variable or an op, or of the name of one."""
    if isinstance(element, (str, bytes)):
        element = graph.as_graph_element(element)
    op = getattr(element, "op", element)
    if op.graph is not graph:
        raise ValueError("it belongs to another graph")
    return op
