"""A class is almost never predicted."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.measure import classes

_MAX_RECALL = 0.1
_MIN_ROWS = 20
_OTHERS = 0.7  # the recall of the other classes: below it, the model has learned little of any


def find(case: Case) -> Iterator[Slip]:
    if not case.meter or case.causes or case.has_diverged:
        return
    train = case.gap.final["train"] if case.gap else case.train_scores
    shown, name = (case.gap.final["test"], "held-out") if case.gap else (train, "training")
    counts, recalls, seen = classes.counts(train), classes.recalls(train), classes.recalls(shown)
    sizes = Counter(counts) | Counter(classes.counts(shown))  # a very rare class may be held out
    if not 1 < len(counts) <= classes.MAX_CLASSES:
        return
    ignored = [
        each
        for each in counts
        if sizes[each] >= _MIN_ROWS and max(recalls[each], seen.get(each, 1)) < _MAX_RECALL
    ]
    others = [recalls[each] for each in counts if each not in ignored]
    if not ignored or not others or np.mean(others) < _OTHERS:
        return
    share = sum(counts[each] for each in ignored) / len(train)
    is_rare = classes.UNEQUAL * max(counts[each] for each in ignored) < max(counts.values())
    if not is_rare and len(ignored) >= len(others):  # it gives one answer for all
        return
    rows = shown[np.isin(np.asarray(shown.classes), ignored)]
    fix = (
        "Weigh the classes in the loss, as Keras's class_weight does, or repeat the rare rows."
        if is_rare
        else "It is not rare, so look for a ReLU or a softmax on the logits, or train longer."
    )
    yield Slip(
        case.training.place,
        f"The model trained here all but ignores {classes.listed(ignored)}, {100 * share:.2g}% "
        f"of the training rows: it finds {rows.mean.accuracy:.1%} of {len(rows):,} such "
        f"{name} rows. {fix}",
        spoils=True,
    )
