"""The script's rows as arrays, with a class or some values for each."""

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from tf1_scripts.diagnosis.case import Case
from tf1_scripts.diagnosis.measure.meter import Meter
from tf1_scripts.diagnosis.measure.scores import Scores, described
from tf1_scripts.diagnosis.measure.twin import Twin

MOST_HELD_OUT = 10_000


class CannotLift(Exception):
    """The message says why, as the end of a sentence."""


def answers(meter: Meter) -> Literal["one of several", "yes or no", "values"]:
    scorer, shape = meter.scorer, meter.shapes[0]
    if np.prod(shape[1:], dtype=int) == scorer.width:
        if scorer.picks_one:
            return "one of several"
        if scorer.says_yes_or_no and scorer.width == 1:
            return "yes or no"
    if scorer.form == "values" and not (scorer.picks_one or scorer.says_yes_or_no):
        return "values"
    raise CannotLift("a row of it has several labels, as a sequence or a set of tags has")


def of(case: Case, meter: Meter) -> tuple[dict[str, NDArray[Any]], Scores]:
    """With the held-out scores of the script's last step, which is what a control repeats."""
    assert case.sets and case.held_out
    sets = {"train": case.sets.train.rows, "test": case.held_out.rows[:MOST_HELD_OUT]}
    if any(meter.layout.axes.values()):
        raise CannotLift("its examples are not the rows of its arrays, but the columns")
    if len({row[0].shape for rows in sets.values() for row in rows}) > 1:
        raise CannotLift("its rows differ in length")
    arrays = {f"{name}_inputs": np.array([row[0] for row in rows]) for name, rows in sets.items()}
    if arrays["train_inputs"].dtype.kind not in "buif":
        raise CannotLift("its inputs are not numbers")
    labels = np.array([row[1] for rows in sets.values() for row in rows])
    flat, kind = labels.reshape(len(labels), -1), answers(meter)
    targets: NDArray[Any]
    if kind == "values":
        targets, arrays["labels"] = flat.astype(np.float32), labels[:1]
    else:
        targets = (flat.argmax(1) if flat.shape[1] > 1 else flat[:, 0]).astype(np.int32)
        width = max(2, meter.scorer.width)
        if not 0 <= targets.min() <= targets.max() < width:
            raise CannotLift("its classes are not numbered from 0")
        arrays["labels"] = np.zeros((width, *labels.shape[1:]), labels.dtype)  # of each class
        arrays["labels"][targets] = labels
        if not np.array_equal(arrays["labels"][targets], labels):
            raise CannotLift("its labels are mixtures of classes")
    arrays["train_targets"], arrays["test_targets"] = np.split(targets, [len(sets["train"])])
    return arrays, meter.score(sets["test"], case.training.weights.last_trained)


def loss_scale(case: Case, meter: Meter, batch_size: int) -> float:
    """1 for a mean cross-entropy. A sum is larger, and so is a regression on large values."""
    weights, loss = case.training.weights.initial, case.model.loss[0]
    batch = [meter.rows[place % len(meter.rows)] for place in range(batch_size)]
    copy = Twin(case.training, meter.mode, more=[loss])
    try:
        copy.load(weights, batch)
        ratio = np.sum(copy.fetch([loss.outputs[0]], batch)) / meter.score(batch, weights).mean.loss
    finally:
        copy.close()
    scale = ratio if np.isfinite(ratio) and not 0.3 < ratio < 3 else 1
    return float(scale * (meter.scorer.guess if answers(meter) == "values" else 1))


def notes(case: Case) -> Iterator[str]:
    assert case.sets and case.gap
    train = case.sets.train
    if len(train.rows) < train.size:
        yield f"Only {len(train.rows):,} of its {train.size:,} training rows fit in memory."
    if case.gap.is_restored or case.training.weights.are_averages:
        yield (
            f"The script gets {described(case.gap.final['test'])} from other weights than its last "
            "step's. The control and the gains below are those of the last step."
        )
