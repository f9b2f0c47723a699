"""The loss sets a column of n predictions against a row of n labels, or the reverse."""

from collections.abc import Iterator, Sequence

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.graph import losses, walk


def find(case: Case) -> Iterator[Slip]:
    if case.training.rows.batch_sizes == {1}:  # [1] against [1, 1] does no harm
        return
    for op, learned, given in case.model.meetings:
        shapes: Sequence[Sequence[int | None] | None] = walk.shape(learned), walk.shape(given)
        if case.meter and op.type in losses.DIFFERENCES:
            shapes = case.meter.shapes  # as fed, where the graph may leave them open
        if op.type in losses.SOFTMAX_LOSSES or shapes[0] is None or shapes[1] is None:
            continue
        flat, column = sorted((list(shapes[0]), list(shapes[1])), key=len)
        is_same_length = None in (flat + column) or flat == column[:1]
        if len(flat) == 1 and column[1:] == [1] and 1 not in flat + column[:1] and is_same_length:
            yield Slip(
                places.built(op),
                "This sets a tensor of shape [n] against one of shape [n, 1]. They broadcast to "
                "[n, n], so each prediction is compared with every label, and the model learns "
                "only their mean. Reshape one of them to match the other.",
                spoils=True,
            )
