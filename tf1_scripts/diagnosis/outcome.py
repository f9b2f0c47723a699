"""Measures and checks one finished training, and keeps only plain values of it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tf1_scripts.diagnosis import places, tensorflow
from tf1_scripts.diagnosis.case import Case
from tf1_scripts.diagnosis.checks import CHECKS
from tf1_scripts.diagnosis.measure import held_out, verdict
from tf1_scripts.diagnosis.measure.gap import Gap, measure
from tf1_scripts.diagnosis.measure.meter import Meter
from tf1_scripts.diagnosis.watch.layout import NoGap
from tf1_scripts.diagnosis.watch.training import Training
from tf1_scripts.diagnosis.watch.watcher import Watcher


class Finding(NamedTuple):
    kind: str
    file: str
    line: int
    message: str


@dataclass(frozen=True)
class Outcome:
    loss: places.Place
    seed: int
    steps: int
    seconds: float
    gap: Gap | None
    no_gap: str
    verdict: verdict.Verdict | None
    findings: list[Finding]


@np.errstate(all="ignore")  # a model that diverged is full of NaN
def examine(training: Training, watcher: Watcher, was_cut_short: bool) -> Outcome:
    graph = training.model.graph
    loader = held_out.splits(training, watcher.loaded)
    case = Case(training, watcher.graphs[graph], loader, was_cut_short)
    gap, no_gap = None, ""
    try:
        case.meter = Meter(training)
        case.held_out = held_out.choose(case.meter, loader)
        gap = measure(case.meter, case.held_out)
    except NoGap as reason:
        no_gap = str(reason)
    except (tensorflow.v1().errors.OpError, ValueError) as error:
        no_gap = f"a copy of its graph does not run ({type(error).__name__})"
    findings = [
        Finding(kind, slip.place.file, slip.place.line, slip.message)
        for kind, find in CHECKS.items()
        for slip in find(case)
    ]
    judged = verdict.judge(gap) if gap else None
    if not all(np.isfinite(training.final[variable]).all() for variable in training.model.trained):
        judged = verdict.NOT_FINITE
    return Outcome(
        loss=places.built(training.model.loss[0]),
        seed=graph.seed or 0,
        steps=training.steps,
        seconds=training.seconds,
        gap=gap,
        no_gap=no_gap,
        verdict=judged,
        findings=findings,
    )
