"""The record of one model's training: its steps, rows and weights, and how it was evaluated."""

import time
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.model import Model
from tf1_scripts.diagnosis.graph.modes import Settings
from tf1_scripts.diagnosis.graph.walk import Op
from tf1_scripts.diagnosis.watch import rows, snapshots, towers
from tf1_scripts.diagnosis.watch.layout import Layout, NoGap
from tf1_scripts.diagnosis.watch.runs import Feeds, Plan

CLEAN = 0.1  # a held-out batch has less than this share of trained rows: real data has some twins
MAX_EVALUATIONS = 20
MAX_EVALUATED_ROWS = 100_000  # fingerprints of one evaluation
MAX_GROWTHS = 50


@dataclass
class Evaluation:
    """The latest runs that one line of the script made of the model, without training it."""

    stack: places.Stack
    is_validation: bool  # made by Keras's `fit`
    plan: Plan
    settings: Settings
    step: int
    is_labelled: bool = False
    batches: list[list[int]] = field(default_factory=list)  # fingerprints; none if not fed
    size: int = 0

    @property
    def keys(self) -> set[int]:
        return {key for batch in self.batches for key in batch}

    @cached_property
    def live(self) -> set[Op]:
        return modes.live(self.plan.fetched, self.settings)


class Training:
    def __init__(
        self, session: Any, loss: tuple[Op, ...], trained: Collection[Op], plan: Plan, feeds: Feeds
    ) -> None:
        self.session = session  # None once the weights are final
        self.plan = plan
        self.model = Model(loss, trained, feeds, [op for op in feeds if np.ndim(feeds[op])])
        self.settings = _settings(session, plan, _scalars(feeds))
        self.steps = 0
        self.seconds = 0.0
        self._started = time.monotonic()
        self.growths: list[tuple[int, range]] = []  # a step, and the ids of the ops added after it
        self._version = self.model.graph.version
        self.evaluations: dict[object, Evaluation] = {}
        self.evaluates_elsewhere = False  # on data that reaches its weights by another way
        self.was_restored = False  # in mid-training, so its weights may have forgotten some rows

        self.trained = rows.Seen()
        self.rows_fed = 0
        self.batch_sizes: set[int] = set()
        self.train_rows, self.other_rows = rows.Sample(), rows.Sample()
        self.steps_without_rows = 0
        self._trained_inputs = rows.Seen()  # if the labels are part of a row's fingerprint
        self._last_labels: rows.Columns = []
        self.snapshots = snapshots.Snapshots()
        self.layout: Layout | None = None
        self.no_gap = ""
        try:
            self.layout = Layout(self.model, feeds)
        except NoGap as reason:
            self.no_gap = str(reason)

        start = snapshots.read(session, self.model.trained)
        self.equal_at_start = {v: a.flat[0] for v, a in start.items() if a.size and not np.ptp(a)}
        self.final: snapshots.Weights = {}
        self._kept_at: int | None = None

    def step(self, feeds: Feeds) -> None:
        """Called before each training step."""
        self._note_growth()
        if layout := self.layout:
            if self.steps >= self.snapshots.due:
                self.snapshots.add(self.steps, snapshots.read(self.session, layout.variables))
            if columns := layout.columns(feeds, layout.feeds):
                self._train_on(layout, columns)
            else:
                self.steps_without_rows += 1
        self.steps += 1

    def other_run(self, session: Any, plan: Plan, feeds: Feeds) -> None:
        """Called before each run on its weights that trains nothing."""
        self._note_growth()
        if plan.restores and session is self.session:
            self.was_restored = True
        if plan.ops.isdisjoint(self.model.trained) and not self.model.data.issubset(feeds):
            return
        if self.layout and feeds.keys().isdisjoint(self.layout.inputs):
            feeds = towers.as_if_fed_to_training(self.layout, feeds)
        inputs = self.layout and self.layout.columns(feeds, self.layout.inputs)
        if not inputs and not plan.products:
            return
        evaluation, source = self._evaluation(session, plan, feeds)
        if not (self.layout and inputs):
            self.evaluates_elsewhere = True
            return
        layout, columns = self.layout, self.layout.columns(feeds, self.layout.feeds)
        if columns and (plan.ops.issuperset(layout.labels) or self._are_real(columns)):
            evaluation.is_labelled = True
            keys = layout.fingerprints(columns)
            self.other_rows.add(keys, columns, self.trained.lacked(keys), source)
        else:
            keys = layout.fingerprints(inputs)
            if self._trained_inputs.share_of(keys) >= CLEAN:
                return
        if evaluation.size < MAX_EVALUATED_ROWS:
            evaluation.batches.append(keys[:MAX_EVALUATED_ROWS])
            evaluation.size += len(evaluation.batches[-1])

    def keep_weights(self) -> None:
        """These weights are the final ones, unless this training takes another step."""
        if self._kept_at != self.steps:
            variables = self.model.trained | (self.layout.variables if self.layout else set())
            self.final = snapshots.read(self.session, variables)
            self._kept_at, self.seconds = self.steps, time.monotonic() - self._started

    def end(self) -> None:
        """Called while the session still holds the weights."""
        if self.session:
            self.keep_weights()
            self.session = None

    def is_clean(self, evaluation: Evaluation) -> bool:
        """Whether it has held-out rows. One line may go through both sets, so a batch is enough."""
        return any(
            self.trained.share_of(batch) < CLEAN and self.trained.lacked(batch)
            for batch in evaluation.batches
        )

    def _train_on(self, layout: Layout, columns: rows.Columns) -> None:
        keys, inputs = layout.fingerprints(columns), len(layout.inputs)
        self.trained.add(keys)
        if layout.identifying > inputs:
            self._trained_inputs.add(rows.fingerprints(columns[:inputs]))
        self.train_rows.add(keys, columns, range(len(keys)))
        self.other_rows.discard(keys)
        self.rows_fed += len(keys)
        self.batch_sizes.add(len(keys))
        self._last_labels = columns[inputs:]

    def _evaluation(self, session: Any, plan: Plan, feeds: Feeds) -> tuple[Evaluation, object]:
        stack, in_fit = places.callers()
        scalars = _scalars(feeds)
        source = (stack, in_fit, *(scalars.get(dial) for dial in plan.dials))
        latest = self.evaluations.pop(source, None)
        if not latest or latest.step != self.steps:
            settings = _settings(session, plan, scalars)
            latest = Evaluation(stack, in_fit, plan, settings, self.steps)
        self.evaluations[source] = latest
        if len(self.evaluations) > MAX_EVALUATIONS:
            del self.evaluations[next(iter(self.evaluations))]
            self.evaluates_elsewhere = True
        return latest, source

    def _are_real(self, columns: rows.Columns) -> bool:
        """Labels that a run does not need may be mere filling: zeros, or the training step's."""
        labels = columns[len(columns) - len(self._last_labels) :]
        return all(
            (new != new[0]).any() and not np.array_equal(new, old)
            for new, old in zip(labels, self._last_labels, strict=True)
        )

    def _note_growth(self) -> None:
        version = self.model.graph.version
        if version != self._version and len(self.growths) < MAX_GROWTHS:
            self.growths.append((self.steps, range(self._version + 1, version + 1)))
        self._version = version


def _settings(session: Any, plan: Plan, fed: Settings) -> Settings:
    """The scalars that a run is fed, and the dials that it leaves to a variable or a default."""
    unfed = [op for op in plan.dials if op not in fed]
    defaults = {op: modes.value(op.outputs[0], fed) for op in unfed}
    variables = [op for op in unfed if op.type in walk.VARIABLES]
    return {**fed, **_scalars(defaults | (snapshots.read(session, variables) if variables else {}))}


def _scalars(feeds: Feeds) -> dict[Op, Any]:
    return {
        op: np.asarray(value).item()
        for op, value in feeds.items()
        if np.isscalar(value) or getattr(value, "shape", None) == ()
    }
