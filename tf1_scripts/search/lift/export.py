"""Runs a script as diagnose.py does, and writes what it trained as a bundle.

python export.py FOLDER [the arguments of diagnose.py]
"""

import sys
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from compat.runner import user_code
from tf1_scripts.diagnosis import command, tensorflow
from tf1_scripts.diagnosis.case import Case
from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.excerpt import Excerpt
from tf1_scripts.diagnosis.graph.walk import Op, Tensor
from tf1_scripts.diagnosis.measure import classes, twin
from tf1_scripts.diagnosis.measure.meter import Meter
from tf1_scripts.diagnosis.outcome import Assessment
from tf1_scripts.diagnosis.watch import snapshots
from tf1_scripts.search.lift import bundle, rows, sites
from tf1_scripts.search.lift.bundle import Bundle, Script
from tf1_scripts.search.lift.rows import CannotLift

_STARTED = time.monotonic()


def export(folder: Path, case: Case, outcome: Assessment) -> None:
    try:
        lifted = _lift(case, outcome)
        lifted.arrays["last"] = _every_variable(case, folder)
        bundle.write(lifted, folder)
    except CannotLift as reason:
        bundle.refuse(str(reason), folder)
    finally:
        if case.meter:
            case.meter.close()


def _lift(case: Case, outcome: Assessment) -> Bundle:
    seconds = case.training.seconds + case.training.started - _STARTED
    meter = _meter_if_sound(case, outcome)
    training, model, layout = case.training, case.model, meter.layout
    gradients = _gradients(case)
    writes = _writes(case, gradients.values())
    starts = {v: start for v in model.trained if (start := _random_start(v)) is not None}
    prediction, target, form = layout.criterion
    excerpt = Excerpt(
        [prediction.op, target.op, *model.loss, *writes, *(start.op for start in starts.values())],
        layout.given | set(gradients.values()),
    )
    if not excerpt.blocked.isdisjoint([*model.loss, *writes]):
        raise CannotLift("its loss or its optimizer needs more than the rows of a batch")
    used = walk.upstream([*model.loss, *writes], stop={t.op for t in gradients.values()})
    if any(
        op.type in ("Enter", "RefEnter", "While", "StatelessWhile") for op in used & excerpt.ops
    ):
        raise CannotLift("its network has a loop, as dynamic_rnn makes, which cannot be copied")

    settings = {"training": training.settings, "evaluation": meter.mode.settings}
    data, scores = rows.of(case, meter)
    balanced = classes.to_balance(case.train_scores, scores)
    first = training.optimizer_state | training.weights.initial
    state = (
        layout.variables | model.average_variables | (model.ops & first.keys())
    ) - model.trained
    later_layers = _later_layers(case)
    batch_size = max(training.rows.batch_sizes)
    script = Script(
        inputs=excerpt.name(layout.inputs[0]),
        labels=excerpt.name(layout.labels[0]),
        prediction=excerpt.name(prediction),
        target=excerpt.name(target),
        form=form,
        answers=rows.answers(meter),
        losses=[op.outputs[0].name for op in model.loss],
        gradients={v.name: excerpt.name(gradients[v]) for v in walk.in_order(gradients)},
        state=[variable.name for variable in walk.in_order(state)],
        writes=[op.name for op in writes],
        initializers={variable.name: start.name for variable, start in starts.items()},
        branches={mode: dict(_branches(excerpt.ops, each)) for mode, each in settings.items()},
        later_layers=[op.name for op in later_layers],
        steps=training.steps,
        batch_size=batch_size,
        is_batch_fixed=meter.is_batch_fixed,
        is_balanced=bool(balanced),
        loss_scale=rows.loss_scale(case, meter, batch_size),
        score=scores.mean.loss
        if scores.hits is None
        else 100 * classes.accuracy(scores, balanced).value,
        seconds=seconds,
        held_out=f"rows {case.held_out.origin}" if case.held_out else "",
        notes=list(rows.notes(case)),
        sites=sites.of(case, meter, later_layers, writes),
    )
    arrays = {mode: _fed(case, excerpt, each) for mode, each in settings.items()}
    arrays |= {"rows": data, "by_step": _by_step(case)}
    arrays["first"] = {variable.name: np.asarray(value) for variable, value in first.items()}
    return Bundle(script, {mode: _graph(excerpt, mode) for mode in settings}, arrays)


def _meter_if_sound(case: Case, outcome: Assessment) -> Meter:
    if case.was_cut_short:
        raise CannotLift("it did not finish")
    if not (outcome.gap and case.meter and outcome.verdict):
        raise CannotLift(outcome.no_gap)
    if outcome.verdict.word in ("spoiled", "diverged", "none"):
        raise CannotLift(outcome.verdict.reason)
    if (len(case.meter.layout.inputs), len(case.meter.layout.labels)) != (1, 1):
        raise CannotLift("it does not train on one array of inputs and one of labels")
    return case.meter


def _gradients(case: Case) -> dict[Op, Tensor]:
    graph, loss = case.model.graph, tuple(op.name for op in case.model.loss)
    ran = {op.name for op in case.training.plan.ops}
    names = {
        variable: tensor
        for gradient in case.record.gradients
        for variable, tensor in gradient.tensors.items()
        if gradient.loss == loss and tensor.partition(":")[0] in ran
    }
    if missing := [v.name for v in case.model.trained if v.name not in names]:
        raise CannotLift(f"{missing[0]} is an embedding, whose sparse update cannot be copied")
    return {v: graph.get_tensor_by_name(names[v.name]) for v in case.model.trained}


