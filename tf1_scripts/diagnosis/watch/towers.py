"""Finds the model in a run that does not train it.

A *tower* is one copy of the network. A script may evaluate the one that it trains, a second one
with inputs of its own, or one in another graph, as an Estimator does.
"""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from tf1_scripts.diagnosis.graph import entrances, model, modes, walk
from tf1_scripts.diagnosis.graph.walk import Op, Tensor
from tf1_scripts.diagnosis.watch.layout import Layout
from tf1_scripts.diagnosis.watch.runs import Plan

_AVERAGE = "/ExponentialMovingAverage"  # what TensorFlow adds to a variable's name
_TO_ANSWERS = walk.RESHAPES | walk.ADDS | {"BiasAdd", "Softmax", "LogSoftmax", "Sigmoid", "ArgMax"}


@dataclass(frozen=True, eq=False)
class Tower:
    inputs: list[Tensor]  # which stand for the layout's
    labels: list[Tensor] | None
    needs_labels: bool  # or else they may be mere filling
    hits: Tensor | None  # the script's own comparison of answers with labels
    answers: list[Tensor]  # the predictions that the run fetches
    figures: list[Tensor]  # what it fetches that depends on the labels too

    @property
    def tensors(self) -> list[Tensor]:
        return [
            *self.inputs,
            *(self.labels or ()),
            *self.figures,
            *([] if self.hits is None else [self.hits]),
        ]


def stand_ins(ours: Collection[Op], last: Op, plan: Plan, loaded: set[Op]) -> dict[Op, Op] | None:
    """The variables that `plan` has in place of `ours`, if it gets the model's answers at all."""
    named = {variable.name: variable for variable in plan.variables}
    if last.graph is plan.fetched[0].graph:
        if last in plan.variables:
            return {variable: variable for variable in ours}
        if last.name + _AVERAGE in named:
            return {variable: named.get(variable.name + _AVERAGE, variable) for variable in ours}
    elif named.get(last.name) in loaded:
        found = {variable: named[variable.name] for variable in ours if variable.name in named}
        if all(walk.variable_shape(a) == walk.variable_shape(b) for a, b in found.items()):
            return found
    # A model that was built anew and then loaded, as by Keras's load_model, has other names.
    mine, theirs = (
        walk.in_order(filter(walk.variable_shape, group))
        for group in (ours, plan.variables & loaded)
    )
    if mine and list(map(walk.variable_shape, mine)) == list(map(walk.variable_shape, theirs)):
        return dict(zip(mine, theirs, strict=True))
    return None


def are_averages(variables: dict[Op, Op]) -> bool:
    return any(theirs.name == ours.name + _AVERAGE for ours, theirs in variables.items())


def find(layout: Layout, plan: Plan, variables: dict[Op, Op], last: Op) -> Iterator[Tower]:
    learned = walk.downstream(variables.values()) & plan.running
    fed = {tensor for tensor in plan.fed if tensor.shape.rank != 0 and tensor.op not in plan.dials}
    piped = {t for op in plan.running if op.type.startswith(walk.PIPELINES) for t in op.outputs}
    for inputs in _inputs(layout, plan, learned, fed | piped):
        users = (user for tensor in inputs for user in tensor.consumers())
        ops = walk.downstream(users) & plan.running
        if answering := _first_among(ops, variables.get(last, last)):
            yield _tower(layout, plan, inputs, answering, learned, fed | piped)


def _inputs(
    layout: Layout, plan: Plan, learned: set[Op], sources: set[Tensor]
) -> Iterator[list[Tensor]]:
    own: set[Op] = set()
    if all(tensor.op in plan.ops for tensor in layout.inputs):
        own = walk.downstream(tensor.op for tensor in layout.inputs)
        yield layout.inputs
    ends = [tensor for op in learned - own for tensor in op.outputs]
    if not ends or len(layout.prepared) != len(layout.inputs):
        return
    found = entrances.of_inputs(ends, plan.ops, sources)
    if not found:
        width = math.prod(layout.row_shapes[0])
        constants = {op.outputs[0] for op in plan.ops if op.type == "Const"}
        tables = {tensor for tensor in constants if walk.row_size(tensor) == width}
        found = entrances.of_inputs(ends, plan.ops, tables)
    weights = learned - walk.downstream(tensor.op for tensor in found)
    layers = [
        op.outputs[0]
        for op in learned - own
        if op.type in model.APPLY_WEIGHTS and not weights.isdisjoint(walk.operands(op))
    ]
    found = [tensor for tensor in found if tensor in walk.feeding(layers, set(found))]
    for group in [[tensor] for tensor in found] if len(layout.inputs) == 1 else [found]:
        if len(group) == len(layout.inputs):
            inputs = list(map(_counterpart, layout.inputs, layout.prepared, group, strict=True))
            if not any(tensor is None for tensor in inputs):
                yield inputs


