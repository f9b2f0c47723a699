"""Batch norm's moving averages are updated, and are still far from the data's statistics."""

from collections.abc import Iterator

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.measure import batch_norm


def find(case: Case) -> Iterator[Slip]:
    meter, training = case.meter, case.training
    if not meter or case.has_diverged or "stale_batch_norm" in case.causes:
        return
    statistics = modes.batch_statistics(modes.live(case.model.loss, training.settings))
    # On the training rows, where nothing else can be the cause.
    if statistics and case.model.averages and batch_norm.cost(meter, None).is_large:
        yield Slip(
            places.built(walk.in_order(statistics)[0]),
            f"After {training.steps:,} steps, this batch norm's averages lag behind the data. "
            f"{batch_norm.cost(meter, case.held_out).words} Lower its momentum (or decay) to "
            "about 0.9, or train for longer.",
            spoils=True,
        )
