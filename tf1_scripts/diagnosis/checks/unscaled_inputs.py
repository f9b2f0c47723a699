"""Inputs in the hundreds stall or wreck training."""

from collections.abc import Iterator

import numpy as np

from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.measure.retrial import STEPS_AFTER_NAN, retrial
from tf1_scripts.diagnosis.measure.scores import described, is_clearly_better
from tf1_scripts.diagnosis.watch.rows import Row

_LARGE = 50
_GOOD_ENOUGH = 0.97  # no trial could gain the three points that a finding takes


def find(case: Case) -> Iterator[Slip]:
    meter = case.meter
    if not meter or case.causes or (case.train_scores.mean.accuracy or 0) > _GOOD_ENOUGH:
        return
    layout, first = meter.layout, meter.first_rows
    scales = {}
    # The graph may scale them itself.
    prepared = meter.twin().fetch([t for t in layout.prepared if t.op in layout.ops], first)
    if not any(array.dtype.kind == "f" and abs(array).max() >= _LARGE for array in prepared):
        return
    for place in range(len(layout.inputs)):
        column = np.array([row[place] for row in first])
        if column.dtype.kind == "f" and abs(column).max() >= _LARGE:
            is_image = column[0].size > 200
            spread = column.std(0)
            scales[place] = (
                (0, abs(column).max())
                if is_image
                else (column.mean(0), np.where(spread, spread, 1))
            )
    if not scales:
        return

    def scaled(row: Row) -> Row:
        return tuple(
            np.asarray((part - scales[i][0]) / scales[i][1], part.dtype) if i in scales else part
            for i, part in enumerate(row)
        )

    trial = retrial(meter, change=scaled, at_least=STEPS_AFTER_NAN * case.has_diverged)
    is_wild = trial and case.train_scores.mean.loss > 10 * trial.scores.mean.loss
    if trial and is_clearly_better(trial.scores, case.train_scores, 1 if is_wild else 3):
        largest = max(abs(row[place]).max() for row in first for place in scales)
        own = "NaN" if case.has_diverged else described(case.train_scores)
        yield Slip(
            case.training.place,
            f"The inputs trained on here reach {largest:,.4g}, and the training rows end at {own}. "
            f"With the inputs scaled, a copy reached {described(trial.scores)} in {trial.steps:,} "
            "steps. Divide pixels by their largest value, and standardise the columns of a table.",
            spoils=True,
        )
