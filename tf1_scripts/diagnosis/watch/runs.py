"""What one call of a session asks for."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.model import MATRIX_PRODUCTS
from tf1_scripts.diagnosis.graph.walk import Op, Tensor

Feeds = dict[Tensor, Any]


class Gradient(NamedTuple):
    """One call of `tf.gradients`, which is behind every optimizer. Ops are given by name."""

    loss: tuple[str, ...]
    by_variable: dict[str, str]
    tensors: dict[str, str]  # by variable too; without those that are IndexedSlices


@dataclass(frozen=True, eq=False)
class Plan:
    """The ops of all the runs that have the same fetches and feed the same tensors."""

    asked: tuple[Op | Tensor, ...]
    fed: tuple[Tensor, ...]

    @cached_property
    def fetched(self) -> list[Op]:
        return [getattr(element, "op", element) for element in self.asked]

    @cached_property
    def running(self) -> set[Op]:
        fed = set(self.fed)
        return walk.running((getattr(e, "op", e) for e in self.asked if e not in fed), fed)

    @cached_property
    def ops(self) -> set[Op]:
        """With those that are fed and used."""
        used = {*self.asked, *(tensor for op in self.running for tensor in op.inputs)}
        return self.running | {tensor.op for tensor in self.fed if tensor in used}

    @cached_property
    def variables(self) -> set[Op]:
        return {op for op in self.ops if op.type in walk.VARIABLES}

    @cached_property
    def writes(self) -> dict[Op, Op]:
        """The variable that each op changes."""
        return {op: variable for op in self.ops if (variable := walk.written(op))}

    @cached_property
    def products(self) -> set[Op]:
        return {op for op in self.ops if op.type in MATRIX_PRODUCTS}

    @cached_property
    def replaced(self) -> dict[Op, set[Op]]:
        """The variables that get a value which owes nothing to their last, and what it is from."""
        assigns = (op for op in self.writes if op.type in ("Assign", "AssignVariableOp"))
        sources = {self.writes[op]: walk.upstream([op.inputs[1].op]) for op in assigns}
        return {variable: ops for variable, ops in sources.items() if variable not in ops}

    @cached_property
    def loaded(self) -> set[Op]:
        """The variables that get their values from a checkpoint, or from the script's arrays."""
        outside = {op for op in self.ops if op.type.startswith("Restore")}
        outside.update(tensor.op for tensor in self.fed)
        return {variable for variable, ops in self.replaced.items() if ops & outside}

    @cached_property
    def rewinds(self) -> bool:
        return any(op.type == "MakeIterator" for op in self.ops)

    @cached_property
    def dropouts(self) -> list[modes.Dropout]:
        return modes.dropouts(self.ops)

    @cached_property
    def dials(self) -> list[Op]:
        """The placeholders and variables that set a dropout rate or choose a branch."""
        rates = walk.upstream(dropout.threshold.op for dropout in self.dropouts)
        leaves = {op for op in rates if op.type in walk.PLACEHOLDERS | walk.VARIABLES}
        return walk.in_order(leaves.union(modes.flags(self.ops)))

    @cached_property
    def live(self) -> Callable[[tuple[tuple[Op, Any], ...]], set[Op]]:
        """What goes into its results, for some values of its dials."""
        return lru_cache(maxsize=4)(lambda dials: modes.live(self.fetched, dict(dials)))

    def objectives(self, gradients: list[Gradient]) -> dict[tuple[Op, ...], set[Op]]:
        """Each loss whose gradient this run stores in a variable, and what it is a gradient by."""
        stored = {op.name for op in walk.upstream(self.writes, stop={t.op for t in self.fed})}
        found: dict[tuple[Op, ...], set[Op]] = {}
        for loss, by_variable, _ in gradients:
            if names := [name for name, gradient in by_variable.items() if gradient in stored]:
                named = self.fetched[0].graph.get_operation_by_name
                found.setdefault(tuple(map(named, loss)), set()).update(map(named, names))
        return found


def elements(graph: Any, fetches: Any) -> list[Op | Tensor]:
    return [_element(graph, leaf) for leaf in leaves(fetches, fetches)]


def leaves(fetches: Any, alike: Any) -> Iterator[Any]:
    """What stands in `alike`, which may be a run's result, for each of `fetches`."""
    if isinstance(fetches, Mapping):
        for key, part in fetches.items():
            yield from leaves(part, alike[key])
    elif isinstance(fetches, (list, tuple)):
        for pair in zip(fetches, alike, strict=True):
            yield from leaves(*pair)
    else:
        yield alike


def fed_values(graph: Any, feed_dict: Mapping[Any, Any] | None) -> Feeds:
    feeds: Feeds = {}
    for key, value in (feed_dict or {}).items():
        if hasattr(key, "dense_shape"):  # a sparse tensor is fed as its three parts
            key = (key.indices, key.values, key.dense_shape)
        if isinstance(key, tuple):
            feeds |= fed_values(graph, dict(zip(key, value, strict=True)))
        else:
            tensor = key if hasattr(key, "value_index") else graph.as_graph_element(key)
            feeds[_element(graph, tensor)] = value
    return feeds


def scalars(feeds: Feeds) -> dict[Op, Any]:
    return {
        tensor.op: np.asarray(value).item()
        for tensor, value in feeds.items()
        if getattr(value, "shape", None) == () or isinstance(value, (int, float, str, bytes))
    }


def _element(graph: Any, element: Any) -> Op | Tensor:
    """A variable or a sparse tensor is known by its op."""
    if isinstance(element, (str, bytes)):
        element = graph.as_graph_element(element)
    if element.graph is not graph:
        raise ValueError("it belongs to another graph")
    return element if hasattr(element, "value_index") else getattr(element, "op", element)
