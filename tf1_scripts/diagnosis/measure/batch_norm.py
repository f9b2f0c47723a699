"""What batch norm's moving averages cost, against the statistics of the data itself."""

from typing import NamedTuple

from tf1_scripts.diagnosis.measure.meter import PROBES, Meter
from tf1_scripts.diagnosis.measure.scores import described, is_clearly_better
from tf1_scripts.diagnosis.measure.sets import RowSet


class Cost(NamedTuple):
    is_large: bool
    words: str


def cost(meter: Meter, held_out: RowSet | None) -> Cost:
    """On the held-out rows, or without them on the training rows."""
    rows, name = (held_out.rows, "held-out") if held_out else (meter.rows, "training")
    averaged, own = (meter.score(rows[:PROBES], mode=m) for m in (None, meter.training_mode()))
    words = (
        f"With them, {len(own):,} {name} rows get {described(averaged)}, "
        f"and with the data's own statistics {described(own)}."
    )
    return Cost(is_clearly_better(own, averaged), words)
