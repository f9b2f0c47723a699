"""The script's held-out figures come from rows that it trained on."""

from collections.abc import Iterator

from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.watch.training import CLEAN, MAX_EVALUATED_ROWS, Evaluation

_NEARLY_ALL = 0.95
_MIN_ROWS = 10
_MANY_PASSES = 10  # after which random batches have missed less than one row in 20,000


def find(case: Case) -> Iterator[Slip]:
    training = case.training
    evaluations = list(training.evaluations.values())
    if training.was_restored:
        return
    # Beside a clean evaluation, or one that may be clean, the others are training figures.
    is_alone = not (
        case.was_cut_short
        or training.evaluates_elsewhere
        or any(map(training.is_clean, evaluations))
    )
    for evaluation in evaluations:
        keys = evaluation.keys
        share = training.trained.share_of(keys)
        if share < CLEAN or len(keys) < _MIN_ROWS or _has_twins(evaluation):
            continue
        if evaluation.is_validation or (is_alone and _is_set_apart(case, evaluation, share)):
            yield Slip(
                evaluation.stack[0],
                f"{share:.0%} of the {len(keys):,} rows evaluated here were also trained on, so "
                "this figure flatters the model and hides any overfitting. Split the data before "
                "training, and evaluate on rows that no training step is fed.",
            )


def _has_twins(evaluation: Evaluation) -> bool:
    """Where inputs repeat by nature, the same input in both sets is no sign of a leak."""
    distinct = sum(len(set(batch)) for batch in evaluation.batches)
    return distinct < _NEARLY_ALL * evaluation.size


def _is_set_apart(case: Case, evaluation: Evaluation, share: float) -> bool:
    """Whether these rows stand for a test set: not one training batch, nor the training set."""
    training, keys = case.training, evaluation.keys
    if len(evaluation.batches) == 1 and evaluation.size in training.batch_sizes - {
        len(training.trained)
    }:
        return False
    if any(keys.issubset(split.keys) for name, split in case.loader.items() if name != "train"):
        return True
    if (
        not evaluation.is_labelled
        or evaluation.size != len(keys)
        or len(keys) >= MAX_EVALUATED_ROWS
    ):
        return False
    if share * len(keys) < _NEARLY_ALL * len(training.trained):
        return not _is_a_pass(case, evaluation)
    # All the training rows and more: the rest may be what random or whole batches left over.
    is_full_batch = training.batch_sizes == {len(training.trained)}
    return training.rows_fed >= _MANY_PASSES * len(training.trained) and (1 - share) * len(
        keys
    ) >= (_MIN_ROWS if is_full_batch else max(training.batch_sizes))


def _is_a_pass(case: Case, evaluation: Evaluation) -> bool:
    """Batches like the training's own, all of them trained on, are a sample of the training set."""
    sizes = {len(batch) for batch in evaluation.batches}
    return sizes <= case.training.batch_sizes and not any(
        map(case.training.trained.lacks, evaluation.keys)
    )
