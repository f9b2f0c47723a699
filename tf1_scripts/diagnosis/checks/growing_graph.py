"""The same line adds the same ops to the graph, pass after pass of the training loop."""

from collections import defaultdict
from collections.abc import Iterator

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.graph import walk

_MIN_PASSES = 2


def find(case: Case) -> Iterator[Slip]:
    by_id = {op._id: op for op in case.all_ops}
    passes: dict[object, set[int]] = defaultdict(set)
    for step, ids in case.training.growths:
        added = [by_id[i] for i in ids if i in by_id]
        if any(op.type in walk.VARIABLES and op in case.in_some_loss for op in added):
            continue  # a new model, or a new layer
        for op in added:
            steps = passes[op.type, *((frame.filename, frame.lineno) for frame in op.traceback)]
            steps.add(step)
            if len(steps) == _MIN_PASSES:
                yield Slip(
                    places.built(op),
                    "This line adds nodes to the graph on every pass of the loop, so each pass is "
                    "slower and takes more memory than the last. Build them once, before the loop.",
                )
                return
