"""Overfitting, underfitting, diverged or fine. The rules are stated in docs/diagnose.md."""

import math
from typing import NamedTuple

from tf1_scripts.diagnosis.measure import classes
from tf1_scripts.diagnosis.measure.gap import Gap
from tf1_scripts.diagnosis.measure.scores import noise

SLIGHT_POINTS = 1  # the margin of the claims in docs/results.md
CLEAR_POINTS = 3  # between article A's network on all the data (1.9), and on 10,000 images (5.2)
LOSS_RISE = 0.2
LOSS_RATIO = 1.5
MIN_ACCURACY = 0.8
MIN_EXPLAINED = 0.5
MIN_LEARNED = 0.25  # of the way from one answer for all to no mistakes
STILL_FALLING = 0.1  # of the train loss, over the second half of the steps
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
    if diverged := _diverged(gap):
        return diverged
    if gap.final["train"].hits is None:
        return _losses_apart(gap) or _rose(gap) or _underfit(gap) or _fine_regression()
    grade, words = _graded(gap)
    apart = Verdict("overfitting", words)
    if grade == "clear":
        return apart
    return _rose(gap) or _underfit(gap) or (apart if grade == "slight" else _fine(gap, words))


def _judged_by(gap: Gap) -> tuple[str, list[int], classes.Accuracy, classes.Accuracy]:
    train, test = gap.final["train"], gap.final["test"]
    balanced = classes.to_balance(train, test)
    name = "balanced accuracy" if balanced else "accuracy"
    return name, balanced, classes.accuracy(train, balanced), classes.accuracy(test, balanced)


def _graded(gap: Gap) -> tuple[str, str]:
    name, balanced, train, test = _judged_by(gap)
    points = round(100 * (train.value - test.value), 2)  # as it is printed
    chance = 200 * math.sqrt(train.variance + test.variance)
    subject = f"the gap in {name}" if balanced else "the gap"
    if points <= max(SLIGHT_POINTS, chance):
        why = f"not over {SLIGHT_POINTS}" if points <= SLIGHT_POINTS else "within chance"
        return "none", f"{subject} counts as none: {points:.2f} ± {chance:.2f} points is {why}"
    grade, limit = ("clear", CLEAR_POINTS) if points > CLEAR_POINTS else ("slight", SLIGHT_POINTS)
    rule = f"the rule: over {limit}, and over twice its standard error"
    return grade, f"{subject} is {grade}, {points:.2f} points ({rule})"


def _diverged(gap: Gap) -> Verdict | None:
    first, last = (gap.curve[step]["train"].mean.loss for step in (0, max(gap.curve)))
    if last > 2 * first and _underfit(gap):
        rule = "the rule: more than doubled, and a poor fit"
        return Verdict("diverged", f"the train loss rose from {first:.4g} to {last:.4g} ({rule})")
    return None


def _losses_apart(gap: Gap) -> Verdict | None:
    train, test = gap.final["train"], gap.final["test"]
    fitted, unseen = train.mean.loss, test.mean.loss
    floor = max(noise(train.losses, test.losses), NEGLIGIBLE * gap.scorer.guess)
    if unseen > LOSS_RATIO * fitted and unseen - fitted > floor:
        rule = f"the rule: over {LOSS_RATIO} times, by over twice the standard error"
        figures = f"the held-out loss is {unseen:.4g}, and the train loss {fitted:.4g}"
        return Verdict("overfitting", f"{figures} ({rule})")
    return None


def _rose(gap: Gap) -> Verdict | None:
    if gap.is_restored:  # the script has left the last step's weights behind
        return None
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
        figures = (
            f"the train loss is {loss:.4g}, and always guessing the mean gives about {guess:.2g}"
        )
        return Verdict("underfitting", f"{figures} (the rule: over half of that)")
    if accuracy is None:
        return None
    name, balanced, (accuracy, _), _ = _judged_by(gap)
    if sizes := classes.counts(gap.final["train"]).values():
        guess = 1 / len(balanced) if balanced else max(sizes) / sum(sizes)
    figure = f"its train {name} is only {accuracy:.2%}"
    if accuracy < guess + MIN_LEARNED * (1 - guess):
        return Verdict("underfitting", f"{figure}, and one answer for all gets {guess:.0%}")
    halfway = max(step for step in gap.curve if step <= max(gap.curve) / 2)
    before, last = (gap.curve[step]["train"].mean.loss for step in (halfway, max(gap.curve)))
    if accuracy < MIN_ACCURACY and last < (1 - STILL_FALLING) * before:
        return Verdict("underfitting", f"{figure}, and its loss was still falling: train longer")
    return None


def _fine(gap: Gap, words: str) -> Verdict:
    name, _, train, _ = _judged_by(gap)
    if train.value >= MIN_ACCURACY:
        return Verdict("fine", words)
    doubt = "whether the data is that noisy or the model too weak cannot be told from one run"
    return Verdict("no overfitting", f"{words}. Train {name} stays at {train.value:.2%}; {doubt}")


def _fine_regression() -> Verdict:
    fit = "the train loss is under half that of guessing the mean"
    return Verdict(
        "fine", f"{fit}, and the held-out loss is not clearly over {LOSS_RATIO} times it"
    )
