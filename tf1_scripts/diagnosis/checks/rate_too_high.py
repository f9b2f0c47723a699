"""The loss blew up or the units died, and a few steps at a lower rate do far better."""

import math
from collections.abc import Iterator

import numpy as np

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.checks import log_of_softmax
from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.diagnosis.measure.meter import Meter
from tf1_scripts.diagnosis.measure.retrial import STEPS_AFTER_NAN, Trial, retrial
from tf1_scripts.diagnosis.measure.scores import described, is_clearly_better

_DIVISORS = 10, 100, 1_000, 10_000
_POINTS = 10  # that the lower rate must gain


def find(case: Case) -> Iterator[Slip]:
    meter = case.meter
    if not meter or case.causes:
        return
    start = meter.score(meter.rows[:500], case.training.weights.initial, meter.training_mode())
    if not (case.fits_poorly or case.train_scores.mean.loss > start.mean.loss):
        return
    steps = STEPS_AFTER_NAN if case.has_diverged else 0
    if not (control := retrial(meter, at_least=steps)) or not math.isfinite(control.losses[0]):
        return
    highest = max(filter(math.isfinite, control.losses))
    has_blown_up = highest > 2 * abs(control.losses[0])
    is_nan = not math.isfinite(control.losses[-1])
    if is_nan and not has_blown_up and any(log_of_softmax.find(case)):
        # The log alone may be to blame. Our own loss has a guard, and can tell.
        before = retrial(meter, at_least=steps, at_most=control.steps - 1)
        if not (before and before.scores.mean.loss > 2 * start.mean.loss):
            return
    if not (has_blown_up or is_nan or _has_stalled(control)):
        return
    for divisor in _DIVISORS:
        lower = retrial(meter, rate=1 / divisor, at_least=steps)
        assert lower
        is_better = all(
            is_clearly_better(lower.scores, other, _POINTS)
            for other in (control.scores, case.train_scores)
        )
        if is_better and lower.scores.mean.loss < start.mean.loss:
            yield Slip(
                _place(case),
                f"The learning rate is too high. {_symptom(case, meter, control, highest)} At "
                f"1/{divisor:,} of the rate, a copy reached {described(lower.scores)} in "
                f"{lower.steps:,} steps. Divide the rate by {divisor:,}.",
                spoils=True,
            )
            return
        is_calm = all(loss < 1.5 * abs(lower.losses[0]) for loss in lower.losses)
        if is_calm and (divisor > 10 or not _has_stalled(lower)):
            return  # a lower rate would only be slower


def _has_stalled(trial: Trial) -> bool:
    """Its loss no longer falls. One that still does needs more steps, and no lower rate."""
    _, _, third, last = map(
        np.mean, np.array_split(np.resize(trial.losses, max(trial.steps, 4)), 4)
    )
    return not last < 0.95 * third


def _symptom(case: Case, meter: Meter, control: Trial, highest: float) -> str:
    end = "NaN" if case.has_diverged else described(case.train_scores)
    words = f"The training rows end at {end}"
    if highest > 2 * abs(control.losses[0]):
        words += f"; on a copy the loss rose from {control.losses[0]:.3g} to {highest:.3g}"
    relus = [op for op in meter.layout.ops if op.type == "Relu" and not op._control_flow_context]
    if relus and not case.has_diverged:
        outputs = meter.twin().fetch([op.outputs[0] for op in relus], meter.first_rows)
        dead = max(np.mean(~out.reshape(-1, out.shape[-1]).any(0)) for out in outputs)
        if dead > 0.5:
            words += f"; {dead:.0%} of one layer's units never fire"
    return f"{words}."


def _place(case: Case) -> places.Place:
    """Where the optimizer was applied, or Keras's was made."""
    writes = case.training.plan.writes
    rates = [v for v in case.training.plan.variables if v.name.rpartition("/")[2] == "lr"]
    updates = [op for op in writes if writes[op] in case.model.trained]
    return places.built(walk.in_order(rates or updates or writes)[0])
