"""Overfitting, underfitting, diverged or fine. The rules are stated in docs/diagnose.md."""

import math
from typing import NamedTuple

from tf1_scripts.diagnosis.measure.gap import Gap
from tf1_scripts.diagnosis.measure.scores import noise

GAP_POINTS = 3  # between article A's network on all the data (1.9), and on 10,000 images (5.3)
LOSS_RISE = 0.2
LOSS_RATIO = 1.5
MIN_ACCURACY = 0.8
MIN_EXPLAINED = 0.5
NEGLIGIBLE = 0.01  # of the loss of a constant guess: two losses this close are both as good as 0


class Verdict(NamedTuple):
    word: str
    reason: str


NOT_FINITE = Verdict("diverged", "its weights or its loss are no longer finite numbers")


def lowest_step(gap: Gap) -> int:
    losses = {step: both["test"].mean.loss for step, both in gap.curve.items()}
    return min(losses, key=lambda step: losses[step] if math.isfinite(losses[step]) else math.inf)


def judge(gap: Gap) -> Verdict:
    if not all(math.isfinite(scores.mean.loss) for scores in gap.final.values()):
        return NOT_FINITE
    return _diverged(gap) or _apart(gap) or _rose(gap) or _underfit(gap) or _fine(gap)


def _diverged(gap: Gap) -> Verdict | None:
    first, last = (gap.curve[step]["train"].mean.loss for step in (0, max(gap.curve)))
    if last > 2 * first and _underfit(gap):
        rule = "the rule: more than doubled, and a poor fit"
        return Verdict("diverged", f"the train loss rose from {first:.4g} to {last:.4g} ({rule})")
    return None


def _apart(gap: Gap) -> Verdict | None:
    train, test = gap.final["train"], gap.final["test"]
    if train.hits is not None and test.hits is not None:
        points = round(100 * (train.hits.mean() - test.hits.mean()), 2)  # as it is printed
        if points > max(GAP_POINTS, 100 * noise(train.hits, test.hits)):
            rule = f"the rule: over {GAP_POINTS}, and over twice its standard error"
            return Verdict("overfitting", f"the gap is {points:.2f} points ({rule})")
        return None
    fitted, unseen = train.mean.loss, test.mean.loss
    floor = max(noise(train.losses, test.losses), NEGLIGIBLE * gap.scorer.guess)
    if unseen > LOSS_RATIO * fitted and unseen - fitted > floor:
        rule = f"the rule: over {LOSS_RATIO} times, by over twice the standard error"
        figures = f"the held-out loss is {unseen:.4g}, and the train loss {fitted:.4g}"
        return Verdict("overfitting", f"{figures} ({rule})")
    return None


def _rose(gap: Gap) -> Verdict | None:
    best, last = gap.curve[lowest_step(gap)], gap.curve[max(gap.curve)]
    rises, lowest = last["test"].losses - best["test"].losses, best["test"].mean.loss
    floor = NEGLIGIBLE * (gap.scorer.guess if last["test"].hits is None else 1)
    if rises.mean() > max(LOSS_RISE * lowest, noise(rises), floor) and last[
        "train"
    ].mean.loss < min(best["train"].mean.loss, last["test"].mean.loss):
        rise = f"the held-out loss rose from {lowest:.4g} to {last['test'].mean.loss:.4g}"
        rule = f"the rule: by over {LOSS_RISE:.0%}, and over twice the standard error"
        return Verdict("overfitting", f"{rise} while the train loss fell below it ({rule})")
    return None


def _underfit(gap: Gap) -> Verdict | None:
    (loss, accuracy), guess = gap.final["train"].mean, gap.scorer.guess
    if accuracy is None and loss > (1 - MIN_EXPLAINED) * guess:
        figures = f"the train loss is {loss:.4g}, and always guessing the mean gives {guess:.4g}"
        return Verdict("underfitting", f"{figures} (the rule: over half of that)")
    if accuracy is not None and (accuracy < MIN_ACCURACY or accuracy <= guess < 1):
        rule = f"the rule: under {MIN_ACCURACY:.0%}, or no better than one answer for all"
        return Verdict("underfitting", f"it gets only {accuracy:.2%} of its training rows ({rule})")
    return None


def _fine(gap: Gap) -> Verdict:
    if gap.final["train"].hits is None:
        fit = "the train loss is under half that of guessing the mean"
        apart = f"the held-out loss is not clearly over {LOSS_RATIO} times as large"
    else:
        fit = f"train accuracy is at least {MIN_ACCURACY:.0%}"
        apart = f"the gap is not clearly over {GAP_POINTS} points"
    rise = f"the held-out loss has not clearly risen by {LOSS_RISE:.0%}"
    return Verdict("fine", f"{fit}, {apart}, and {rise}")