def _counterpart(ours: Tensor, prepared: Tensor, theirs: Tensor) -> Tensor | None:
    """The tensor from which the same arithmetic leads to `theirs` as from `ours` to `prepared`."""
    done = dict(entrances.history(prepared)).get(ours)
    return next((tensor for tensor, steps in entrances.history(theirs) if steps == done), None)


def _tower(
    layout: Layout,
    plan: Plan,
    inputs: list[Tensor],
    answering: set[Op],
    learned: set[Op],
    sources: set[Tensor],
) -> Tower:
    later = walk.downstream(answering) & plan.running
    labels = _labels(layout, plan, inputs, later, sources)
    users = (user for tensor in labels or () for user in tensor.consumers())
    from_labels = walk.downstream(users) & plan.running
    plain = walk.reach(
        answering, lambda op: [user for user in walk.consumers(op) if user.type in _TO_ANSWERS]
    )
    fetched = [tensor for tensor in plan.asked if hasattr(tensor, "op") and tensor.op in later]
    figures = [t for t in fetched if t.op in from_labels or not layout.labels]
    # An Estimator adds each batch's loss to a total, and fetches only the last mean.
    totals = (op.inputs[1] for op in walk.in_order(later) if op.type.startswith("AssignAdd"))
    figures = [
        t for t in figures or totals if t.dtype.name != "string" and entrances.can_be_fetched(t)
    ]
    hits = (
        op.outputs[0]
        for op in walk.in_order(later & from_labels)
        if _is_comparison(op) and entrances.can_be_fetched(op.outputs[0])
        if sum(tensor.op in learned for tensor in op.inputs) == 1
    )
    return Tower(
        inputs,
        labels,
        needs_labels=bool(later & from_labels) or set(plan.fed).isdisjoint(labels or ()),
        hits=next(hits, None),
        answers=[tensor for tensor in fetched if tensor.op in plain - from_labels],
        figures=figures,
    )


def _labels(
    layout: Layout, plan: Plan, inputs: list[Tensor], later: set[Op], sources: set[Tensor]
) -> list[Tensor] | None:
    is_own = inputs is layout.inputs
    if not layout.labels or (is_own and all(_comes_free(t, plan) for t in layout.labels)):
        return layout.labels
    if len(layout.labels) > 1:
        return None
    behind_inputs = walk.feeding(inputs, set(plan.fed))
    others = (sources or {op.outputs[0] for op in model.tables(plan.ops)}) - behind_inputs
    ends = [tensor for op in later for tensor in op.outputs]
    found = entrances.of_labels(ends, plan.ops, others)
    if not found:  # the script may fetch them, to compare them itself
        pipelines = {tensor.op for tensor in behind_inputs & sources}
        asked = walk.feeding(t for t in plan.asked if hasattr(t, "op"))
        found = [t for t in others & asked if t.op in pipelines and entrances.can_be_fetched(t)]
        if len(found) > 1:
            return None
    # Keras's weights of the rows come after its labels.
    width = layout.criterion.prediction.shape[-1:].num_elements()
    sizes = None, 1, width, math.prod(layout.row_shapes[-1])
    is_text = layout.labels[0].dtype.name == "string"
    fitting = [
        t for t in found if walk.row_size(t) in sizes and (t.dtype.name == "string") == is_text
    ]
    return fitting[:1] or None


def _comes_free(tensor: Tensor, plan: Plan) -> bool:
    """Whether fetching it too takes no more rows from a pipeline, and needs no more feeds."""
    fed = set(plan.fed)
    more = set() if tensor in fed else walk.running([tensor.op], fed) - plan.running
    return not any(op.op_def.is_stateful or op.type == "Placeholder" for op in more)


def _is_comparison(op: Op) -> bool:
    if op.type == "InTopKV2":
        return bool(modes.value(op.inputs[2], {}) == 1)
    return op.type in ("Equal", "NotEqual") or (op.type == "InTopK" and op.get_attr("k") == 1)


def _first_among(ops: set[Op], variable: Op) -> set[Op]:
    """Those of `ops` that apply `variable` to the data."""
    return ops & walk.reach([variable], lambda op: () if op in ops else walk.consumers(op))
