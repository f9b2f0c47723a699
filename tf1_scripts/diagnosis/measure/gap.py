"""Scores the final weights and the snapshots on both sets, within a budget of time."""

import math
import time
from dataclasses import dataclass
from typing import NamedTuple

from tf1_scripts.diagnosis.measure.meter import CHUNK, PROBES, Meter
from tf1_scripts.diagnosis.measure.scores import Scorer, Scores
from tf1_scripts.diagnosis.measure.sets import RowSet, Sets

# The final figures, and the curves, may each take this share of the training's time.
TIME_SHARE, MIN_SECONDS = 0.015, 1.0
MIN_HELD_OUT_ROWS = 10_000  # these, and PROBES of each other set, are scored however long it takes
MIN_CURVE_POINTS = 8
MAX_CURVE_ROWS = 10_000
MAX_OTHER_SETS = 6

Both = dict[str, Scores]  # "train" and "test"


class Measured(NamedTuple):
    scores: Scores
    rows: str  # in words


@dataclass(frozen=True)
class Gap:
    scorer: Scorer
    final: Both
    rows: dict[str, str]  # what each of the two is, in words
    others: list[Measured]  # the other held-out sets
    curve: dict[int, Both]  # by step; each on the same rows, which may be fewer than `final`'s
    is_restored: bool  # the final weights are not those of the last step
    sizes: dict[str, int]
    fingerprint: str  # of the held-out rows, so that runs which differ in all else can be compared


def measure(meter: Meter, sets: Sets, held_out: RowSet) -> Gap:
    training, both = meter.training, {"train": sets.train, "test": held_out}
    budget, start = max(TIME_SHARE * training.seconds, MIN_SECONDS), time.monotonic()
    test = meter.score(held_out.rows, at_least=MIN_HELD_OUT_ROWS, deadline=start + 0.75 * budget)
    train = meter.score(sets.train.rows, at_least=PROBES, deadline=start + budget)
    # The rows of each set that the whole of a curve can afford.
    affordable = int((len(train) + len(test)) * budget / (time.monotonic() - start + 1e-6) / 2)
    others = []
    for other in sets.others[-MAX_OTHER_SETS:]:
        scores = meter.score(other.rows, at_least=PROBES, deadline=time.monotonic() + budget / 4)
        others.append(Measured(scores, _described(other, scores)))

    fewest = min(CHUNK, max(len(train), len(test)))
    points = [item for item in training.snapshots.by_step.items() if item[0] < training.steps]
    stride = math.ceil(len(points) / max(affordable // fewest, MIN_CURVE_POINTS))
    points = [*points[::stride], (training.steps, training.weights.last_trained)]
    count = max(min(affordable // len(points), MAX_CURVE_ROWS), CHUNK)
    curve = {
        step: {name: meter.score(found.rows[:count], weights) for name, found in both.items()}
        for step, weights in points
    }
    final = {"train": train, "test": test}
    return Gap(
        meter.scorer,
        final,
        {name: _described(both[name], final[name]) for name in final},
        others,
        curve,
        is_restored=training.weights.were_replaced,
        sizes={name: found.size for name, found in both.items()},
        fingerprint=f"{sum(held_out.identities) % 2**64:016x}",
    )


def _described(found: RowSet, scores: Scores) -> str:
    sample = "" if len(scores) >= found.size else f"a sample of {len(scores):,} of "
    return f"{sample}the {found.size:,} rows {found.origin}"
