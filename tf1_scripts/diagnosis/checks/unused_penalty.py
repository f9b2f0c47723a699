"""A penalty on the weights is never added to the loss, or is added twice."""

from collections import Counter
from collections.abc import Iterator

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.graph import losses, modes, walk
from tf1_scripts.diagnosis.graph.walk import Op

_SUMS = walk.ADDS | {"AddN", "Identity", "Pack", "Sum"}
_LINEAR = _SUMS | {"Mul", "RealDiv", "Cast", "Mean"}


def find(case: Case) -> Iterator[Slip]:
    yield from _never_added(case)
    yield from _added_twice(case)


def _never_added(case: Case) -> Iterator[Slip]:
    graph = case.model.graph
    penalised = {penalty.variable for penalty in losses.penalties(case.in_some_loss)}
    collected = {
        getattr(item, "op", None)
        for key in graph.get_all_collection_keys()
        for item in graph.get_collection(key)
    }
    for op, variable, _ in losses.penalties(case.all_ops):
        if variable in penalised or variable not in case.model.trained:
            continue
        uses = walk.reach([op], lambda op: [u for u in walk.consumers(op) if u.type in _LINEAR])
        # Outside a collection, a norm that is fetched or worked on further is there to be read.
        is_idle = op not in case.ran and walk.downstream([op]) == uses
        is_zero = any(modes.value(t, {}) == 0 for u in uses if u.type == "Mul" for t in u.inputs)
        if (is_idle or uses & collected) and not is_zero:
            yield Slip(
                places.built(op),
                "This penalty is never added to the loss that is minimised, so it does nothing "
                "against overfitting. Add it to the loss; tf.losses.get_regularization_loss() "
                "sums those of the layers.",
            )
            return


def _added_twice(case: Case) -> Iterator[Slip]:
    model = case.model
    penalties = {penalty.op: penalty for penalty in losses.penalties(model.ops)}
    times = Counter(model.loss)  # how often each op is a term of the loss
    for op in walk.in_order(model.head)[::-1]:
        if op.type in _LINEAR and op not in penalties:
            for operand in walk.operands(op):
                times[operand] += times[op]
    terms: dict[tuple[Op, str], list[Op]] = {}
    for op, variable, norm in penalties.values():
        terms.setdefault((variable, norm), []).extend([op] * min(times[op], 100))
    # Several towers may each add the whole penalty, and be averaged.
    if len(model.meetings) > 1 and len({len(ops) for ops in terms.values()}) == 1:
        return
    for (variable, _), ops in terms.items():
        if len(ops) > 1 and len(walk.variable_shape(variable)) > 1:
            yield Slip(
                places.built(ops[1]),
                f"The matrix of line {places.built(variable).line} is penalised {len(ops)} times "
                "in one loss, so its penalty is stronger than you chose, and another matrix may "
                "have none. Penalise each matrix once.",
            )
