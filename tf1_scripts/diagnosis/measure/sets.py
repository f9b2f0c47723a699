"""Keeps apart the sets of rows that the script evaluates, and chooses the one to judge it by."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from tf1_scripts.diagnosis.measure import found_labels, neighbours
from tf1_scripts.diagnosis.measure.loader import Split, is_fed_unchanged
from tf1_scripts.diagnosis.measure.meter import PROBES, Meter
from tf1_scripts.diagnosis.measure.overlap import NEARLY_ALL, Overlap
from tf1_scripts.diagnosis.measure.scores import is_clearly_better
from tf1_scripts.diagnosis.watch.evaluation_log import CLEAN, EvaluationLog
from tf1_scripts.diagnosis.watch.evaluations import FEW, Evaluation
from tf1_scripts.diagnosis.watch.rows import MAX_ROWS, Row

_LARGE_ENOUGH = 0.2  # of the largest held-out set, for a later one to be preferred to it


@dataclass(eq=False)
class RowSet:
    in_order: list[Row]  # each as often as it occurs; a fair sample if there were too many
    identities: list[int]
    size: int
    origin: str  # follows "500 rows"
    evaluation: Evaluation | None = None

    @cached_property
    def rows(self) -> list[Row]:
        """Shuffled, so that the first of them are a fair sample."""
        order = np.random.default_rng(0).permutation(len(self.in_order))
        return [self.in_order[place] for place in order]

    @cached_property
    def labels(self) -> bytes:
        return b"".join(row[-1].tobytes() for row in self.in_order[:PROBES])


@dataclass
class Sets:
    train: RowSet
    held_out: RowSet | None = None  # the one that the verdict rests on
    others: list[RowSet] = field(default_factory=list)  # held out too
    why_none: str = ""


def sort(meter: Meter, overlap: Overlap, loader: dict[str, Split]) -> Sets:
    training = meter.training
    loader = loader if is_fed_unchanged(training, loader) else {}
    sets = Sets(_trained(meter))
    clean: list[RowSet] = []
    mixed: list[RowSet] = []  # what is left of sets that were largely trained on
    for found in _evaluated(meter, loader):
        keys, evaluation = found.identities, found.evaluation
        assert evaluation
        if evaluation.is_labelled and overlap.is_training_set(keys, evaluation.whole):
            if overlap.shared(keys) == 1 and found.size >= sets.train.size:
                sets.train = replace(found, origin="trained on")
        elif overlap.is_beyond_chance(keys):
            if rest := _less_trained(meter, found):
                (clean if overlap.shared(keys) < CLEAN else mixed).append(rest)
        elif _are_originals(meter, found):
            if "copies" not in sets.train.origin or found.size > sets.train.size:
                sets.train = replace(found, origin=f"{found.origin}, trained on as altered copies")
        elif not all(sum(b.prints.whole) in training.rows.batches for b in evaluation.batches):
            clean.append(found)
    held_out = _distinct(clean) or list(_unused(meter, loader)) or _distinct(mixed)
    if held_out:
        sets.held_out = _choose(meter, overlap, held_out)
        sets.others = [found for found in held_out if found is not sets.held_out]
    elif any(map(training.evaluations.is_clean, training.evaluations)) and (
        "copies" not in sets.train.origin
    ):
        sets.why_none = "no labels were found for the rows that it did not train on"
    elif training.evaluations.is_incomplete:
        sets.why_none = "it evaluates a copy of its network whose rows could not be read"
    else:
        sets.why_none = "it evaluates no held-out rows"
    return sets


def _trained(meter: Meter) -> RowSet:
    """A row that was fed far more often than the others stands several times in the data."""
    sample = meter.training.rows.sample
    keys = sorted(sample.rows)
    counts = np.array([sample.counts[key] for key in keys])
    usual = np.quantile(counts, 0.25, method="lower")
    is_exact = usual > 1 and not (counts % usual).any()
    is_repeated = is_exact | (counts > usual + 6 * math.sqrt(usual) + 3)
    copies = np.where(is_repeated, np.round(counts / usual), 1).astype(int)
    places = np.repeat(np.arange(len(keys)), copies)
    size = len(places) if sample.is_whole else len(meter.training.rows.identities)
    places = places[:: math.ceil(len(places) / (2 * MAX_ROWS))]
    return RowSet([sample.rows[keys[place]] for place in places], [], size, "trained on")


def _evaluated(meter: Meter, loader: dict[str, Split]) -> Iterator[RowSet]:
    log = meter.training.evaluations
    for evaluation in filter(lambda each: each.batches, log):
        where = _where(evaluation, log)
        origin = f"evaluated at {where}"
        if evaluation.is_labelled:
            pairs = list(zip(evaluation.whole, evaluation.identities, strict=True))
            counts = Counter(pairs)
            if (passes := min(counts.values())) > 1 and len(counts) * (passes + 1) >= len(pairs):
                pairs = list(counts)  # a pipeline went round and round
            if earlier := [pair for pair in evaluation.earlier.items() if pair not in counts]:
                pairs = [*counts, *earlier]  # batches drawn at random, where a repeat is chance
            kept = [(row, identity) for key, identity in pairs if (row := log.row(key))]
            size = len(pairs)
        elif log.is_clean(evaluation):
            keys, size = evaluation.identities, evaluation.size
            if not (found := _labelled(meter, evaluation, loader)):
                continue
            kept = [(row, keys[place]) for place, row in found[0].items()]
            origin = f"predicted at {where}, with {found[1]}"
        else:
            continue
        if kept:
            rows, identities = map(list, zip(*kept, strict=True))
            found_set = RowSet(rows, identities, size, origin, evaluation)
            if not _has_dummy_labels(meter, found_set):
                yield found_set


def _where(evaluation: Evaluation, log: EvaluationLog) -> str:
    """With the line that called it, if one function of the script evaluates several sets."""
    stack = evaluation.stack
    alike = [each.stack for each in log if each.place == stack[0] and each.stack != stack]
    callers = (at for i, at in enumerate(stack) if any(o[i : i + 1] != (at,) for o in alike))
    return f"{stack[0]} for {caller}" if (caller := next(callers, None)) else str(stack[0])


def _labelled(
    meter: Meter, evaluation: Evaluation, loader: dict[str, Split]
) -> tuple[dict[int, Row], str] | None:
    keys = evaluation.identities
    for name, split in loader.items():
        places = {key: place for place, key in enumerate(split.prints.inputs)}
        if places.keys() >= set(keys):
            rows = {at: split.row(places[key]) for at, key in enumerate(keys)}
            return rows, f"the loader's {name} labels"
    if candidate := found_labels.find(meter, evaluation):
        rows = found_labels.with_labels(meter, evaluation, candidate.labels)
        return rows, f"the labels in `{candidate.name}`"
    return None


def _has_dummy_labels(meter: Meter, found: RowSet) -> bool:
    """A script that wants predictions from a run that needs labels makes some up."""
    evaluation = found.evaluation
    assert evaluation and evaluation.tower
    if not (meter.layout.labels and evaluation.is_labelled) or evaluation.is_validation:
        return False
    rows = found.rows[:PROBES]
    is_uniform = all(np.array_equal(row[-1], rows[0][-1]) for row in rows)
    if is_uniform and meter.scorer.is_one_hot and rows[0][-1].size > 1 and rows[0][-1].sum() != 1:
        return True
    if not evaluation.tower.answers or len(rows) < FEW:
        return False
    return is_uniform and not rows[0][-1].ravel()[1:].any() and rows[0][-1].flat[0] in (0, 1, -1)


def _less_trained(meter: Meter, found: RowSet) -> RowSet | None:
    places = meter.training.rows.identities.lacked(found.identities)
    if len(places) < FEW:
        return None
    return RowSet(
        [found.in_order[place] for place in places],
        [found.identities[place] for place in places],
        round(found.size * len(places) / len(found.identities)),
        f"{found.origin}, less those trained on",
        found.evaluation,
    )


def _are_originals(meter: Meter, found: RowSet) -> bool:
    """A script that trains on altered copies may evaluate the originals, which only look new."""
    if meter.layout.are_amounts and meter.training.rows.inputs.share_of(
        found.evaluation.batches[0].prints.inputs if found.evaluation else ()
    ):
        return False
    if found.evaluation and found.evaluation.is_validation:
        return False
    labels = meter.training.generators_labels
    if isinstance(labels, np.ndarray) and len(labels) == found.size == len(found.in_order):
        own = np.array([row[-1] for row in found.in_order])
        if np.array_equal(own.ravel(), labels.ravel()):
            return True
    return neighbours.are_originals(found.rows, meter.rows, len(meter.layout.inputs), found.size)


def _distinct(sets: list[RowSet]) -> list[RowSet]:
    """Without those whose rows are all in another. Of equal sets, the last with labels stays."""

    def rank(found: RowSet) -> tuple[int, bool, int]:
        is_labelled = bool(found.evaluation and found.evaluation.is_labelled)
        return len(keys[found]), is_labelled, sets.index(found)

    keys = {found: set(found.identities) for found in sets}
    return [
        found
        for found in sets
        if not any(
            rank(other) > rank(found)
            and len(keys[found] & keys[other]) >= NEARLY_ALL * len(keys[found])
            for other in sets
        )
    ]


def _choose(meter: Meter, overlap: Overlap, sets: list[RowSet]) -> RowSet:
    """The last that the script evaluated, unless that is small, or an altered copy of another."""
    largest = max(found.size for found in sets)
    large = [found for found in sets if found.size >= _LARGE_ENOUGH * min(largest, 5 * PROBES)]
    if len(large) == 1 or not large[0].evaluation:
        return large[-1]
    scores = {found: meter.score(found.rows[: PROBES // 2]) for found in large}
    unaltered = [
        found
        for found in large
        if not any(
            other.labels == found.labels and scores[other].mean.loss < scores[found].mean.loss
            for other in large
        )
    ]
    if overlap.unseen_share > 0.5:  # no row came twice, so a set that does too well may be theirs
        unaltered = [
            found
            for found in unaltered
            if not any(is_clearly_better(scores[found], scores[other]) for other in unaltered)
        ]
    return (unaltered or large)[-1]


def _unused(meter: Meter, loader: dict[str, Split]) -> Iterator[RowSet]:
    seen = meter.training.rows.identities
    shares = {name: seen.share_of(split.prints.identities) for name, split in loader.items()}
    names = [name for name in loader if name != "train" and shares[name] < CLEAN / 10]
    for name in names or ["train"] * (shares.get("train") == 0):
        split, origin = (
            loader[name],
            f"of the loader's {name} split, which the script leaves unused",
        )
        places = seen.lacked(split.prints.identities)
        keys = [split.prints.identities[place] for place in places]
        yield RowSet(list(map(split.row, places)), keys, len(places), origin)
