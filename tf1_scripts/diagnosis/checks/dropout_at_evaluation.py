"""Held-out rows are evaluated with dropout on."""

from collections.abc import Iterator

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.graph import modes
from tf1_scripts.diagnosis.watch.training import Evaluation

_COST_ROWS = 10_000
_MONTE_CARLO = 3  # this many passes over the same rows are meant to differ


def find(case: Case) -> Iterator[Slip]:
    training = case.training
    held_out = list(filter(training.is_clean, training.evaluations.values()))
    # With no held-out rows, the script's figure is the one on more than a training batch.
    reported = held_out or [
        evaluation
        for evaluation in training.evaluations.values()
        if evaluation.is_labelled
        and evaluation.size > max(training.batch_sizes, default=0)
        and not training.evaluates_elsewhere
    ]
    done_right = {key for e in reported if not _active(e) for key in e.keys}
    for evaluation in reported:
        keys = evaluation.keys
        is_monitor = done_right and evaluation.size in training.batch_sizes
        if is_monitor or keys <= done_right or evaluation.size >= _MONTE_CARLO * len(keys):
            continue
        if (active := _active(evaluation)) and (cost := _cost(case, evaluation)):
            line = places.built(active[0].output).line
            yield Slip(
                evaluation.stack[0],
                f"This evaluation runs with the dropout of line {line} on. {cost} Feed the rate "
                "through a placeholder, and drop nothing when you evaluate.",
            )
            return  # its other evaluations have the same cause


def _active(evaluation: Evaluation) -> list[modes.Dropout]:
    live = evaluation.live
    return [d for d in evaluation.plan.dropouts if d.mask in live and d.rate(evaluation.settings)]


def _cost(case: Case, evaluation: Evaluation) -> str | None:
    """None if it turns out to change nothing, as when the script multiplies it away."""
    if not (
        case.meter
        and case.held_out
        and case.meter.layout.ops & {d.mask for d in _active(evaluation)}
    ):
        return "Its figures are noisy, and worse than the model's own."
    rows = case.held_out.rows[:_COST_ROWS]
    on, off = (case.meter.final(rows, evaluation.settings, keep).mean for keep in (True, False))
    if on == off:
        return None
    if on.accuracy is None or off.accuracy is None:
        return f"That makes the held-out loss {on.loss:.4g}, and not {off.loss:.4g}."
    points = 100 * (off.accuracy - on.accuracy)
    return (
        f"That costs {points:.2f} points: {on.accuracy:.2%} held out, and not {off.accuracy:.2%}."
    )
