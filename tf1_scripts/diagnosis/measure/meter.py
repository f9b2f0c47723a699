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
from tf1_scripts.diagnosis.measure import evaluation_mode, scores
from tf1_scripts.diagnosis.measure.scores import Array, Scorer, Scores
from tf1_scripts.diagnosis.measure.twin import Mode, Twin
from tf1_scripts.diagnosis.watch.layout import NoGap
from tf1_scripts.diagnosis.watch.rows import Row
from tf1_scripts.diagnosis.watch.snapshots import Weights
from tf1_scripts.diagnosis.watch.training import Training

CHUNK = 500  # rows at a time
PROBES = 2_000  # rows that stand for a whole set


class Meter:
    """Each method may raise NoGap. It is to be closed."""

    def __init__(self, training: Training) -> None:
        if not training.layout:
            raise NoGap(training.no_gap)
        if training.steps_without_rows or not training.rows.sample.rows:
            raise NoGap("its batches do not have one row for each example")
        self.training, self.layout = training, training.layout
        self.rows = training.rows.sample.shuffled()
        self.mode = evaluation_mode.of(training, self.layout)
        self._twins: dict[object, Twin] = {}
        self.batch_size, self.is_batch_fixed = CHUNK, False
        self._find_batch_size()
        chunks = list(itertools.islice(self._chunks(self.rows), CHUNK // self.batch_size + 1))
        outputs = [self.twin().predict(self._filled(self.rows, chunk)) for chunk in chunks]
        self.shapes = [output.shape for output in outputs[0]]
        alike = [pair for pair in outputs if pair[0].shape[1:] == self.shapes[0][1:]]
        stacked = (np.concatenate([pair[i] for pair in alike]) for i in (0, 1))
        self.scorer = Scorer(self.layout.criterion, *stacked)
        first = self._filled(self.rows, chunks[0])
        self._check_rows_are_examples(first)
        answers = self.shapes[0][:-1] if self.scorer.form.startswith("softmax") else self.shapes[0]
        if training.model.is_masked and math.prod(answers) > len(first):
            raise NoGap("its loss weighs or masks the parts of a sequence or an image")

    def close(self) -> None:
        while self._twins:
            self._twins.popitem()[1].close()

    def twin(self, weights: Weights | None = None, mode: Mode | None = None) -> Twin:
        """With the final weights and in evaluation mode, unless others are given."""
        mode = mode or self.mode
        key = *mode.settings.items(), *mode[1:]
        if key not in self._twins:
            self._twins[key] = Twin(self.training, mode)
        self._twins[key].load(weights or self.training.weights.final, self.first_rows)
        return self._twins[key]

    def training_mode(self, keeps_dropout: bool = False) -> Mode:
        """Batch norm takes the statistics of each batch."""
        return Mode(self.training.settings, keeps_dropout, "own batch")

    @property
    def first_rows(self) -> list[Row]:
        """One batch of the training rows."""
        rows = self.rows[: 2 * self.batch_size]
        return self._filled(rows, next(self._chunks(rows)))

    def score(
        self,
        rows: Sequence[Row],
        weights: Weights | None = None,
        mode: Mode | None = None,
        at_least: int = 0,
        deadline: float = math.inf,
    ) -> Scores:
        """In the order of `rows`. Past the deadline, `at_least` of them are enough."""
        copy, parts, places = self.twin(weights, mode), [], []
        for chunk in self._chunks(rows):
            batch = self._filled(rows, chunk)
            parts.append(self.scorer(*copy.predict(batch), len(batch))[: len(chunk)])
            places += chunk
            if len(places) >= at_least and time.monotonic() > deadline:
                break
        return scores.joined(parts)[np.argsort(places)]

    def predictions(self, rows: Sequence[Row], weights: Weights, mode: Mode | None) -> Array:
        """A row of numbers for each of `rows`, which have one shape."""
        copy, parts = self.twin(weights, mode), []
        for chunk in self._chunks(rows):
            batch = self._filled(rows, chunk)
            parts.append(copy.predict(batch)[0].reshape(len(batch), -1)[: len(chunk)])
        return np.concatenate(parts)

    def _find_batch_size(self) -> None:
        """Many graphs take only the batch size that they were trained with."""
        tensors = [*self.layout.feeds, self.layout.criterion.prediction]
        if all(shape is None or None in shape for shape in map(walk.shape, tensors)):
            with suppress(tensorflow.v1().errors.InvalidArgumentError):
                self.twin().predict(self.first_rows)
                self.twin().predict(self.first_rows[:2])
                return
        self.batch_size, self.is_batch_fixed = max(self.training.rows.batch_sizes), True

    def _check_rows_are_examples(self, batch: list[Row]) -> None:
        """The order of examples makes no difference to their mean loss. That of time steps does."""
        first, again, turned = (self.score(rows).mean.loss for rows in (batch, batch, batch[::-1]))
        if first == again and not math.isclose(first, turned, rel_tol=1e-3, abs_tol=1e-6):
            raise NoGap("the rows that it is fed are not separate examples")

    def _chunks(self, rows: Sequence[Row]) -> Iterator[list[int]]:
        """The places of rows of one shape."""
        if all(walk.row_size(tensor) for tensor in self.layout.feeds):
            yield from map(list, itertools.batched(range(len(rows)), self.batch_size, strict=False))
            return
        waiting: dict[object, list[int]] = defaultdict(list)
        for place, row in enumerate(rows):
            key = tuple([part.shape for part in row])
            waiting[key].append(place)
            if len(waiting[key]) == self.batch_size:
                yield waiting.pop(key)
        yield from waiting.values()

    def _filled(self, rows: Sequence[Row], chunk: list[int]) -> list[Row]:
        """A graph with a fixed batch size gets some rows twice."""
        size = self.batch_size if self.is_batch_fixed else len(chunk)
        return [rows[place] for place in itertools.islice(itertools.cycle(chunk), size)]
