"""The four stages: the control, the search, the final test, and whether more data would help."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

import numpy as np

from compat.errors import UserError
from tf1_scripts.lab.options import available_cores
from tf1_scripts.lab.output.comparison import Mean
from tf1_scripts.search import budget, gains, remedies, report
from tf1_scripts.search.budget import SEEDS
from tf1_scripts.search.choosing import CONTROL, Choosing, Row
from tf1_scripts.search.subject import Recipe, Subject
from tf1_scripts.search.trials import Merits, Trial, Trials, Tried

MINUTES = 5.0
FEWEST_ROWS = 40
SHARES = 0.25, 0.5, 1
PASSES = 10  # over the rows; in a shorter run, more of them could hardly show
DEVIATIONS = 4  # of a seed's result, by which the script's own may lie from the control's mean


@dataclass
class Findings:
    table: list[Row] = field(default_factory=list)
    recipe: Recipe | None = None
    gain: Mean | None = None  # of the recipe, on the held-out set
    by_rows: dict[int, list[Merits]] = field(default_factory=dict)  # for each seed
    files: list[Path] = field(default_factory=list)


def cure(
    subject: Subject, folder: Path, started: float, minutes: float = MINUTES, threads: int = 0
) -> Findings:
    """Prints as it goes, and after Ctrl-C what it has."""
    if (rows := len(subject.arm.train)) < FEWEST_ROWS:
        raise UserError(f"a search needs {FEWEST_ROWS} training rows or more, and there are {rows}")
    trials, found = Trials(subject, folder, threads), Findings()
    try:
        control = _control(subject, trials)
        seconds = min(tried.seconds_a_step for tried in control)
        cores = threads or available_cores()
        plan = budget.plan(subject, seconds if seconds < np.inf else 0, cores, started, minutes)
        _search(subject, trials, plan, found)
        finals = _finals(subject, found.recipe)
        by_share = _on_fewer_rows(subject, plan.steps)
        tried = trials.run([*finals, *by_share])  # together, so that no core waits
        if finals:
            _judge(subject, tried[: len(finals)], control, found, folder)
        _more_data(subject, by_share, tried[len(finals) :], control, found)
        if not (found.gain and gains.is_clear(found.gain)):
            report.say("No remedy clearly helps, so there is nothing to change.")
    finally:
        found.files += report.figure(subject, found.table, found.by_rows, folder)
        report.conclusion(subject, found.recipe, found.gain, found.files, folder)
    return found


def _control(subject: Subject, trials: Trials) -> list[Tried]:
    rows = len(subject.arm.train)
    report.say(
        f"1. Control: {SEEDS} seeds of {subject.steps:,} steps on the {rows:,} training rows"
    )
    control = trials.run([Trial("1_control", CONTROL, {}, subject.steps, n) for n in range(SEEDS)])
    if not all(tried.is_finished for tried in control):
        raise UserError("with no remedy, the loss turned NaN or infinite; lower the learning rate")
    merits = np.array(_last(control))
    report.control(subject, merits)
    if subject.score is not None:
        # Three seeds may agree by luck. The rows on which they differ show how far they can part.
        of_rows = np.sqrt(merits.var(0, ddof=1).mean() / merits.shape[1])
        a_row = 100 / merits.shape[1] if subject.has_classes else 0.005 * subject.score
        allowed = DEVIATIONS * max(merits.mean(1).std(ddof=1), of_rows, a_row / 2)
        if abs(abs(merits.mean()) - subject.score) > allowed:
            raise UserError(
                "our copy does not train as the script does, so its remedies would say nothing of "
                "the script. Perhaps the script changes its rate, rows or weights between steps"
            )
    return control


def _search(subject: Subject, trials: Trials, plan: budget.Budget, found: Findings) -> None:
    shortened = ", to fit the time" if plan.steps < subject.steps else ""
    report.say(f"2. Search: runs of {plan.steps:,} steps{shortened}, on folds of the training rows")
    choosing = Choosing(subject, trials, plan.steps)
    try:
        for doing in choosing.rounds(plan.deadline):
            report.say(f"   Trying {doing}")
    finally:
        found.table = choosing.table()
        report.table(subject, found.table, choosing.diverged)
    found.recipe = choosing.winner()


def _finals(subject: Subject, winner: Recipe | None) -> list[Trial]:
    if not winner:
        report.say("3. No final test: on the folds, nothing did better than no remedy.")
        return []
    recipe, test = dict(winner), subject.arm.test
    steps = int(recipe.pop("steps"))
    report.say(f"3. Final test, on the {len(test):,} {test.origin}")
    report.say(f"   Of {remedies.spelt(recipe) or 'no other remedy'}, for {steps:,} steps")
    return [Trial("3_final", "cured", recipe, steps, seed) for seed in range(SEEDS)]


def _on_fewer_rows(subject: Subject, steps: int) -> list[Trial]:
    """At the script's own length the control serves for all the rows, which may be quicker."""
    passes = math.ceil(PASSES * len(subject.arm.train) / subject.batch_size)
    steps = max(steps, passes)
    is_short = len(SHARES) * steps < (len(SHARES) - 1) * subject.steps
    shares, steps = (SHARES, steps) if is_short else (SHARES[:-1], subject.steps)
    each = product(range(SEEDS), shares)
    return [Trial("4_more_data", f"rows_{s:g}", {}, steps, seed, share=s) for seed, s in each]


def _judge(
    subject: Subject, cured: list[Tried], control: list[Tried], found: Findings, folder: Path
) -> None:
    if not all(tried.is_finished for tried in cured):
        report.say("   Its loss turned NaN or infinite.")
        return
    found.gain = gains.over_seeds(_last(cured), _last(control), has_classes=subject.has_classes)
    report.final_test(subject, _last(cured), _last(control), found.gain)
    if gains.is_clear(found.gain):  # the first seed's: the best one's would flatter the test
        assert cured[0].final
        found.files += subject.hand_back(cured[0].arm, cured[0].final, folder / "best")


def _more_data(
    subject: Subject, trials: list[Trial], runs: list[Tried], control: list[Tried], found: Findings
) -> None:
    report.say(f"4. Would more data help? With no remedy, and {trials[0].steps:,} steps:")
    for share in SHARES:
        pairs = zip(trials, runs, strict=True)
        seeds = [tried for trial, tried in pairs if trial.share == share] or control
        if all(tried.is_finished for tried in seeds):
            found.by_rows[round(share * len(subject.arm.train))] = _last(seeds)
    report.more_data(subject, found.by_rows)


def _last(runs: Sequence[Tried]) -> list[Merits]:
    return [tried.merits[max(tried.merits)] for tried in runs]
