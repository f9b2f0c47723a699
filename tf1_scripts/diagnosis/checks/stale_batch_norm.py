"""An evaluation uses batch norm's moving averages, whose updates were never run."""

from collections.abc import Iterator

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.graph import modes, walk


def find(case: Case) -> Iterator[Slip]:
    training, model = case.training, case.model
    in_training = modes.live(model.loss, training.settings)
    of_batches = walk.downstream(modes.batch_statistics(in_training - model.head))
    updates = [(op, walk.written(op)) for op in walk.in_order(of_batches)]
    averages = {variable: op for op, variable in updates[::-1] if variable}
    for op in case.ran:
        if op in of_batches or op.type not in ("Assign", "AssignVariableOp"):
            averages.pop(walk.written(op), None)
    stale = averages.keys() - model.trained
    for evaluation in training.evaluations.values():
        if used := stale & evaluation.live:
            yield Slip(
                places.built(averages[walk.in_order(used)[0]]),
                "The updates of this batch norm's moving averages are never run, yet line "
                f"{evaluation.stack[0].line} evaluates with them, so its figures are not the "
                "trained model's. Build the training op under "
                "tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)).",
            )
            return
