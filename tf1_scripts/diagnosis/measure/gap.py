"""Scores the final weights and the snapshots on both sets, within a budget of time."""

import math
import time
from dataclasses import dataclass

from tf1_scripts.diagnosis.measure.held_out import HeldOut
from tf1_scripts.diagnosis.measure.meter import CHUNK, Meter
from tf1_scripts.diagnosis.measure.scores import Scorer, Scores
from tf1_scripts.diagnosis.measure.twin import twin

# The final figures, and the curves, may each take this share of the training's time.
TIME_SHARE, MIN_SECONDS = 0.015, 2.0
MIN_HELD_OUT_ROWS, MIN_TRAIN_ROWS = 10_000, 2_000  # these are scored however long it takes
MIN_CURVE_POINTS = 8
MAX_CURVE_ROWS = 10_000

Both = dict[str, Scores]  # "train" and "test"


@dataclass(frozen=True)
class Gap:
    scorer: Scorer
    final: Both
    curve: dict[int, Both]  # by step; each on the same rows, which may be fewer than `final`'s
    trained_rows: int
    held_out_rows: int | None  # None if there were too many to keep
    origin: str  # of the held-out rows
    fingerprint: str  # of the rows trained on


def measure(meter: Meter, held_out: HeldOut) -> Gap:
    training, sets = meter.training, {"train": meter.rows, "test": held_out.rows}
    budget = max(TIME_SHARE * training.seconds, MIN_SECONDS)
    with twin(meter.layout, meter.settings) as copy:
        meter.load(copy, training.final)
        meter.score(copy, meter.rows, deadline=0)  # the first run of a graph is slow
        start = time.monotonic()
        test = meter.score(copy, sets["test"], MIN_HELD_OUT_ROWS, start + 0.75 * budget)
        train = meter.score(copy, sets["train"], MIN_TRAIN_ROWS, start + budget)
        # The rows of each set that the whole of a curve can afford.
        affordable = int((len(train) + len(test)) * budget / (time.monotonic() - start + 1e-6) / 2)

        fewest = min(CHUNK, max(len(train), len(test)))
        points = [item for item in training.snapshots.by_step.items() if item[0] < training.steps]
        stride = math.ceil(len(points) / max(affordable // fewest, MIN_CURVE_POINTS))
        points = [*points[::stride], (training.steps, training.final)]
        count = min(affordable // len(points), MAX_CURVE_ROWS)
        count = max(count // meter.batch_size, math.ceil(CHUNK / meter.batch_size))
        curve = {}
        for step, weights in points:
            meter.load(copy, weights)
            curve[step] = {
                name: meter.score(copy, rows[: count * meter.batch_size])
                for name, rows in sets.items()
            }
    return Gap(
        meter.scorer,
        {"train": train, "test": test},
        curve,
        trained_rows=len(training.trained),
        held_out_rows=len(held_out.rows) if held_out.is_whole else None,
        origin=held_out.origin,
        fingerprint=f"{sum(training.trained.keys) % 2**64:016x}",
    )
