"""Held-out rows are evaluated with dropout on."""

from collections.abc import Iterator

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.measure.scores import Scores, is_clearly_better
from tf1_scripts.diagnosis.watch.evaluations import Evaluation

_COST_ROWS = 10_000
_MONTE_CARLO = 3  # this many passes over the same rows are meant to differ


def find(case: Case) -> Iterator[Slip]:
    log, batch_sizes = case.training.evaluations, case.training.rows.batch_sizes
    # With no held-out rows, the script's figure is the one on more than a training batch.
    reported = list(filter(log.is_clean, log)) or [
        evaluation
        for evaluation in log
        if evaluation.is_labelled
        and evaluation.size > max(batch_sizes, default=0)
        and not log.is_incomplete
    ]
    done_right = {key for each in reported if not each.dropouts for key in each.identities}
    for evaluation in reported:
        keys = set(evaluation.identities)
        is_monitor = done_right and evaluation.size in batch_sizes
        is_sampling = evaluation.passes * evaluation.size >= _MONTE_CARLO * len(keys)
        if not evaluation.dropouts or is_monitor or is_sampling or keys <= done_right:
            continue
        cost, spoils = "Its figures are noisy, and worse than the model's own.", False
        if both := _on_and_off(case, evaluation):
            if both[0].mean == both[1].mean:  # as when the script multiplies it away
                continue
            cost, spoils = _cost(*both), is_clearly_better(*both[::-1])
        line = places.built(evaluation.dropouts[0].output).line
        yield Slip(
            evaluation.place,
            f"This evaluation runs with the dropout of line {line} on. {cost} Feed the rate "
            "through a placeholder, and drop nothing when you evaluate.",
            spoils,
        )
        return  # its other evaluations have the same cause


def _on_and_off(case: Case, evaluation: Evaluation) -> tuple[Scores, Scores] | None:
    meter = case.meter
    if not (meter and case.held_out and case.model.dropouts):
        return None
    is_own = any(dropout.mask in meter.layout.ops for dropout in evaluation.dropouts)
    theirs = [dropout.rate(evaluation.settings) for dropout in evaluation.dropouts]
    if not is_own and theirs != [d.rate(case.training.settings) for d in case.model.dropouts]:
        return None
    settings = {**meter.mode.settings, **(evaluation if is_own else case.training).settings}
    rows, off = case.held_out.rows[:_COST_ROWS], meter.mode._replace(settings=settings)
    return meter.score(rows, mode=off._replace(keeps_dropout=True)), meter.score(rows, mode=off)


def _cost(with_dropout: Scores, without: Scores) -> str:
    on, off = with_dropout.mean, without.mean
    if on.accuracy is None or off.accuracy is None:
        return f"That makes the held-out loss {on.loss:.4g}, and not {off.loss:.4g}."
    points = 100 * (off.accuracy - on.accuracy)
    return (
        f"That costs {points:.2f} points: {on.accuracy:.2%} held out, and not {off.accuracy:.2%}."
    )
