"""An evaluation uses batch norm's moving averages, whose updates were never run."""

from collections.abc import Iterator

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.walk import Op
from tf1_scripts.diagnosis.measure import batch_norm
from tf1_scripts.diagnosis.watch import snapshots


def find(case: Case) -> Iterator[Slip]:
    training, weights = case.training, case.training.weights
    statistics = modes.batch_statistics(modes.live(case.model.loss, training.settings))
    stale: dict[Op, Op] = {}  # with the op that would update each
    for updates in modes.moving_averages(statistics).values():
        for op in updates:
            if snapshots.are_equal(weights.initial, weights.last_trained, [walk.written(op)]):
                stale.setdefault(walk.written(op), op)
    for evaluation in training.evaluations:
        if used := walk.in_order(stale.keys() & evaluation.uses):
            cost = batch_norm.cost(case.meter, case.held_out) if case.meter else None
            yield Slip(
                places.built(stale[used[0]]),
                "The updates of this batch norm's moving averages are never run, yet line "
                f"{evaluation.place.line} evaluates with them, so its figures are not the "
                f"trained model's. {f'{cost.words} ' if cost else ''}Build the training op under "
                "tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)).",
                spoils=not cost or cost.is_large,
            )
            return
