"""The lines that end a diagnosis."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from tf1_scripts.diagnosis.measure import classes, verdict
from tf1_scripts.diagnosis.measure.gap import Gap
from tf1_scripts.diagnosis.measure.scores import described
from tf1_scripts.diagnosis.outcome import Assessment, Finding
from tf1_scripts.lab.train import measurements

NO_TRAINING = "No gap to measure: no session ran a training step that was built in this script."


def findings(outcomes: Sequence[Assessment], home: Path) -> list[Finding]:
    """One of a kind for each line, with files named from the folder `home`."""
    found: dict[object, Finding] = {}
    for outcome in outcomes:
        for finding in outcome.findings:
            found.setdefault(finding[:3], finding._replace(file=shown(finding.file, home)))
    return list(found.values())


def shown(path: str | Path, home: Path) -> str:
    return str(path).removeprefix(f"{home}{os.sep}")


def lines(outcomes: Sequence[Assessment], home: Path, command: str) -> Iterator[str]:
    """`command` is the script and its arguments, as they are typed."""
    if not outcomes:
        yield NO_TRAINING
        return
    # The two halves of a GAN have the same to say.
    accounts: dict[tuple[str, ...], Assessment] = {}
    for outcome in outcomes:
        accounts.setdefault(tuple(_account(outcome)), outcome)
    for number, (account, outcome) in enumerate(accounts.items(), 1):
        if len(accounts) > 1:
            file, line = outcome.loss
            yield f"Model {number}, with the loss at {shown(file, home)}:{line}"
        yield from account
    if command and any(o.verdict and o.verdict.word == "overfitting" for o in outcomes):
        yield f"To measure what would help this script: python tf1_scripts/remedy.py {command}"
    slips = findings(outcomes, home)
    yield from (f"{slip.file}:{slip.line}: {slip.kind}: {slip.message}" for slip in slips)
    if not slips:
        yield "No slips found."
    yield from dict.fromkeys(failure for outcome in outcomes for failure in outcome.failures)


def _account(outcome: Assessment) -> Iterator[str]:
    gap = outcome.gap
    if not gap:
        yield f"No gap to measure: {outcome.no_gap}."
    elif outcome.is_finite:
        yield f"After {outcome.steps:,} steps: {_figures(gap)}."
        yield f"Measured on {gap.rows['train']}, and on {gap.rows['test']}."
        yield from _by_class(gap)
        for scores, rows in gap.others:
            yield f"Also held out, and no part of the verdict: {described(scores)} on {rows}."
        yield from outcome.notes
    if outcome.verdict:
        yield f"Verdict: {outcome.verdict.word}: {outcome.verdict.reason}."
    if gap and outcome.is_finite:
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


def _by_class(gap: Gap) -> Iterator[str]:
    train, test = gap.final["train"], gap.final["test"]
    if balanced := classes.to_balance(train, test):
        fitted, unseen = (classes.accuracy(each, balanced).value for each in (train, test))
        yield f"Unequal classes. Balanced accuracy: train {fitted:.2%}, held-out {unseen:.2%}."
        counts, recalls = classes.counts(test), classes.recalls(test)
        each = (f"{name}: {recalls[name]:.1%} of {counts[name]:,}" for name in counts)
        yield f"Held-out recall by class: {'; '.join(each)}."
