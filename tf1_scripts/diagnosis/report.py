"""The lines that end a diagnosis."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from tf1_scripts.diagnosis.measure import verdict
from tf1_scripts.diagnosis.measure.gap import Gap
from tf1_scripts.diagnosis.outcome import Finding, Outcome
from tf1_scripts.diagnosis.remedies import REMEDIES
from tf1_scripts.lab.train import measurements

NO_TRAINING = "No gap to measure: no session ran a training step that was built in this script."


def findings(outcomes: Sequence[Outcome], home: Path) -> list[Finding]:
    """One of a kind for each line, with files named from the folder `home`."""
    found: dict[object, Finding] = {}
    for outcome in outcomes:
        for finding in outcome.findings:
            found.setdefault(finding[:3], finding._replace(file=shown(finding.file, home)))
    return list(found.values())


def shown(path: str | Path, home: Path) -> str:
    return str(path).removeprefix(f"{home}{os.sep}")


def lines(outcomes: Sequence[Outcome], home: Path) -> Iterator[str]:
    if not outcomes:
        yield NO_TRAINING
        return
    # The two halves of a GAN have the same to say.
    accounts: dict[tuple[str, ...], Outcome] = {}
    for outcome in outcomes:
        accounts.setdefault(tuple(_account(outcome)), outcome)
    for number, (account, outcome) in enumerate(accounts.items(), 1):
        if len(accounts) > 1:
            file, line = outcome.loss
            yield f"Model {number}, with the loss at {shown(file, home)}:{line}"
        yield from account
    if any(outcome.verdict and outcome.verdict.word == "overfitting" for outcome in outcomes):
        yield "What gained most for this archive's network on 1,000 MNIST images:"
        for remedy in REMEDIES:
            yield f"  +{remedy.gain} points from {remedy.what} (tf1_scripts/{remedy.script}.py)"
    slips = findings(outcomes, home)
    yield from (f"{slip.file}:{slip.line}: {slip.kind}: {slip.message}" for slip in slips)
    if not slips:
        yield "No slips found."


def _account(outcome: Outcome) -> Iterator[str]:
    gap = outcome.gap
    if not gap:
        yield f"No gap to measure: {outcome.no_gap}."
    elif outcome.verdict is not verdict.NOT_FINITE:
        yield f"After {outcome.steps:,} steps: {_figures(gap)}."
        yield _rows(gap)
    if outcome.verdict:
        yield f"Verdict: {outcome.verdict.word}: {outcome.verdict.reason}."
    if gap:
        step = verdict.lowest_step(gap)
        loss, count = gap.curve[step]["test"].mean.loss, len(gap.curve[step]["test"])
        yield (
            f"Lowest held-out loss: {loss:.4g} at step {step:,} "
            f"(of {len(gap.curve)} steps, each measured on {count:,} rows)."
        )


def _figures(gap: Gap) -> str:
    train, test = gap.final["train"].mean, gap.final["test"].mean
    points = measurements.gap(train.accuracy, test.accuracy)
    if points is None:
        name = gap.scorer.loss_name.replace("_", " ")
        return f"train loss {train.loss:.4g}, held-out loss {test.loss:.4g} (mean {name})"
    return (
        f"train accuracy {train.accuracy:.2%}, held-out accuracy {test.accuracy:.2%}, "
        f"gap {points:.2f} points"
    )


def _rows(gap: Gap) -> str:
    train, test = (len(gap.final[name]) for name in ("train", "test"))
    of_train = (
        f"all {train:,}"
        if train >= gap.trained_rows
        else f"a sample of {train:,} of the {gap.trained_rows:,}"
    )
    of_test = f"{test:,}" if test == gap.held_out_rows else f"a sample of {test:,}"
    return f"Measured on {of_train} rows trained on, and {of_test} rows from {gap.origin}."
