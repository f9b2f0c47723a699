"""Figures for each class, and accuracy that counts all classes alike."""

from typing import NamedTuple

import numpy as np

from tf1_scripts.diagnosis.measure.scores import Array, Scores

UNEQUAL = 2  # the commonest class has over this many times the rows of the rarest
MAX_CLASSES = 20  # with more, as with words, the rare ones have too few rows to judge by


class Accuracy(NamedTuple):
    value: float
    variance: float


def counts(scores: Scores) -> dict[int, int]:
    found = (
        np.unique(scores.classes, return_counts=True) if scores.classes is not None else ((), ())
    )
    return {int(each): int(count) for each, count in zip(*found, strict=True)}


def recalls(scores: Scores) -> dict[int, float]:
    return {each: float(_hits(scores, each).mean()) for each in counts(scores)}


def to_balance(train: Scores, test: Scores) -> list[int]:
    """The classes to judge by, if they are unequal by more than chance; otherwise none."""
    sizes = counts(train)
    shared = sorted(sizes.keys() & counts(test).keys())
    if not 1 < len(shared) <= len(sizes) <= MAX_CLASSES:
        return []
    most, fewest = max(sizes.values()), min(sizes.values())
    return shared if most > UNEQUAL * fewest and most - fewest > 4 * (most + fewest) ** 0.5 else []


def accuracy(scores: Scores, classes: list[int]) -> Accuracy:
    """Balanced over `classes`, which is the mean of their recalls, or plain if there are none."""
    assert scores.hits is not None
    groups = [_hits(scores, each) for each in classes] or [scores.hits]
    variance = sum(group.var() / len(group) for group in groups) / len(groups) ** 2
    return Accuracy(float(np.mean([group.mean() for group in groups])), float(variance))


def listed(classes: list[int]) -> str:
    words = [*map(str, classes[:8]), *["others"] * (len(classes) > 8)]
    if len(words) == 1:
        return f"class {words[0]}"
    return f"classes {', '.join(words[:-1])} and {words[-1]}"


def _hits(scores: Scores, each: int) -> Array:
    assert scores.hits is not None
    return np.asarray(scores.hits[scores.classes == each])
