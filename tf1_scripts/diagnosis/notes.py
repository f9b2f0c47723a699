"""What a reader may wonder at in the figures, though it is no slip."""

from collections.abc import Iterator

from tf1_scripts.diagnosis.case import Case
from tf1_scripts.diagnosis.graph import modes
from tf1_scripts.diagnosis.measure.meter import PROBES
from tf1_scripts.diagnosis.measure.scores import Array, Scores, described, noise


def of(case: Case) -> Iterator[str]:
    weights = case.training.weights
    if weights.are_averages:
        yield "The weights are the moving averages that the script evaluates with."
    elif weights.were_replaced:
        yield "The weights are those that the script loaded after its last step."
    yield from _dropout_lowers_training_figures(case)


def _dropout_lowers_training_figures(case: Case) -> Iterator[str]:
    meter, settings = case.meter, case.training.settings
    live = modes.live(case.model.loss, settings)
    if not (
        meter and case.gap and any(d.mask in live and d.rate(settings) for d in case.model.dropouts)
    ):
        return
    on = meter.score(meter.rows[:PROBES], mode=meter.training_mode(keeps_dropout=True))
    off, test = case.train_scores, case.gap.final["test"]

    def errors(scores: Scores) -> Array:
        return scores.losses if scores.hits is None else 1 - scores.hits

    cost = errors(on) - errors(off)
    excess = errors(on).mean() - errors(test).mean()
    if excess > noise(errors(on), errors(test)) and cost.mean() > noise(cost):
        yield (
            f"With dropout on, as in training, the training rows get {described(on)}. That is why "
            "figures from training look worse than held-out ones, and it is no slip."
        )
