"""Inputs and labels were shuffled or fetched apart."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from tf1_scripts.diagnosis.case import Case, Slip
from tf1_scripts.diagnosis.measure import found_labels, neighbours
from tf1_scripts.diagnosis.measure.meter import PROBES, Meter
from tf1_scripts.diagnosis.measure.neighbours import Kinship
from tf1_scripts.diagnosis.measure.scores import described
from tf1_scripts.diagnosis.places import Place
from tf1_scripts.diagnosis.watch.evaluations import Evaluation
from tf1_scripts.diagnosis.watch.rows import Row

_FIX = "Shuffle both with one permutation, and take both from a pipeline in one run."
_ALIKE = "on a scale from 0, for chance, to 1, the labels of neighbouring rows agree by"
_MIN_ROWS = 30


def find(case: Case) -> Iterator[Slip]:
    meter = case.meter
    if not meter or len(meter.layout.labels) != 1 or case.causes:
        return
    yield from _unrelated(case, meter)
    for evaluation in case.training.evaluations:
        if evaluation.batches and not evaluation.is_labelled and not case.has_diverged:
            check = _predicted_in_another_order if evaluation.is_shuffled else _compared_in_numpy
            yield from check(case, meter, evaluation)


def _unrelated(case: Case, meter: Meter) -> Iterator[Slip]:
    held_out = case.held_out
    rows = (held_out.rows if held_out else meter.rows)[:PROBES]
    is_followed = found_labels.follows(meter.score(rows), rows)
    if is_followed and held_out and not case.fits_poorly:
        return
    if len(meter.rows) < _MIN_ROWS or (train := _kinship(meter, meter.rows)) is None:
        return
    test = _kinship(meter, held_out.rows) if held_out else None
    if train.is_chance:
        apart, trained = _fetched_apart(case), case.training.rows
        labels_of_a_row = len(trained.sample.rows) / len(trained.inputs)
        has_fixed_labels = case.train_scores.classes is not None and not (
            case.overlap and case.overlap.repeats_by_nature
        )
        if test and test.is_far_above(train):
            fact = f"{_ALIKE} {train.value:.2f}, and in the held-out rows by {test.value:.2f}"
        elif apart:
            fact = f"they are fetched in separate runs, and {_ALIKE} {train.value:.2f}"
        elif has_fixed_labels and labels_of_a_row > 1.3:
            fact = f"the same input comes with {labels_of_a_row:.1f} different labels, on average"
        elif case.loader and (wrong := _wrong_by_the_loader(case)) > 0.5:
            fact = f"{wrong:.0%} of the images have another label in the data set"
        else:
            return
        message = f"The labels trained on do not belong to their inputs: {fact}. {_FIX}"
        yield Slip(apart or case.training.place, message, spoils=True)
    elif test and test.is_chance and train.is_far_above(test) and not is_followed:
        assert held_out
        yield Slip(
            held_out.evaluation.place if held_out.evaluation else case.training.place,
            f"The labels evaluated here do not belong to their inputs: {_ALIKE} "
            f"{test.value:.2f}, and in the training rows by {train.value:.2f}. {_FIX}",
            spoils=True,
        )


def _kinship(meter: Meter, rows: Sequence[Row]) -> Kinship | None:
    rows = rows[:PROBES]
    if len({row[0].shape for row in rows}) > 1 or rows[0][0].dtype.kind not in "fu":
        return None  # the numbers of words are no distances
    scores = meter.score(rows)
    if scores.classes is None and scores.hits is not None:
        return None
    if (labels := scores.classes) is None:
        labels = np.array([row[-1].ravel() for row in rows], float)
    return neighbours.kinship(rows, len(meter.layout.inputs), labels)


def _fetched_apart(case: Case) -> Place | None:
    for pulls in case.record.pulls.values():
        if len(pulls) > 1 and all(len(outputs) == 1 for outputs in pulls):
            return next(iter(pulls.values()))
    return None


def _wrong_by_the_loader(case: Case) -> float:
    """The share of rows whose label is another than the loader's, beyond a mere renaming."""
    stored, pairs = case.training.rows.sample.shuffled()[:PROBES], Counter[tuple[bytes, bytes]]()
    assert case.meter
    keys = case.meter.layout.fingerprints([np.array(c) for c in zip(*stored, strict=True)]).inputs
    for split in case.loader.values():
        places = {key: place for place, key in enumerate(split.prints.inputs)}
        pairs.update(
            (split.row(places[key])[-1].tobytes(), row[-1].tobytes())
            for key, row in zip(keys, stored, strict=True)
            if key in places
        )
    commonest = {true: count for (true, _), count in pairs.most_common()[::-1]}
    return 1 - sum(commonest.values()) / pairs.total() if pairs.total() >= _MIN_ROWS else 0


def _predicted_in_another_order(case: Case, meter: Meter, evaluation: Evaluation) -> Iterator[Slip]:
    if case.fits_poorly or found_labels.find(meter, evaluation):
        return
    for name, labels in found_labels.candidates(meter, evaluation):
        rows = list(found_labels.with_labels(meter, evaluation, labels).values())[:PROBES]
        if len(rows) >= _MIN_ROWS and found_labels.are_labels(meter, rows):
            yield Slip(
                evaluation.place,
                f"This predicts on a generator that shuffles, so the predictions are not in the "
                f"order of `{name}`: set against it, they get {described(meter.score(rows))}. "
                "Give the generator shuffle=False.",
                spoils=True,
            )
            return


def _compared_in_numpy(case: Case, meter: Meter, evaluation: Evaluation) -> Iterator[Slip]:
    """The only labels that the script reads beside its predictions are not those rows'."""
    read = {
        name: rows
        for name, labels in found_labels.candidates(meter, evaluation)
        if evaluation.names_nearby.issuperset(re.findall(r"(?:^|\.)(\w+)", name))
        if len(rows := list(found_labels.with_labels(meter, evaluation, labels).values())[:PROBES])
        if len(rows) >= _MIN_ROWS and found_labels.are_labels(meter, rows)
    }
    if len(read) != 1:
        return
    ((name, rows),) = read.items()
    if found_labels.follows(scores := meter.score(rows), rows):
        return
    train, test = _kinship(meter, meter.rows), _kinship(meter, rows)
    if train and test and test.is_chance and train.is_far_above(test):
        yield Slip(
            evaluation.place,
            f"The labels in `{name}` do not belong to the inputs predicted here: {_ALIKE} "
            f"{test.value:.2f}, and in the training rows by {train.value:.2f}. Set against them, "
            f"the predictions get {described(scores)}. {_FIX}",
            spoils=True,
        )
