"""The script's held-out figures come from rows that it trained on."""

from collections.abc import Iterator

from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.measure.overlap import NEARLY_ALL, Overlap
from tf1_scripts.diagnosis.watch.evaluation_log import CLEAN
from tf1_scripts.diagnosis.watch.evaluations import MAX_ROWS, Evaluation

_MIN_ROWS = 10


def find(case: Case) -> Iterator[Slip]:
    overlap, log = case.overlap, case.training.evaluations
    if case.training.was_restored or not overlap:
        return
    # Beside a clean evaluation, or one that may be clean, the others may be training figures.
    is_alone = not (
        case.was_cut_short
        or log.is_incomplete
        or any(each.batches and overlap.shared(each.identities) < CLEAN for each in log)
    )
    for evaluation in log:
        keys = evaluation.identities
        if len(set(keys)) < _MIN_ROWS or not overlap.is_beyond_chance(keys):
            continue
        if evaluation.is_validation or _is_set_apart(case, overlap, evaluation, is_alone):
            share = overlap.shared(keys)
            yield Slip(
                evaluation.place,
                f"{round(share * len(keys)):,} of the {len(keys):,} rows evaluated here "
                f"({share:.1%}) were also trained on, so this figure flatters the model. Split the "
                "data before training, and evaluate on rows that no training step is fed.",
                spoils=share >= CLEAN,
            )


def _is_set_apart(case: Case, overlap: Overlap, evaluation: Evaluation, is_alone: bool) -> bool:
    """Whether these rows stand for a test set: not training batches, nor the training set."""
    trained, keys, loader = case.training.rows, set(evaluation.identities), case.loader
    share = overlap.shared(evaluation.identities)
    minibatch_sizes = trained.batch_sizes - {len(trained.identities)}
    is_in_batches = {len(batch) for batch in evaluation.batches} <= minibatch_sizes
    if is_in_batches and len(evaluation.batches) == 1:
        return False
    splits = {name for name, split in loader.items() if keys.issubset(split.prints.identities)}
    if splits - {"train"} and (is_alone or share < NEARLY_ALL or "test" in splits):
        return is_alone or overlap.covered(evaluation.identities) < NEARLY_ALL
    if not evaluation.is_labelled or evaluation.size >= MAX_ROWS:
        return False
    # More rows were left untrained than batches drawn from one pool can have missed.
    has_own_rows = (1 - share) > 1.5 * overlap.unseen_share and (1 - share) * len(keys) >= _MIN_ROWS
    if overlap.covered(evaluation.identities) >= NEARLY_ALL:
        shares = {overlap.shared(batch.prints.identities) for batch in evaluation.batches}
        is_one_set_after_the_other = len(shares) > 1 and shares <= {0, 1}
        return is_alone and has_own_rows and not is_one_set_after_the_other
    if has_own_rows:
        return True
    is_training_figure = (is_in_batches and share == 1) or "train" in splits
    return is_alone and share >= NEARLY_ALL and not is_training_figure
