"""Each row's loss and accuracy, free of the script's own penalties, sums and NaNs."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tf1_scripts.diagnosis.graph import losses, walk
from tf1_scripts.diagnosis.watch.layout import NoGap
from tf1_scripts.lab.train.measurements import Score

Array = NDArray[Any]
_SMALLEST = float(np.finfo(np.float32).tiny)
_LAST_DIGIT = float(np.finfo(np.float32).epsneg)  # a sigmoid nearer to 1 than this is 1


@dataclass(frozen=True)
class Scores:
    losses: Array  # one for each row
    hits: Array | None  # the share of each row's answers that are right
    # Where each row has one class: which it is, and which the model gives it.
    classes: Array | None = None
    guesses: Array | None = None

    def __getitem__(self, rows: Any) -> Scores:
        parts: Any = [None if part is None else part[rows] for part in vars(self).values()]
        return Scores(*parts)

    def __len__(self) -> int:
        return len(self.losses)

    @property
    def mean(self) -> Score:
        accuracy = None if self.hits is None else float(self.hits.mean())
        return Score(float(self.losses.mean()), accuracy)


def joined(parts: list[Scores]) -> Scores:
    fields: Any = zip(*(vars(part).values() for part in parts), strict=True)
    arrays: Any = [None if any(a is None for a in each) else np.hstack(each) for each in fields]
    return Scores(*arrays)


def described(scores: Scores) -> str:
    loss, accuracy = scores.mean
    return f"a loss of {loss:.4g}" if accuracy is None else f"{accuracy:.2%}"


def is_clearly_better(one: Scores, other: Scores, points: float = 3) -> bool:
    """By more than chance, and by `points` of accuracy or, with no accuracy, half the loss."""
    if not np.isfinite(one.mean.loss):
        return False
    if one.hits is not None and other.hits is not None:
        gain = one.hits.mean() - other.hits.mean()
        return bool(gain > max(points / 100, noise(one.hits, other.hits)))
    return not 2 * one.mean.loss >= other.mean.loss


def noise(*samples: Array) -> float:
    """Twice the standard error of a mean, or of the difference of two."""
    return 2 * float(np.sqrt(sum(sample.var() / len(sample) for sample in samples)))


class Scorer:
    """Whether there is an accuracy, and of which sort, follows from the training rows' targets."""

    def __init__(self, criterion: losses.Criterion, prediction: Array, target: Array) -> None:
        self.form = criterion.form
        self.loss_name = "squared_error" if self.form == "values" else "cross_entropy"
        target = self._aligned(prediction, target)
        if self.form.startswith("softmax") and target.shape[1] == 1:
            raise NoGap("its softmax has one unit, so it gives one answer for all")
        are_bits = bool(np.isin(target, (0, 1)).all())
        is_one_hot = are_bits and target.shape[1] > 1 and bool((target.sum(1) == 1).all())
        is_squashed = losses.squashing(walk.behind(criterion.prediction.op)) is not None
        self.picks_one = self.form.startswith("softmax") or is_one_hot
        self.says_yes_or_no = are_bits and (self.form != "values" or is_squashed)
        self.is_one_hot, self.width = is_one_hot, target.shape[1]
        # What always giving the commonest, or the mean, answer would score.
        if self.picks_one:
            self.guess = float(np.bincount(target.argmax(1)).max() / len(target))
        elif self.says_yes_or_no:
            self.guess = float(np.maximum(target.mean(0), 1 - target.mean(0)).mean())
        else:
            mean = np.broadcast_to(target.mean(0), target.shape)
            is_logit = self.form.endswith("logits")
            with np.errstate(divide="ignore"):
                constant = np.log(mean) - np.log1p(-mean) if is_logit else mean
            self.guess = float(self._losses(np.nan_to_num(constant), target).mean())

    def __call__(self, prediction: Array, target: Array, rows: int) -> Scores:
        target = self._aligned(prediction, target)
        prediction = prediction.reshape(target.shape).astype(np.float64)
        if prediction.size % rows or (self.picks_one and len(prediction) % rows):
            raise NoGap("its prediction does not have one part for each row that is fed")
        by_row = self._losses(prediction, target).reshape(rows, -1).mean(1)
        if not (self.picks_one or self.says_yes_or_no):
            return Scores(by_row, None)
        classes = target.argmax(1) if self.picks_one else target.ravel().astype(int)
        guesses = self.decisions(prediction)
        hits = (classes == guesses).reshape(rows, -1).mean(1)
        return (
            Scores(by_row, hits, classes, guesses) if len(classes) == rows else Scores(by_row, hits)
        )

    def decisions(self, prediction: Array) -> Array:
        if self.picks_one:
            return np.asarray(prediction.reshape(-1, self.width).argmax(1))
        return (prediction.ravel() > (0 if self.form.endswith("logits") else 0.5)).astype(int)

    def _aligned(self, prediction: Array, target: Array) -> Array:
        """The targets as a matrix, with a column for each of the prediction's."""
        width = prediction.shape[-1] if prediction.ndim > 1 else 1
        if (
            self.form == "softmax logits"
            and target.dtype.kind == "i"
            and target.size != prediction.size
        ):
            return (target.reshape(-1, 1) == np.arange(width)).astype(np.float32)
        if target.size != prediction.size:
            raise NoGap("its prediction and its labels differ in size")
        return target.reshape(-1, width)

    def _losses(self, prediction: Array, target: Array) -> Array:
        match self.form:
            case "softmax logits":
                shifted = prediction - prediction.max(1, keepdims=True)
                logs = shifted - np.log(np.exp(shifted).sum(1, keepdims=True))
                return np.asarray(-(target * logs).sum(1))
            case "softmax":
                return np.asarray(-(target * np.log(np.maximum(prediction, _SMALLEST))).sum(1))
            case "sigmoid logits":
                return np.asarray(np.logaddexp(0, prediction) - target * prediction)
            case "sigmoid":
                yes, no = np.maximum(prediction, _SMALLEST), np.maximum(1 - prediction, _LAST_DIGIT)
                return np.asarray(-target * np.log(yes) - (1 - target) * np.log(no))
        return np.asarray(np.square(prediction - target))
