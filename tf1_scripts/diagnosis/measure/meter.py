"""Scores rows on a copy of one trained model."""

import itertools
import math
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from tf1_scripts.diagnosis import tensorflow
from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.diagnosis.graph.modes import Settings
from tf1_scripts.diagnosis.measure import evaluation_mode, scores
from tf1_scripts.diagnosis.measure.scores import Scorer, Scores
from tf1_scripts.diagnosis.measure.twin import Twin, twin
from tf1_scripts.diagnosis.watch.layout import NoGap
from tf1_scripts.diagnosis.watch.rows import Row
from tf1_scripts.diagnosis.watch.snapshots import Weights
from tf1_scripts.diagnosis.watch.training import Training

CHUNK = 500  # rows at a time


class Meter:
    """Each method may raise NoGap."""

    def __init__(self, training: Training) -> None:
        if not training.layout:
            raise NoGap(training.no_gap)
        # One may be the step at which the script crashed.
        if training.steps_without_rows > 1 or not training.train_rows.rows:
            raise NoGap("its feeds do not have one row for each example")
        self.training, self.layout = training, training.layout
        self.rows = training.train_rows.shuffled()
        self.settings = evaluation_mode.settings(training, self.layout)
        self.batch_size, self._is_fixed = CHUNK, False
        with twin(self.layout, self.settings) as copy:
            self._find_batch_size(copy)
            chunks = list(itertools.islice(self._chunks(self.rows), CHUNK // self.batch_size + 1))
            outputs = [copy.predict(chunk) for chunk in chunks]
            self.shapes = [output.shape for output in outputs[0]]
            alike = [pair for pair in outputs if pair[0].shape[1:] == self.shapes[0][1:]]
            stacked = (np.concatenate([np.atleast_1d(pair[i]) for pair in alike]) for i in (0, 1))
            self.scorer = Scorer(self.layout.criterion, *stacked)
            self._check_rows_are_examples(copy, chunks[0])
        answers = self.shapes[0][:-1] if self.scorer.form.startswith("softmax") else self.shapes[0]
        if training.model.is_masked and math.prod(answers) > len(chunks[0]):
            raise NoGap("its loss weighs or masks the parts of a sequence or an image")

    def load(self, copy: Twin, weights: Weights) -> None:
        copy.load(weights, next(self._chunks(self.rows)))

    def score(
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

    def final(
        self, rows: Sequence[Row], settings: Settings | None = None, keep_dropout: bool = False
    ) -> Scores:
        with twin(self.layout, {**self.settings, **(settings or {})}, keep_dropout) as copy:
            self.load(copy, self.training.final)
            return self.score(copy, rows)

    def _find_batch_size(self, copy: Twin) -> None:
        """Many graphs take only the batch size that they were trained with."""
        tensors = [op.outputs[0] for op in self.layout.feeds] + [self.layout.criterion.prediction]
        if all(shape is None or None in shape for shape in map(walk.shape, tensors)):
            with suppress(tensorflow.v1().errors.InvalidArgumentError):
                self.load(copy, self.training.final)
                copy.predict(next(self._chunks(self.rows)))
                return
        self.batch_size, self._is_fixed = max(self.training.batch_sizes), True
        self.load(copy, self.training.final)

    def _check_rows_are_examples(self, copy: Twin, chunk: list[Row]) -> None:
        """The order of examples makes no difference to their mean loss. That of time steps does."""
        first, again, turned = (
            self.score(copy, rows).mean.loss for rows in (chunk, chunk, chunk[::-1])
        )
        if first == again and not math.isclose(first, turned, rel_tol=1e-3, abs_tol=1e-6):
            raise NoGap("the rows that it is fed are not separate examples")

    def _chunks(self, rows: Sequence[Row]) -> Iterator[list[Row]]:
        """Rows of one shape go together. A graph with a fixed batch size leaves out the rest."""
        waiting: dict[object, list[Row]] = defaultdict(list)
        count = 0
        for row in rows:
            key = tuple([part.shape for part in row])
            waiting[key].append(row)
            if len(waiting[key]) == self.batch_size:
                count += 1
                yield waiting.pop(key)
        if not self._is_fixed:
            yield from waiting.values()
        elif not count:
            raise NoGap("it has fewer distinct rows than the one batch size that its graph takes")
