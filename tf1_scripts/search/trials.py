"""Trains recipes on folds of the training rows, or on all of them, and stores each as a run."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.data import splitting
from tf1_scripts.lab.data.examples import Examples
from tf1_scripts.lab.options import StepOptions
from tf1_scripts.lab.output.recorder import Recorder, Run
from tf1_scripts.lab.run import train_all
from tf1_scripts.lab.train.measurements import Event, Finished, Measurement, Trained
from tf1_scripts.lab.train.schedule import Schedule
from tf1_scripts.lab.train.seeds import generator
from tf1_scripts.search import remedies
from tf1_scripts.search.subject import Recipe, Subject

FOLDS = 4
LARGEST_FOLD = 5000  # rows
_SOFTNESS = 0.2  # of the median margin. Of 0.1, 0.2 and 0.4, it chose best on trial runs
_HALVINGS = 7  # a run is measured at its end, at half of it, at a quarter, and so on

Merits = NDArray[np.float64]  # of each held-out row: 100 if it is right, or minus its loss


class Trial(NamedTuple):
    stage: str  # the name of its folder
    name: str
    recipe: Recipe
    steps: int
    seed: int = 0
    fold: int | None = None  # to hold out, from 1; with None, the subject's own held-out set
    share: float = 1  # of the training rows


@dataclass
class Tried:
    arm: Arm
    merits: dict[int, Merits] = field(default_factory=dict)  # by step
    # To rank by. A row near the boundary counts as partly right, which takes out much of the luck.
    soft_merits: dict[int, Merits] = field(default_factory=dict)
    is_finished: bool = False  # and not diverged
    final: Measurement | None = None  # kept only if no fold was held out
    seconds_a_step: float = np.inf


class _Passes(Schedule):
    """Every batch is whole, since a lifted loss would count the padding of a short one."""

    def batches(self, seed: int) -> Iterator[NDArray[np.int64]]:
        chance, waiting = generator(seed, "batches"), np.empty(0, np.int64)
        while True:
            if len(waiting) < self.batch_size:
                waiting = np.concatenate([waiting, chance.permutation(self.train_size)])
            batch, waiting = waiting[: self.batch_size], waiting[self.batch_size :]
            yield batch

    def next_measurement(self, step: int) -> int:
        # Nothing is learnt by heart before each row has been seen once.
        earliest = min(self.steps, max(step + 1, self.train_size // self.batch_size))
        return min(at for n in range(_HALVINGS) if (at := self.steps >> n) >= earliest)

    def is_milestone(self, step: int, count: int) -> bool:
        return step == self.steps


@dataclass(frozen=True, kw_only=True)
class _Options(StepOptions):
    learning_rate: float = 0  # the subject's optimizer has its own
    stage: str  # so that compare.py keeps the control on folds apart from that on all rows
    remedies: str
    fold: int | None

    def schedule(self, train_size: int, test_size: int) -> Schedule:
        return _Passes(self.steps, self.batch_size, train_size, self.steps, self.steps, None)

    def settings(self) -> dict[str, Any]:
        unused = "learning_rate", "evaluate_every"
        return {name: value for name, value in super().settings().items() if name not in unused}


class Trials:
    def __init__(self, subject: Subject, folder: Path, threads: int = 0) -> None:
        self._subject, self._folder, self._threads = subject, folder, threads

    @cached_property
    def folds(self) -> list[tuple[splitting.Rows, splitting.Rows]]:
        """The rows to keep, and those to hold out."""
        train = self._subject.arm.train
        count = max(FOLDS, len(train) // LARGEST_FOLD)
        each = splitting.folds(_strata(train), splitting.copies(train.inputs), count)
        held = (each == fold for fold in range(1, FOLDS + 1))
        return [(np.flatnonzero(~rows), np.flatnonzero(rows)) for rows in held]

    def run(self, trials: Sequence[Trial]) -> list[Tried]:
        recorders = [self._recorder(trial) for trial in trials]
        tried = {recorder: Tried(recorder.arm) for recorder in recorders}
        last_seen: dict[Recorder, float] = {}

        def note(recorder: Recorder, event: Event) -> None:
            one, now = tried[recorder], time.monotonic()
            match event:
                case Trained(_, losses):
                    seconds = (now - last_seen.get(recorder, -np.inf)) / len(losses)
                    if len(losses) >= recorder.schedule.steps // 8 or len(losses) >= 50:
                        one.seconds_a_step = min(one.seconds_a_step, seconds)
                    last_seen[recorder] = now
                case Measurement():
                    both = self._merits(event, recorder.arm.test)
                    one.merits[event.step], one.soft_merits[event.step] = both
                case Finished(final):
                    one.is_finished = True
                    one.final = None if recorder.result.options.get("fold") else final
                    recorder.reported = None  # or every trial's weights would stay in memory

        if recorders:
            train_all(recorders, note)
        return list(tried.values())

    def _recorder(self, trial: Trial) -> Recorder:
        subject = self._subject
        train, test, rows = subject.arm.train, subject.arm.test, len(subject.arm.train)
        if trial.fold:
            kept, held = self.folds[trial.fold - 1]
            train, rows = train[kept], min(len(kept) for kept, _ in self.folds)
            test = replace(subject.arm.train[held], origin=f"training rows of fold {trial.fold}")
        elif trial.share < 1:
            chosen = generator(trial.seed, "share").permutation(rows)
            train = train[chosen[: (rows := max(1, round(trial.share * rows)))]]
        batch_size = subject.batch_size if subject.is_batch_fixed else min(subject.batch_size, rows)
        if (drawn := trial.steps * batch_size) < len(train):  # the rest would be scored as trained
            train = train[generator(trial.seed, "drawn").permutation(len(train))[:drawn]]
        if len(train) < batch_size:
            train = train[np.arange(batch_size) % len(train)]
        arm = remedies.applied({**trial.recipe, "steps": trial.steps}, subject)
        if subject.has_classes:
            arm = replace(arm, objective=replace(arm.objective, margins=_margins))
        options = _Options(
            steps=trial.steps,
            batch_size=batch_size,
            seed=subject.seed + trial.seed,
            threads=self._threads,
            stage=trial.stage,
            remedies=remedies.spelt(trial.recipe),
            fold=trial.fold,
        )
        last = f"fold{trial.fold}" if trial.fold else f"seed{trial.seed}"
        folder = self._folder / trial.stage / last
        run = Run(subject.name, subject.code, options, [trial.name], folder)
        return Recorder(replace(arm, name=trial.name, train=train, test=test), run)

    def _merits(self, measurement: Measurement, held_out: Examples) -> tuple[Merits, Merits]:
        from scipy.special import expit  # imported here: it would slow --help

        if not (guesses := measurement.guesses):
            assert measurement.losses is not None
            return (merits := -measurement.losses.astype(float)), merits
        points = np.full(len(held_out), 100.0)
        if self._subject.is_balanced:
            counts = np.bincount(held_out.targets)
            points *= len(points) / np.count_nonzero(counts) / counts[held_out.targets]
        width = _SOFTNESS * np.median(np.abs(guesses.margins)) or 1
        is_right = guesses.classes == held_out.targets
        return points * is_right, points * expit(guesses.margins / width)


def _margins(logits: tf.Tensor, labels: tf.Tensor) -> tf.Tensor:
    if logits.shape[1] == 1:
        return logits[:, 0] * (2 * tf.cast(labels, tf.float32) - 1)
    is_right = tf.one_hot(labels, logits.shape[1], True, False)
    right, other = (tf.where_v2(each, logits, -np.inf) for each in (is_right, ~is_right))
    return tf.reduce_max(right, 1) - tf.reduce_max(other, 1)


def _strata(examples: Examples) -> NDArray[Any]:
    return examples.targets.reshape(len(examples), -1)[:, 0]
