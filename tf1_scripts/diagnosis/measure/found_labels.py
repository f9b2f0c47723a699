"""Labels for rows that the script only predicts on, as when it works out accuracy in NumPy."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tf1_scripts.diagnosis.measure.meter import CHUNK, Meter
from tf1_scripts.diagnosis.measure.scores import Array, Scores
from tf1_scripts.diagnosis.watch.evaluations import Evaluation
from tf1_scripts.diagnosis.watch.rows import Row

_MIN_ROWS = 10


class Candidate(NamedTuple):
    name: str  # of one of the script's arrays
    labels: Array  # one for each of the evaluation's rows


def candidates(meter: Meter, evaluation: Evaluation) -> Iterator[Candidate]:
    """What the script held, before it had predictions, that has a label for each row."""
    held = [meter.training.evaluations.arrays_at(batch) for batch in evaluation.batches]
    for name, array in held[0].items():
        # Whole batches may leave the last rows out.
        if 0 <= len(array) - evaluation.size < (len(evaluation.batches[0]) if held[1:] else 1):
            yield Candidate(name, array[: evaluation.size])
        elif all(
            len(arrays.get(name, ())) == len(batch)
            for arrays, batch in zip(held, evaluation.batches, strict=True)
        ):
            yield Candidate(name, np.concatenate([arrays[name] for arrays in held]))


def with_labels(meter: Meter, evaluation: Evaluation, labels: Array) -> dict[int, Row]:
    """By their places in the evaluation, those of its rows that were kept."""
    stored = meter.training.evaluations.unlabelled.rows
    return {
        place: (*stored[key], labels[place, ...])
        for place, key in enumerate(evaluation.identities)
        if key in stored
    }


def find(meter: Meter, evaluation: Evaluation) -> Candidate | None:
    """The one array that the model's answers follow far beyond chance, if there is just one."""
    fitting: list[Candidate] = []
    for candidate in candidates(meter, evaluation):
        if any(np.array_equal(candidate.labels, other.labels) for other in fitting):
            continue
        rows = list(with_labels(meter, evaluation, candidate.labels).values())
        rows = rows[:: math.ceil(len(rows) / CHUNK) or 1]
        if len(rows) >= _MIN_ROWS and are_labels(meter, rows) and follows(meter.score(rows), rows):
            fitting.append(candidate)
    return fitting[0] if len(fitting) == 1 else None


def follows(scores: Scores, rows: list[Row]) -> bool:
    """Whether the answers are right far more often than if they were dealt out at random."""
    if scores.classes is None or scores.guesses is None or scores.hits is None:
        variance = np.var([row[-1] for row in rows], axis=0).mean()
        return scores.hits is None and bool(scores.mean.loss < 0.7 * variance)
    chance = sum(
        np.mean(scores.classes == each) * np.mean(scores.guesses == each)
        for each in np.unique(scores.classes)
    )
    return bool(scores.hits.mean() > chance + 3 * math.sqrt(chance * (1 - chance) / len(scores)))


def are_labels(meter: Meter, rows: list[Row]) -> bool:
    """Of the sort that it was trained on, and no copy of the inputs."""
    labels, trained = (np.array([row[-1] for row in each]) for each in (rows, meter.rows[:10_000]))
    if meter.scorer.picks_one or meter.scorer.says_yes_or_no:
        return bool(np.isin(labels, trained).all())
    return not all(np.array_equal(row[0].ravel(), row[-1].ravel()) for row in rows)