def _writes(case: Case, gradients: Collection[Tensor]) -> list[Op]:
    """Of the weights, and of all the variables that those depend on, such as an optimizer's."""
    training, model, weights = case.training, case.model, case.training.weights
    every = dict(training.plan.writes)
    for updates in model.averages.values():  # a script may run these in a call of their own
        moved = (op for op in updates if op.name in case.record.ran)
        every |= {op: walk.written(op) for op in moved if walk.written(op) in weights.final}
    every = {op: variable for op, variable in every.items() if _is_taken(op, training.settings)}
    wanted, stop = set(training.variables), {tensor.op for tensor in gradients}
    while True:
        writes = [op for op, variable in every.items() if variable in wanted]
        if (read := walk.upstream(writes, stop) & set(every.values())) <= wanted:
            return walk.in_order(writes)
        wanted |= read


def _is_taken(op: Op, settings: modes.Settings) -> bool:
    branch = op._control_flow_context
    while hasattr(branch, "pred"):
        if modes.value(branch.pred, settings) not in (None, branch.branch):
            return False
        branch = branch.outer_context
    return True


def _branches(ops: Collection[Op], settings: modes.Settings) -> Iterator[tuple[str, int]]:
    for op in ops:
        if op.type == "Merge" and (taken := modes.chosen(op, settings)):
            yield op.name, [tensor.name for tensor in op.inputs].index(taken[0].name)


def _random_start(variable: Op) -> Tensor | None:
    """Its initializer, if that draws. Any other variable starts as it did in the script."""
    for user in walk.in_order(variable.outputs[0].consumers()):
        if user.type in ("Assign", "AssignVariableOp"):
            kinds = {op.type for op in walk.needed([user.inputs[1].op])}
            draws = kinds & {"RandomUniform", "RandomStandardNormal", "TruncatedNormal"}
            is_plain = kinds.isdisjoint(walk.VARIABLES | walk.PLACEHOLDERS | {"Merge", "PyFunc"})
            return user.inputs[1] if draws and is_plain else None
    return None


def _later_layers(case: Case) -> list[Op]:
    model = case.model
    live = modes.live(model.loss, case.training.settings)
    dense = [op for op in walk.in_order(model.layers & live) if op.type == "MatMul"]
    matrices = [walk.source(op, 1) for op in dense]
    return [
        op
        for op, matrix in zip(dense, matrices, strict=True)
        if op.inputs[0].op in model.from_weights & model.from_data
        and matrices.count(matrix) == 1  # a recurrent cell's is used at every time step
    ]


def _fed(case: Case, excerpt: Excerpt, settings: modes.Settings) -> dict[str, Any]:
    layout = case.training.layout
    assert layout
    fed = {t: value for t, value in case.training.first_feeds.items() if t not in layout.feeds}
    batch = (max(case.training.rows.batch_sizes),)
    if any(value.shape == batch and len(set(value)) > 1 for value in fed.values()):
        raise CannotLift("it feeds a weight for each row")
    arrays = {excerpt.name(tensor): value for tensor, value in fed.items()}
    for op, value in settings.items():
        if op.graph is case.model.graph and op not in case.model.trained:
            dtype = op.get_attr("dtype") if op.type in walk.VARIABLES else op.outputs[0].dtype
            arrays[op.outputs[0].name] = np.array(value, dtype.base_dtype.as_numpy_dtype)
    typed = {excerpt.name(tensor): tensor.dtype.as_numpy_dtype for tensor in fed}
    arrays = {name: value.astype(typed.get(name, value.dtype)) for name, value in arrays.items()}
    return {name: value for name, value in arrays.items() if value.dtype.kind in "biuf"}


def _by_step(case: Case) -> dict[str, Any]:
    found = {}
    for op, changes in case.training.fed_by_step.items():
        if len(changes) > 1:
            steps, values = zip(*changes, strict=True)
            latest = np.searchsorted(steps, np.arange(case.training.steps), "right") - 1
            found[op.outputs[0].name] = np.array(values, op.outputs[0].dtype.as_numpy_dtype)[latest]
    return found


def _graph(excerpt: Excerpt, mode: str) -> bytes:
    nodes = excerpt.nodes()
    for dropout in modes.dropouts(excerpt.ops) if mode == "evaluation" else ():
        twin.expect(dropout, nodes)
    order = {op.name: op._id for op in excerpt.ops}
    graph = next(iter(excerpt.ops)).graph
    definition = tensorflow.v1().GraphDef(versions=graph.graph_def_versions)
    definition.node.extend(sorted(nodes.values(), key=lambda node: order.get(node.name, 0)))
    return bytes(definition.SerializeToString())


def _every_variable(case: Case, folder: Path) -> dict[str, Any]:
    """In a session of our own, since the script's may be closed."""
    tf, training = tensorflow.v1(), case.training
    with tf.Session(graph=case.model.graph) as session:
        values: snapshots.Weights = {}
        for variable in tf.global_variables():
            value = (training.optimizer_state | training.weights.final).get(variable.op)
            feed = {} if value is None else {variable.initializer.inputs[1]: value}
            with suppress(tf.errors.OpError):  # its first value is fed, and it takes no part
                session.run(variable.initializer, feed)
                values |= snapshots.read(session, [variable.op])
        if training.keras_model is not None:
            training.keras_model.save_weights(str(folder / bundle.KERAS_WEIGHTS))
    return {
        op.name: np.asarray(v) for op, v in values.items() if np.asarray(v).dtype.kind in "biuf"
    }


if __name__ == "__main__":
    folder = Path(sys.argv.pop(1))
    user_code.treat_as_library("tf1_scripts.search")
    parser = command.parser(__doc__, "%(prog)s FOLDER SCRIPT")
    parser.prog = "remedy.py"
    command.watch(parser, parser.parse_args(), partial(export, folder))
