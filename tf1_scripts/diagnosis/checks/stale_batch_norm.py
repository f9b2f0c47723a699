"""An evaluation uses batch norm's moving averages, whose updates were never run."""

from collections.abc import Iterator

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.walk import Op

_AVERAGING = walk.RESHAPES | walk.ADDS | {"Merge", "Sub", "Mul", "RealDiv"}


def find(case: Case) -> Iterator[Slip]:
    training = case.training
    statistics = modes.batch_statistics(modes.live(case.model.loss, training.settings))
    averages: dict[Op, list[Op]] = {}  # with the ops that would update each
    for op in walk.in_order(walk.reach(statistics, lambda op: _averaged_into(op, statistics))):
        if variable := walk.written(op):
            averages.setdefault(variable, []).append(op)
    # Another copy of the network may do the updating.
    updated = {walk.written(op) for op in case.ran & walk.downstream(statistics)}
    updated |= {walk.written(op) for op in case.ran if op.type.startswith("AssignSub")}
    for evaluation in training.evaluations.values():
        if stale := walk.in_order((averages.keys() - updated) & evaluation.live):
            yield Slip(
                places.built(averages[stale[0]][0]),
                "The updates of this batch norm's moving averages are never run, yet line "
                f"{evaluation.stack[0].line} evaluates with them, so its figures are not the "
                "trained model's. Build the training op under "
                "tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)).",
            )
            return


def _averaged_into(op: Op, statistics: list[Op]) -> list[Op]:
    return walk.consumers(op) if op in statistics or op.type in _AVERAGING else []
