"""The record of one model's training: its steps, rows and weights, and how it was evaluated."""

import time
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

import numpy as np

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.graph import modes, walk
from tf1_scripts.diagnosis.graph.model import Model
from tf1_scripts.diagnosis.graph.modes import Settings
from tf1_scripts.diagnosis.graph.walk import Op, Tensor
from tf1_scripts.diagnosis.watch import runs, snapshots, towers
from tf1_scripts.diagnosis.watch.evaluation_log import EvaluationLog
from tf1_scripts.diagnosis.watch.evaluations import Evaluation
from tf1_scripts.diagnosis.watch.layout import Layout, NoGap
from tf1_scripts.diagnosis.watch.runs import Feeds, Plan
from tf1_scripts.diagnosis.watch.schedules import Schedules
from tf1_scripts.diagnosis.watch.trained_rows import TrainedRows
from tf1_scripts.diagnosis.watch.weights import Holder, WeightKeeper

MAX_GROWTHS = 50
MAX_SETTINGS = 20
_MAX_PLANS = 64


class Interest(NamedTuple):
    """What a training wants to know of a run that is about to be made."""

    tensors: list[Tensor]
    tell: Callable[[Feeds], None]  # gets their values, with all that was fed and fetched


class Training:
    def __init__(
        self, session: Any, loss: tuple[Op, ...], trained: Collection[Op], plan: Plan, feeds: Feeds
    ) -> None:
        self.plan, self.loss = plan, loss  # the loss that it is trained by now
        self.first_feeds = {tensor: np.array(value) for tensor, value in feeds.items()}
        arrays = [tensor.op for tensor, value in self.first_feeds.items() if value.ndim]
        self.model = model = Model(loss, trained, [tensor.op for tensor in feeds], arrays)
        self.settings = _settings(session, plan, runs.scalars(feeds))
        self.all_settings: dict[object, Settings] = {}  # of all steps, as far as they differ
        call = places.Call()
        self.place, self.keras_model = call.stack[0], call.keras_model
        self._schedules = Schedules()
        self.sees_every_row = call.in_fit and isinstance(call.keras_data, (np.ndarray, list, dict))
        self.generators_labels = getattr(call.keras_data, "__dict__", {}).get("y")
        self.steps = self.steps_without_rows = 0
        self.seconds = 0.0
        self.growths: list[tuple[int, range]] = []  # a step, and the ids of the ops added after it
        self.was_restored = False  # in mid-training, so its weights may have forgotten some rows
        self.is_overtaken = False  # another training has moved its weights since its last step
        self.sharers: list[Training] = []  # those whose weights its steps move

        self.rows = TrainedRows()
        self.evaluations = EvaluationLog(self.rows)
        self.layout: Layout | None = None
        self.no_gap = ""
        try:
            self.layout = Layout(model, feeds)
        except NoGap as reason:
            self.no_gap = str(reason)

        used = self.layout.variables if self.layout else set()
        self.variables = model.trained | model.average_variables | used
        self.weights = WeightKeeper(Holder(session, {v: v for v in self.variables}), model.trained)
        self.optimizer_state = snapshots.read(session, plan.variables - self.variables)  # at first
        self.snapshots = snapshots.Snapshots()
        self._tensors = self.layout.feeds if self.layout else []
        self.started, self._graph_version = time.monotonic(), model.graph.version
        self._round = 0
        self._replaced: set[Op] | None = None  # since the weights were last used
        self._initialised: set[Op] = set()
        self._found: dict[object, tuple[Holder, list[towers.Tower]] | None] = {}

    @property
    def session(self) -> Any:
        """The one that trains it, or None once that is over."""
        return self.weights.trainer and self.weights.trainer.session

    @property
    def fed_by_step(self) -> dict[Op, list[tuple[int, float]]]:
        """For each number that is fed, the steps (from 0) at which it changed, and its values."""
        return self._schedules.changes

    def step(self, plan: Plan, feeds: Feeds) -> Interest:
        """Called before each training step."""
        self._note_growth()
        if self._replaced is not None:
            self.weights.keep()
            self.was_restored |= self.weights.were_replaced
            self._replaced = None
        if self.layout and self.weights.trainer and self.steps >= self.snapshots.due:
            self.snapshots.add(self.steps, self.weights.trainer.read())
        fed = runs.scalars(feeds)
        self._schedules.add(self.steps, fed)
        key = plan, *map(fed.get, plan.dials)
        if plan.dials and len(self.all_settings) < MAX_SETTINGS and key not in self.all_settings:
            self.all_settings[key] = _settings(self.session, plan, fed)
        self.is_overtaken = False
        self.weights.stepped()
        for sharer in self.sharers:
            sharer.weights.version += not sharer.is_overtaken
        return Interest([t for t in self._tensors if t.op in plan.running], self._stepped)

    def other_run(self, session: Any, plan: Plan, loaded: set[Op]) -> Interest | None:
        """Called before each run that trains nothing. `loaded` are the session's variables."""
        self._note_growth()
        if self.is_overtaken or not self.steps:
            return None
        self._round += plan.rewinds
        if self.weights.holds(session) and not self.variables.isdisjoint(plan.writes.values()):
            if replaced := self.model.trained & plan.replaced.keys():
                return self._replacing(plan, replaced)
            if not plan.products:
                self.weights.version += 1
        key = plan, session is self.session, len(loaded)
        if key not in self._found:
            if len(self._found) == _MAX_PLANS:
                self._found.clear()
            self._found[key] = self._find(session, plan, loaded)
        if not (found := self._found[key]):
            return None
        holder, copies = found[0]._replace(session=session), found[1]
        self._round += self.weights.use(holder)
        self._replaced = self._replaced and set()
        version, weights = self.weights.version, self.weights.keep_if_cheap()

        def tell(values: Feeds) -> None:
            self._evaluated(holder, plan, copies, version, weights, values)

        return Interest([tensor for tower in copies for tensor in tower.tensors], tell)

    def pipeline_ended(self) -> None:
        self._round += 1

    def continues_in(self, later: Training) -> bool:
        """Takes `later` over if that only goes on from its checkpoint, as an Estimator does."""
        named = {variable.name: variable for variable in later.variables}
        if (
            [op.name for op in later.loss] != [op.name for op in self.loss]
            or named.keys() != {variable.name for variable in self.variables}
            or len(later._tensors) != len(self._tensors)
        ):
            return False
        holder = Holder(later.session, {v: named[v.name] for v in self.variables})
        self.weights.keep()
        if not snapshots.are_equal(holder.read(), self.weights.last_trained, self.model.trained):
            return False
        self.weights.trainer, self.loss, self._tensors = holder, later.loss, later._tensors
        return True

    def overtake(self) -> None:
        """Its weights are final as they are, unless it takes another step."""
        self.weights.keep()
        self.is_overtaken = True

    def end(self, session: Any = None) -> None:
        """Called while `session`, or every session, still holds the weights."""
        if not self.is_overtaken:
            self.weights.keep()
        self.weights.release(session)

    def _stepped(self, values: Feeds) -> None:
        if layout := self.layout:
            if not layout.row_shapes and values.keys() >= set(layout.feeds):
                layout.settle(values)
                self.first_feeds = {tensor: np.array(values[tensor]) for tensor in layout.given}
            if columns := layout.columns(values, self._tensors):
                self.evaluations.labelled.discard(self.rows.add(layout, columns))
            else:
                self.steps_without_rows += 1
        self.steps += 1
        self.seconds = time.monotonic() - self.started

    def _replacing(self, plan: Plan, replaced: set[Op]) -> Interest:
        """Weights that go back to their start, or start afresh, begin a new model."""
        if not self._replaced:
            self.weights.keep()
            self._replaced, self._initialised = set(), set()
        self._replaced |= replaced
        drawn = (v for v in replaced - plan.loaded if plan.replaced[v].isdisjoint(plan.variables))
        self._initialised.update(drawn)

        def tell(_: Feeds) -> None:
            trainer, trained = self.weights.trainer, self.model.trained
            matrices = {v for v in trained if len(walk.variable_shape(v)) > 1} or trained
            if self._initialised >= matrices or (
                trainer and snapshots.are_equal(trainer.read(), self.weights.initial, trained)
            ):
                self.weights.release()
                self.is_overtaken = True
            else:
                self.weights.version += 1
                self._round += 1

        return Interest([], tell)

    def _find(
        self, session: Any, plan: Plan, loaded: set[Op]
    ) -> tuple[Holder, list[towers.Tower]] | None:
        last = self.model.last_variable
        variables = towers.stand_ins(self.variables, last, plan, loaded)
        if not variables or not (session is self.session or variables.get(last) in loaded):
            return None
        has_rows = self.layout and self.layout.row_shapes
        found = (
            list(towers.find(self.layout, plan, variables, last))
            if self.layout and has_rows
            else []
        )
        if not found and not plan.products:
            return None
        return Holder(None, variables, towers.are_averages(variables)), found

    def _evaluated(
        self,
        holder: Holder,
        plan: Plan,
        copies: list[towers.Tower],
        version: int,
        weights: snapshots.Weights | None,
        values: Feeds,
    ) -> None:
        call, fed = places.Call(), runs.scalars({tensor: values[tensor] for tensor in plan.fed})
        settings = _settings(holder.session, plan, fed)
        # A text that is fed is the handle of one of several pipelines.
        handles = [value for value in fed.values() if isinstance(value, (str, bytes))]
        line = call.stack, call.in_fit, *map(fed.get, plan.dials), *handles
        for number, tower in enumerate(copies or [None]):
            evaluation = Evaluation(
                call.stack,
                call.in_fit and (tower is None or tower.labels is not None),
                plan,
                tower,
                dict(holder.variables),
                settings,
                self.steps,
                self._round,
                version,
                weights,
            )
            evaluation.is_shuffled = getattr(call.keras_data, "__dict__", {}).get("shuffle") is True
            kind = number, bool(tower and tower.labels is None)
            self.evaluations.record(evaluation, (*line, *kind), self.layout, values, call)
        if writes := [op for op, variable in plan.writes.items() if variable in self.variables]:
            # Batch norm may update its averages in a branch that this run does not take.
            dials = tuple((op, settings[op]) for op in plan.dials if op in settings)
            self.weights.version += not plan.live(dials).isdisjoint(writes)

    def _note_growth(self) -> None:
        version = self.model.graph.version
        if version != self._graph_version and len(self.growths) < MAX_GROWTHS:
            self.growths.append((self.steps, range(self._graph_version + 1, version + 1)))
        self._graph_version = version


def _settings(session: Any, plan: Plan, fed: Settings) -> Settings:
    """The scalars that a run is fed, and the dials that it leaves to a variable or a default."""
    unfed = [op for op in plan.dials if op not in fed]
    found = {op: modes.value(op.outputs[0], fed) for op in unfed}
    if variables := [op for op in unfed if op.type in walk.VARIABLES]:
        found |= snapshots.read(session, variables)
    return {**fed, **runs.scalars({op.outputs[0]: value for op, value in found.items()})}
