"""Measures and checks one finished training, and keeps only plain values of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tf1_scripts.diagnosis import notes, places
from tf1_scripts.diagnosis.case import Case
from tf1_scripts.diagnosis.checks import CHECKS
from tf1_scripts.diagnosis.measure import agreement, loader, sets, verdict
from tf1_scripts.diagnosis.measure.gap import Gap, measure
from tf1_scripts.diagnosis.measure.meter import Meter
from tf1_scripts.diagnosis.measure.overlap import Overlap
from tf1_scripts.diagnosis.measure.verdict import Verdict
from tf1_scripts.diagnosis.watch.layout import NoGap
from tf1_scripts.diagnosis.watch.training import Training
from tf1_scripts.diagnosis.watch.watcher import Watcher


class Finding(NamedTuple):
    kind: str
    file: str
    line: int
    message: str


@dataclass
class Assessment:
    loss: places.Place
    seed: int
    steps: int
    seconds: float
    gap: Gap | None = None
    no_gap: str = "measuring failed"
    is_finite: bool = True
    verdict: Verdict | None = None
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # of ours

    @contextmanager
    def surviving(self, task: str) -> Iterator[None]:
        """One task that raises loses only itself."""
        try:
            yield
        except Exception as error:
            self.failures.append(f"{task} failed: {error!r}".splitlines()[0][:200])


def new_case(training: Training, watcher: Watcher, was_cut_short: bool) -> Case:
    splits = loader.splits(training, watcher.loaded)
    return Case(training, watcher.graphs[training.model.graph], splits, was_cut_short)


@np.errstate(all="ignore")  # a model that diverged is full of NaN
def examine(case: Case) -> Assessment:
    """Fills `case` in on the way."""
    training, model = case.training, case.model
    place, seed = places.built(model.loss[0]), model.graph.seed or 0
    outcome = Assessment(place, seed, training.steps, training.seconds)
    with outcome.surviving("Measuring"):
        try:
            outcome.gap = _measure(case)
        except NoGap as reason:
            outcome.no_gap = str(reason)
    cause = _check(case, outcome)
    judged = verdict.judge(outcome.gap) if outcome.gap else None
    if case.has_diverged or judged is verdict.NOT_FINITE:
        outcome.is_finite, judged = False, verdict.NOT_FINITE
    elif case.meter and case.held_out and outcome.gap:
        with outcome.surviving("Comparing with the script's own figures"):
            confirmed, explained, doubt = agreement.check(case.meter, case.held_out.evaluation)
            if doubt:
                judged = Verdict("none", f"{doubt}, and nothing that was found explains it")
            elif confirmed:
                outcome.notes.append(f"Our figures agree with {confirmed}.")
            elif not explained:
                outcome.notes.append("Our figures could not be checked against the script's own.")
            outcome.notes += explained
        with outcome.surviving("Explaining the figures"):
            outcome.notes += notes.of(case)
    outcome.verdict = cause or judged
    if case.meter:
        case.meter.close()
    return outcome


def _measure(case: Case) -> Gap:
    case.meter = Meter(case.training)
    case.overlap = Overlap(case.training, case.meter.rows)
    case.sets = sets.sort(case.meter, case.overlap, case.loader)
    if not case.sets.held_out:
        raise NoGap(case.sets.why_none)
    case.gap = measure(case.meter, case.sets, case.sets.held_out)
    return case.gap


def _check(case: Case, outcome: Assessment) -> Verdict | None:
    """Returns what takes the verdict's place, if a slip spoils the result."""
    causes = []
    for kind, find in CHECKS.items():
        with outcome.surviving(f"The check for {kind}"):
            for slip in find(case):
                outcome.findings.append(Finding(kind, *slip.place, slip.message))
                if slip.spoils and kind not in case.causes:
                    case.causes.add(kind)
                    causes.append(f"{kind} at {slip.place}")
    return Verdict("spoiled", f"mend {' and '.join(causes)} first") if causes else None
