"""Scores each snapshot on both sets, in a small share of the time that the script took."""

import itertools
import math
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tf1_scripts.diagnosis import tensorflow
from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.modes import Settings
from tf1_scripts.diagnosis.graph.walk import Op
from tf1_scripts.diagnosis.measure import held_out, scores
from tf1_scripts.diagnosis.measure.scores import Scorer, Scores
from tf1_scripts.diagnosis.measure.twin import Twin, twin
from tf1_scripts.diagnosis.watch.layout import Layout, NoGap
from tf1_scripts.diagnosis.watch.rows import Row
from tf1_scripts.diagnosis.watch.snapshots import Weights
from tf1_scripts.diagnosis.watch.training import Training

CHUNK = 500
# The final figures, and the curves, may each take this share of the training's time.
TIME_SHARE, MIN_SECONDS = 0.03, 2.0
MIN_FINAL_ROWS = {"train": 2_000, "test": 10_000}  # these are scored however long it takes
MIN_CURVE_POINTS = 8
MAX_CURVE_ROWS = 10_000

Both = dict[str, Scores]  # "train" and "test"


@dataclass(frozen=True)
class Gap:
    scorer: Scorer
    final: Both
    curve: dict[int, Both]  # by step; each on the same rows, which may be fewer than `final`'s
    trained_rows: int
    held_out_rows: int | None  # None if there were too many to keep
    origin: str  # of the held-out rows
    fingerprint: str  # of the rows trained on


