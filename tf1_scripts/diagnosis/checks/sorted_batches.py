"""Batches hold one class at a time."""

from collections.abc import Iterator

import numpy as np

from tf1_scripts.diagnosis.case import Case, Slip

_MIN_SIZE, _MIN_BATCHES = 8, 3
_PURE = 0.8  # the mean share of a batch's commonest class
_EXCESS = 0.25  # over the share that shuffled batches would have


def find(case: Case) -> Iterator[Slip]:
    if not case.meter or (trained := case.train_scores.classes) is None:
        return
    batches = [c[0] for c in case.training.rows.first_labels if c and len(c[0]) >= _MIN_SIZE][:500]
    if len(batches) < _MIN_BATCHES:
        return
    purity = np.mean(
        [_commonest(batch.argmax(-1) if batch.size > len(batch) else batch) for batch in batches]
    )
    generator = np.random.default_rng(0)
    shuffled = np.mean([_commonest(generator.choice(trained, len(batch))) for batch in batches])
    if purity >= _PURE and purity - shuffled >= _EXCESS:
        yield Slip(
            case.training.place,
            f"On average {purity:.0%} of a batch trained on here is of one class, where shuffled "
            f"rows would give {shuffled:.0%}. So each stretch of steps undoes the last. Shuffle "
            "all the rows before each epoch; a shuffle buffer must hold them all.",
            spoils=case.fits_poorly,
        )


def _commonest(labels: np.ndarray) -> float:
    return float(np.unique(labels, return_counts=True)[1].max() / len(labels))
