"""Checks our figures against those that the script fetched, for the same rows and weights."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.walk import Tensor
from tf1_scripts.diagnosis.measure.meter import Meter
from tf1_scripts.diagnosis.measure.scores import Array
from tf1_scripts.diagnosis.measure.twin import Mode, Twin
from tf1_scripts.diagnosis.watch.evaluations import CHECKED_ROWS, Batch, Evaluation
from tf1_scripts.diagnosis.watch.rows import Row
from tf1_scripts.diagnosis.watch.snapshots import Weights

_MAX_EVALUATIONS = 4
_MEANS = walk.RESHAPES | {"Mean"}


class Comparison(NamedTuple):
    what: str  # "accuracy", "loss" or "predictions"
    agrees: bool
    figures: str = ""  # the script's, and ours


class Agreement(NamedTuple):
    confirmed: str  # in words; empty if the script fetched nothing to compare with
    notes: list[str]  # differences that have an explanation
    doubt: str  # one that has none


def check(meter: Meter, first: Evaluation | None) -> Agreement:
    """`first` is the evaluation that the verdict rests on."""
    evaluations = [
        each for each in meter.training.evaluations if each.batches and each is not first
    ]
    confirmed, notes = "", []
    for latest in [*([first] if first else []), *evaluations[::-1]][:_MAX_EVALUATIONS]:
        evaluation, weights = _with_weights(meter, latest)
        if not (evaluation and weights):
            continue
        place = evaluation.place
        if any(op.type.startswith("Random") for op in _noise(evaluation)):
            if latest is first:
                notes.append(
                    f"The figures of {place} are drawn with dropout or noise on; ours are not."
                )
            continue
        found = list(_compare(meter, evaluation, weights, meter.mode))
        if not all(each.agrees for each in found) and modes.batch_statistics(evaluation.live):
            if meter.training.evaluations.is_clean(evaluation):
                notes.append(
                    f"At {place} batch norm takes the statistics of each evaluated batch, so its "
                    "figures differ from ours, which do not depend on the batch."
                )
            own = Mode({**meter.training.settings, **evaluation.settings}, statistics="own batch")
            found = list(_compare(meter, evaluation, weights, own))
        elif found and not confirmed:
            what = " and ".join(dict.fromkeys(each.what for each in found))
            confirmed = f"the {what} that the script fetched at {place}"
        for each in found:
            if not each.agrees:
                return Agreement(
                    "", notes, f"at {place} {each.figures}, on the same rows and weights"
                )
        if _is_running_mean(evaluation):
            notes.append(
                f"The accuracy fetched at {place} is a running mean that was not reset, so it "
                "counts earlier evaluations too. Ours does not."
            )
    return Agreement(confirmed, notes, "")


def _with_weights(meter: Meter, latest: Evaluation) -> tuple[Evaluation | None, Weights | None]:
    keeper = meter.training.weights
    if not latest.weights and latest.version == keeper.version:
        return latest, keeper.final
    evaluation = latest if latest.weights else latest.last_with_weights
    return evaluation, evaluation.weights if evaluation else None


def _noise(evaluation: Evaluation) -> set[walk.Op]:
    off = {d.mask for d in evaluation.plan.dropouts if d not in evaluation.dropouts}
    ends = [tensor.op for tensor in evaluation.tower.inputs] if evaluation.tower else []
    return walk.upstream(evaluation.plan.fetched, stop={*off, *ends}) & evaluation.live


def _compare(
    meter: Meter, evaluation: Evaluation, weights: Weights, mode: Mode
) -> Iterator[Comparison]:
    tower, log = evaluation.tower, meter.training.evaluations
    assert tower
    for number, batch in enumerate(evaluation.batches[:3]):
        if evaluation.is_labelled:
            found = list(map(log.row, batch.prints.whole))
        else:
            inputs = map(log.unlabelled.rows.get, batch.prints.inputs)
            labels = meter.rows[0][len(meter.layout.inputs) :]
            found = [row and (*row, *labels) for row in inputs]
        places = [place for place, row in enumerate(found) if row]
        is_whole = len(places) == len(found)
        if not batch.results or not places or (mode.statistics == "own batch" and not is_whole):
            continue
        rows = [row for row in found if row]
        if mode.statistics == "own batch":
            prediction, target = meter.twin(weights, mode).predict(rows)
            ours, scores = (
                prediction.reshape(len(rows), -1),
                meter.scorer(prediction, target, len(rows)),
            )
        else:
            rows, places = rows[:CHECKED_ROWS], places[:CHECKED_ROWS]
            ours, scores = meter.predictions(rows, weights, mode), meter.score(rows, weights, mode)
        if not np.isfinite(ours).all():
            return
        compared = [
            each
            for tensor in tower.answers
            if tensor in batch.results
            if (each := _predictions(meter, tensor, batch, places, ours))
        ]
        if tower.hits in batch.results and scores.hits is not None and evaluation.is_labelled:
            compared += _accuracy(evaluation, batch, places, scores.hits, ours)
        if not compared and not number and is_whole and evaluation.is_labelled:
            compared += _loss(meter, evaluation, [row for row in found if row], weights, mode)
        yield from compared


def _accuracy(
    evaluation: Evaluation, batch: Batch, places: list[int], ours: Array, predictions: Array
) -> Iterator[Comparison]:
    tower = evaluation.tower
    assert tower and tower.hits is not None
    hits = batch.results[tower.hits]
    right = ~hits if tower.hits.op.type == "NotEqual" else hits
    is_by_row = right.size % len(batch) == 0 and (right.ndim < 2 or len(right) == len(batch))
    if not is_by_row and len(places) < len(batch):
        return
    theirs = right.reshape(len(batch), -1)[places].mean() if is_by_row else right.mean()
    # An answer on the very boundary may change sides, and ties are broken in different ways.
    top = np.sort(predictions, axis=1)[:, -2:]
    ties = np.isclose(top[:, 0], top[:, -1], atol=1e-6).mean() if top.shape[1] > 1 else 0
    slack = ties + 0.002 + (1 / len(places) if len(places) >= 100 else 0)
    figures = "the script gets an accuracy of {:.2%} where we get {:.2%}"
    yield Comparison(
        "accuracy", abs(theirs - ours.mean()) <= slack, figures.format(theirs, ours.mean())
    )
    for tensor in tower.figures:
        if (value := batch.results.get(tensor)) is None or value.ndim:
            continue
        if walk.behind(tensor.op, _MEANS) is tower.hits.op and abs(value - hits.mean()) > 1e-3:
            yield Comparison("accuracy", False, figures.format(float(value), hits.mean()))


def _is_running_mean(evaluation: Evaluation) -> bool:
    """As the update op of tf.metrics.accuracy gives, unless its counts are started afresh."""
    tower, first = evaluation.tower, evaluation.batches[0]
    if not tower or tower.hits is None or tower.hits not in first.results:
        return False
    return any(
        abs(first.results[tensor] - first.results[tower.hits].mean()) > 1e-3
        for tensor in tower.figures
        if tensor in first.results and not first.results[tensor].ndim
        if tensor.op.type == "DivNoNan"
        and walk.written(tensor.op.inputs[0].op)
        and tower.hits.op in walk.upstream([tensor.op])
    )


def _predictions(
    meter: Meter, tensor: Tensor, batch: Batch, places: list[int], ours: Array
) -> Comparison | None:
    theirs, scorer = meter.twin().rows_first(batch.results[tensor]), meter.scorer
    if theirs.size % len(batch):
        return None
    theirs = theirs.reshape(len(batch), -1)[places]
    if theirs.dtype.kind == "f" and theirs.shape == ours.shape:
        odds = np.exp(ours - ours.max(1, keepdims=True))
        softmax = odds / odds.sum(1, keepdims=True)
        tolerance = 1e-3 * max(float(np.abs(theirs).max()), 1e-3)
        for form in ours, softmax, 1 / (1 + np.exp(-ours)), np.log(softmax):
            if np.allclose(theirs, form, rtol=0, atol=tolerance):
                return Comparison("predictions", True)
        if not scorer.picks_one:  # they may be scaled, or from before the last activation
            ranks = [a.ravel().argsort().argsort() for a in (theirs, ours)]
            correlation = np.corrcoef(ranks[0], ranks[1])[0, 1]
            figures = "the script's predictions are not in the order of ours"
            return (
                Comparison("predictions", False, figures)
                if correlation < 0.9 < theirs.std() / tolerance
                else None
            )
        theirs = scorer.decisions(theirs)
    if not scorer.picks_one or theirs.size != (decisions := scorer.decisions(ours)).size:
        return None
    differing = float(np.mean(theirs.ravel() != decisions))
    figures = f"{differing:.1%} of the script's predictions are not ours"
    return Comparison("predictions", differing <= 0.005, figures)


def _loss(
    meter: Meter, evaluation: Evaluation, rows: list[Row], weights: Weights, mode: Mode
) -> Iterator[Comparison]:
    assert evaluation.tower
    results, model = evaluation.batches[0].results, meter.training.model
    fetched = {
        tensor: float(results[tensor])
        for tensor in evaluation.tower.figures
        if tensor in results and not results[tensor].ndim and results[tensor].dtype.kind == "f"
    }
    if not fetched:
        return
    if mode.statistics == "own batch":
        mean = meter.scorer(*meter.twin(weights, mode).predict(rows), len(rows)).mean.loss
    else:
        mean = meter.score(rows, weights, mode).mean.loss
    count, width = len(rows), meter.scorer.width
    scaled = [mean * a * b for a in (1, count, 0.5, count / 2) for b in (1, width, 1 / width)]
    if any(
        _is_close(v, ours) for v in fetched.values() for ours in (*scaled, math.sqrt(abs(mean)))
    ):
        yield Comparison("loss", True)
        return
    # Its loss may have penalties or weights in it, so the copy works out the same.
    for tensor in fetched.keys() & {op.outputs[0] for op in model.ops if op.outputs}:
        needs = walk.feeding([tensor], meter.layout.given)
        if any(
            np.ndim(value) and t in needs
            for t, value in meter.training.first_feeds.items()
            if t not in set(meter.layout.feeds)
        ):
            continue
        copy = Twin(
            meter.training,
            mode._replace(settings={**mode.settings, **evaluation.settings}),
            [tensor.op],
        )
        try:
            if tensor.op not in copy.excerpt.blocked and copy.excerpt.variables <= weights.keys():
                copy.load(weights, meter.first_rows)
                theirs, ours = fetched[tensor], float(copy.fetch([tensor], rows)[0])
                figures = f"the script gets a loss of {theirs:.4g} where we get {ours:.4g}"
                if math.isfinite(theirs):
                    yield Comparison("loss", _is_close(theirs, ours), figures)
        finally:
            copy.close()


def _is_close(theirs: float, ours: float) -> bool:
    return math.isclose(theirs, ours, rel_tol=2e-3, abs_tol=1e-7)