class Meter:
    """Measures one training. Each method may raise NoGap."""

    def __init__(self, training: Training) -> None:
        if not training.layout:
            raise NoGap(training.no_gap)
        self.training = training
        self.layout: Layout = training.layout
        self.rows = training.train_rows.shuffled()
        self.settings = self._evaluation_mode()
        self._size, self._is_fixed = CHUNK, False
        with twin(self.layout, self.settings) as copy:
            self._find_batch_size(copy)
            outputs = [
                copy.predict(c)
                for c in itertools.islice(self._chunks(self.rows), 2_000 // self._size + 1)
            ]
        first, target = outputs[0]
        self.shapes = first.shape, target.shape
        alike = [pair for pair in outputs if pair[0].shape[1:] == first.shape[1:]]
        predictions, targets = (
            [np.atleast_1d(a) for a in side] for side in zip(*alike, strict=True)
        )
        self.scorer = Scorer(
            self.layout.criterion, np.concatenate(predictions), np.concatenate(targets)
        )
        count = len(next(self._chunks(self.rows)))
        if training.model.is_weighted and math.prod(first.shape[:-1]) > count:
            raise NoGap("its loss weighs or masks the parts of a sequence or an image")

    def gap(self, held: held_out.HeldOut) -> Gap:
        training, sets = self.training, {"train": self.rows, "test": held.rows}
        budget = max(TIME_SHARE * training.seconds, MIN_SECONDS)
        with twin(self.layout, self.settings) as copy:
            self._load(copy, training.final)
            start = time.monotonic()
            final = {
                name: self._score(copy, sets[name], MIN_FINAL_ROWS[name], start + share * budget)
                for name, share in (("test", 0.75), ("train", 1))
            }
            speed = sum(map(len, final.values())) / max(time.monotonic() - start, 1e-6)
            steps = [step for step in training.snapshots.by_step if step < training.steps]
            affordable = int(speed * budget / 2)
            stride = math.ceil(len(steps) / max(affordable // CHUNK, MIN_CURVE_POINTS))
            steps = steps[::stride]
            count = min(max(affordable // len(steps), CHUNK), MAX_CURVE_ROWS)
            count = max(count // self._size, 1) * self._size
            curve = {}
            for step, weights in [(s, training.snapshots.by_step[s]) for s in steps] + [
                (training.steps, training.final)
            ]:
                self._load(copy, weights)
                curve[step] = {name: self._score(copy, rows[:count]) for name, rows in sets.items()}
        total = len(held.rows) if held.is_whole else None
        digest = f"{sum(training.trained.keys) % 2**64:016x}"
        return Gap(self.scorer, final, curve, len(training.trained), total, held.origin, digest)

    def final(self, rows: Sequence[Row], settings: Settings, keep_dropout: bool) -> Scores:
        with twin(self.layout, {**self.settings, **settings}, keep_dropout) as copy:
            self._load(copy, self.training.final)
            return self._score(copy, rows)

    def _evaluation_mode(self) -> dict[Op, Any]:
        """The script's own settings for evaluation, with each flag turned away from training."""
        training, prediction = self.training, self.layout.criterion.prediction.op
        settings = dict(training.settings)
        for evaluation in filter(training.is_clean, training.evaluations.values()):
            settings |= evaluation.settings
        # Variables come from each snapshot, and a scalar row is no setting.
        settings = {
            op: value
            for op, value in settings.items()
            if op.type not in walk.VARIABLES and op not in self.layout.feeds
        }
        masks = {dropout.mask for dropout in training.model.dropouts}
        start = training.snapshots.by_step[0]
        never_set = {
            variable
            for variable in self.layout.variables - training.model.trained
            if np.array_equal(start.get(variable, ()), training.final.get(variable, ()))
        } - modes.live([prediction], training.settings)
        for evaluation in training.evaluations.values():
            never_set -= evaluation.live

        def unfitness(trial: Settings) -> tuple[bool, int]:
            live = modes.live([prediction], trial)
            noise = {op for op in live if op.type.startswith("Random")} | (masks & live)
            # Averages that the script neither keeps nor uses are worse than a batch's own.
            return bool(never_set & live), len(noise) + len(modes.batch_statistics(live))

        flags = modes.flags(self.layout.ops)
        for flag in flags:
            usual = bool(modes.value(flag.outputs[0], {**training.settings, **settings}))
            settings[flag] = usual
        for flag in flags:
            options = [settings | {flag: settings[flag] ^ flip} for flip in (False, True)]
            settings = min(options, key=unfitness)
        return settings

    def _find_batch_size(self, copy: Twin) -> None:
        """Many graphs take only the batch size that they were trained with."""
        tensors = [op.outputs[0] for op in self.layout.feeds] + [self.layout.criterion.prediction]
        shapes = [walk.shape(tensor) for tensor in tensors]
        if not any(shape == [] or (shape and shape[0]) for shape in shapes):
            try:
                self._load(copy, self.training.final)
                copy.predict(next(self._chunks(self.rows)))
                return
            except tensorflow.v1().errors.InvalidArgumentError:
                pass
        self._size, self._is_fixed = max(self.training.batch_sizes), True
        self._load(copy, self.training.final)

    def _load(self, copy: Twin, weights: Weights) -> None:
        copy.load(weights, next(self._chunks(self.rows)))

    def _chunks(self, rows: Sequence[Row]) -> Iterator[list[Row]]:
        """Rows of one shape go together. A graph with a fixed batch size leaves out the rest."""
        waiting: dict[object, list[Row]] = defaultdict(list)
        count = 0
        for row in rows:
            key = tuple(part.shape for part in row)
            waiting[key].append(row)
            if len(waiting[key]) == self._size:
                count += 1
                yield waiting.pop(key)
        if not self._is_fixed:
            yield from waiting.values()
        elif not count:
            raise NoGap("it has fewer distinct rows than the one batch size that its graph takes")

    def _score(
        self, copy: Twin, rows: Sequence[Row], at_least: int = 0, deadline: float = math.inf
    ) -> Scores:
        parts, count = [], 0
        for chunk in self._chunks(rows):
            prediction, target = copy.predict(chunk)
            parts.append(self.scorer(prediction, target, len(chunk)))
            count += len(chunk)
            if count >= at_least and time.monotonic() > deadline:
                break
        return scores.joined(parts)
