"""Sorts the runs that evaluate one model into evaluations, and keeps their rows."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.watch import rows, script_arrays
from tf1_scripts.diagnosis.watch.evaluations import FEW, MAX_ROWS, Arrays, Batch, Evaluation
from tf1_scripts.diagnosis.watch.layout import Layout
from tf1_scripts.diagnosis.watch.runs import Feeds
from tf1_scripts.diagnosis.watch.towers import Tower
from tf1_scripts.diagnosis.watch.trained_rows import TrainedRows

CLEAN = 0.1  # a held-out batch has less than this share of trained rows: real data has some twins
_MAX_EVALUATIONS = 40
_MAX_SETS_OF_A_LINE = 12
_MAX_SEARCHES = 300  # of the script's arrays, for the labels of a batch
_MAX_WIDE_SEARCHES = 20  # for those of a whole pass
_MAX_KEPT_VALUES = 2_000_000


class EvaluationLog:
    def __init__(self, trained: TrainedRows) -> None:
        self.labelled, self.unlabelled = rows.Sample(), rows.Sample()
        # What the script held when it first predicted on a batch, by a hash of its fingerprints.
        self._arrays: dict[int, Arrays] = {}
        self.is_incomplete = False  # the script evaluates on rows that are not recorded here
        self._trained = trained
        self._latest: dict[object, Evaluation] = {}  # by line, and by the set of that line
        self._current: dict[object, int] = {}
        self._searches = self._wide_searches = 0

    def __iter__(self) -> Iterator[Evaluation]:
        """The latest pass over each set, in the order in which they were made."""
        return iter(self._latest.values())

    def is_clean(self, evaluation: Evaluation) -> bool:
        """Whether it has held-out rows."""
        seen = self._trained.identities
        return any(
            seen.share_of(keys := batch.prints.identities) < CLEAN and seen.lacked(keys)
            for batch in evaluation.batches
        )

    def row(self, whole: int) -> rows.Row | None:
        return self.labelled.rows.get(whole) or self._trained.sample.rows.get(whole)

    def arrays_at(self, batch: Batch) -> Arrays:
        """Those that might be the labels of `batch`, or of a pass that begins with it."""
        return self._arrays.get(hash(tuple(batch.prints.inputs)), {})

    def record(
        self, new: Evaluation, line: object, layout: Layout | None, values: Feeds, call: places.Call
    ) -> None:
        """`new` describes the run. It is kept only if the run begins another pass."""
        columns = self._columns(new.tower, layout, values) if layout and new.tower else None
        batch, is_fresh = None, False
        if layout and new.tower and columns:
            batch, is_fresh = self._batch(new.tower, layout, columns, values)
            is_trained = self._trained.inputs.share_of(batch.prints.inputs) >= CLEAN
            if batch.labels is None and layout.are_amounts and is_trained:
                return
        else:
            self.is_incomplete = True
        part = self._current.get(line, 0)
        latest = self._latest.get((line, part))
        if not latest or latest.step != new.step:
            part, latest = 0, None
        elif part < _MAX_SETS_OF_A_LINE and (
            latest.round != new.round
            or (batch and latest.ends_before(batch, len(self._trained.identities)))
        ):
            part, latest = part + 1, None
        if not latest:
            latest, self._current[line] = new, part
            if last := self._latest.pop((line, part), None):
                new.follow(last)
            self._latest[line, part] = new
        if layout and batch:
            if is_fresh and batch.labels is None:
                self._search(layout, batch, call, is_first=not latest.batches)
            if batch.labels is None and not latest.batches:
                latest.names_nearby = call.names_nearby
            latest.add(batch)
        if len(self._latest) > _MAX_EVALUATIONS:
            del self._latest[next(iter(self._latest))]
            self.is_incomplete = True

    def _columns(self, tower: Tower, layout: Layout, values: Feeds) -> rows.Columns | None:
        """With the labels, if it has real ones."""
        if tower.labels is not None and (
            columns := layout.columns(values, tower.inputs + tower.labels)
        ):
            labels, last = columns[len(tower.inputs) :], self._trained.last_labels
            # Labels that a run does not need may be mere filling: zeros, or the training step's.
            if tower.needs_labels or all(
                not _is_uniform(new) and not np.array_equal(new, old)
                for new, old in zip(labels, last, strict=False)
            ):
                return columns
        return layout.columns(values, tower.inputs)

    def _batch(
        self, tower: Tower, layout: Layout, columns: rows.Columns, values: Feeds
    ) -> tuple[Batch, bool]:
        """With whether it has rows that are new."""
        columns = [column[:MAX_ROWS] for column in columns]
        prints, labels = layout.fingerprints(columns), columns[len(layout.inputs) :]
        digest = None
        if len(columns) == len(layout.feeds):
            new = self.labelled.add(prints.whole, columns, but=self._trained.sample.rows)
            digest = rows.fingerprints([column[None] for column in labels or columns])[0]
            self._trained.note_bad_values(layout, columns, new, is_training=False)
        else:
            new = self.unlabelled.add(prints.inputs, columns, but=self._trained.inputs.keys)
        results = {
            tensor: np.array(values[tensor])
            for tensor in (*tower.answers, *tower.figures, tower.hits)
            if tensor is not None and np.size(values[tensor]) <= _MAX_KEPT_VALUES
        }
        share = self._trained.identities.share_of(prints.identities)
        marks = Counter(rows.fingerprints([column[:100] for column in labels]) if labels else [0])
        odd_rows = marks.total() - max(marks.values())
        return Batch(prints, digest, odd_rows, share, results), bool(new) and share < 1

    def _search(self, layout: Layout, batch: Batch, call: places.Call, is_first: bool) -> None:
        """Only before the script has predictions for these rows, which would pass for labels."""
        is_wide = is_first and self._wide_searches < _MAX_WIDE_SEARCHES
        is_affordable = len(batch) >= FEW and self._searches < _MAX_SEARCHES
        if len(layout.labels) != 1 or not (is_wide or is_affordable):
            return
        self._searches += 1
        self._wide_searches += is_wide
        width = layout.criterion.prediction.shape[-1:].num_elements()
        found = self._arrays.setdefault(hash(tuple(batch.prints.inputs)), {})
        for name, array in script_arrays.find(call.frames):
            if layout.axes[layout.labels[0]] and array.ndim == 2:
                length, size = array.shape[::-1]
            else:
                length, size = len(array), array[0].size
            fits = size in (1, width, math.prod(layout.row_shapes[-1]))
            is_long_enough = length == len(batch) or (is_wide and length > len(batch))
            if fits and is_long_enough and array.size <= _MAX_KEPT_VALUES:
                with suppress(ValueError):
                    labels = layout.converted(len(layout.inputs), array)
                    if not np.array_equal(labels, self._trained.last_labels[0]):
                        found.setdefault(name, labels.copy())


def _is_uniform(labels: Any) -> bool:
    return bool((labels == labels[0]).all())
