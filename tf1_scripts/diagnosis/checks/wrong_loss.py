"""The loss does not suit the labels."""

from collections.abc import Iterator

import numpy as np

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.graph import losses, walk
from tf1_scripts.diagnosis.measure.scores import described


def find(case: Case) -> Iterator[Slip]:
    return iter(list(_softmax_of_one_unit(case))[:1] or _binary_loss_on_many_classes(case))


def _softmax_of_one_unit(case: Case) -> Iterator[Slip]:
    for op in walk.in_order(case.model.head):
        if op.type in losses.SOFTMAX_LOSSES | {"Softmax", "LogSoftmax"}:
            shapes = walk.shape(op.inputs[0]), walk.shape(walk.source(op).outputs[0])
            if next((shape[-1] for shape in shapes if shape and shape[-1]), None) == 1:
                yield Slip(
                    places.built(op),
                    "This softmax is over one unit, so it is 1 for every row, and nothing can be "
                    "learned. Use a sigmoid with a binary loss, or give each class a unit.",
                    spoils=True,
                )


def _binary_loss_on_many_classes(case: Case) -> Iterator[Slip]:
    if not (meter := case.meter) or not meter.layout.labels:
        return
    scorer, meeting = meter.scorer, case.model.meetings[0].op
    is_binary = scorer.form.startswith("sigmoid") or len(case.model.meetings) == 2
    if not is_binary or scorer.form == "values":
        return
    labels = np.unique([row[-1] for row in meter.rows[:500]])
    target = meter.twin().predict(meter.first_rows)[1]
    if scorer.width == 1 and target.max() > 1 and not (labels % 1).any():
        yield Slip(
            places.built(meeting),
            f"This binary loss expects labels of 0 and 1, and gets {labels.min():g} to "
            f"{labels.max():g}, so it falls without end. Number two classes 0 and 1; give more "
            "classes a unit each, a softmax and a categorical loss.",
            spoils=True,
        )
    elif scorer.is_one_hot and scorer.width > 2 and _counts_each_output(case):
        yield Slip(
            places.built(meeting),
            f"Each row has one of {scorer.width} classes, yet the loss and the accuracy are "
            f"binary, so each output counts apart: saying no to all would score "
            f"{1 - 1 / scorer.width:.0%}. The model really gets {described(case.train_scores)} "
            "of its training rows. Use a categorical cross-entropy and accuracy.",
            spoils=True,
        )


def _counts_each_output(case: Case) -> bool:
    """A sigmoid for each class is sound, as long as accuracy goes by the largest."""
    downstream = walk.downstream(case.model.layers) & case.ran
    compared = [op.inputs for op in downstream if op.type == "Equal" and op not in case.model.ops]
    sides = {walk.behind(tensor.op).type for pair in compared for tensor in pair}
    return "ArgMax" not in sides and not sides.isdisjoint({"Round", "Greater", "GreaterEqual"})
