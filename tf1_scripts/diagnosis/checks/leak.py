"""The script's held-out figures come from rows that it trained on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.watch.rows import Row
from tf1_scripts.diagnosis.watch.training import CLEAN, MAX_EVALUATED_ROWS, Evaluation

_NEARLY_ALL = 0.95
_MIN_ROWS = 10
_MANY_PASSES = 10  # after which random batches have missed less than one row in 20,000


def find(case: Case) -> Iterator[Slip]:
    training = case.training
    if training.was_restored or not case.meter:
        return
    inputs = [row[: case.meter.layout.identifying] for row in case.meter.rows[:500]]
    if len(training.trained) * _chance_of_twins(inputs) > CLEAN / 10:
        return
    evaluations = training.evaluations.values()
    # Beside a clean evaluation, or one that may be clean, the others are training figures.
    is_alone = not (
        case.was_cut_short
        or training.evaluates_elsewhere
        or any(map(training.is_clean, evaluations))
    )
    for evaluation in evaluations:
        keys = evaluation.keys
        share = training.trained.share_of(keys)
        has_twins = len(keys) < _NEARLY_ALL * evaluation.size
        if share < CLEAN or len(keys) < _MIN_ROWS or has_twins:
            continue
        if evaluation.is_validation or (is_alone and _is_set_apart(case, evaluation, share)):
            yield Slip(
                evaluation.stack[0],
                f"{share:.0%} of the {len(keys):,} rows evaluated here were also trained on, so "
                "this figure flatters the model and hides any overfitting. Split the data before "
                "training, and evaluate on rows that no training step is fed.",
            )


def _chance_of_twins(rows: Sequence[Row]) -> float:
    """That two rows are equal by nature, as with a few yes-or-no features. That is no leak."""
    by_size = defaultdict(list)
    for row in rows:
        flat = np.hstack([part.ravel() for part in row])
        by_size[len(flat)].append(flat)
    table = np.array(max(by_size.values(), key=len))
    return float((table == np.roll(table, 1, axis=0)).mean(0).prod())


def _is_set_apart(case: Case, evaluation: Evaluation, share: float) -> bool:
    """Whether these rows stand for a test set: not training batches, nor the training set."""
    training, keys = case.training, evaluation.keys
    minibatch_sizes = training.batch_sizes - {len(training.trained)}
    is_in_batches = {len(batch) for batch in evaluation.batches} <= minibatch_sizes
    if is_in_batches and len(evaluation.batches) == 1:
        return False
    if any(keys.issubset(split.keys) for name, split in case.loader.items() if name != "train"):
        return True
    if not evaluation.is_labelled or evaluation.size >= MAX_EVALUATED_ROWS:
        return False
    if share * len(keys) < _NEARLY_ALL * len(training.trained):
        is_of_training_split = "train" in case.loader and keys.issubset(case.loader["train"].keys)
        return not (is_in_batches and (share == 1 or is_of_training_split))
    # All the training rows and more: the rest may be what random or whole batches left over.
    is_thorough = training.rows_fed >= _MANY_PASSES * len(training.trained)
    return is_thorough and (1 - share) * len(keys) >= max([_MIN_ROWS, *minibatch_sizes])
