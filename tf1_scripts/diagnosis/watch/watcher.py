"""Sorts a script's session runs into trainings, and has each judged when it is over."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

from tf1_scripts.diagnosis import places
from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.diagnosis.graph.walk import Op, Tensor
from tf1_scripts.diagnosis.watch.runs import Feeds, Gradient, Plan
from tf1_scripts.diagnosis.watch.training import Interest, Training

MAX_TRAININGS = 20
MAX_AT_ONCE = 4  # each holds its own rows and weights


@dataclass
class GraphRecord:
    """Ops are given by name, so that the record does not keep its graph alive."""

    gradients: list[Gradient] = field(default_factory=list)
    ran: set[str] = field(default_factory=set)
    dropout_layers: dict[str, float] = field(default_factory=dict)  # the rate, by its output
    # For each op of a pipeline, where each choice of its outputs was fetched with no network.
    pulls: dict[str, dict[frozenset[int], places.Place]] = field(default_factory=dict)


class Watcher:
    def __init__(self, judge: Callable[[Training], None]) -> None:
        self.graphs: WeakKeyDictionary[Any, GraphRecord] = WeakKeyDictionary()
        self.loaded: Any = None  # what `read_data_sets` last returned
        self.skipped_some = False
        self._judge = judge
        self._open: list[Training] = []
        # The variables of each session that may hold another's weights.
        self._restored: WeakKeyDictionary[Any, set[Op]] = WeakKeyDictionary()
        self._count = 0
        self._plan = functools.lru_cache(maxsize=64)(self._new_plan)

    def record(self, graph: Any) -> GraphRecord:
        return self.graphs.setdefault(graph, GraphRecord())

    def gradients(self, ys: Iterable[Op], pairs: Iterable[tuple[Op, Any]]) -> None:
        """`pairs` has each op that the sum of `ys` was differentiated by, and its gradient."""
        by_source = ((walk.behind(x), gradient) for x, gradient in pairs)
        if found := {x: gradient for x, gradient in by_source if x.type in walk.VARIABLES}:
            ops = {x.name: each.op.name for x, each in found.items()}
            tensors = {x.name: t.name for x, t in found.items() if hasattr(t, "value_index")}
            gradient = Gradient(tuple(y.name for y in ys), ops, tensors)
            self.record(next(iter(found)).graph).gradients.append(gradient)

    def run(self, session: Any, asked: list[Op | Tensor], feeds: Feeds) -> list[Interest]:
        """Called before each run."""
        if not asked:
            return []
        plan, objectives = self._plan(tuple(asked), tuple(feeds))
        if objectives:
            found = (self._training(session, *each, plan, feeds) for each in objectives.items())
            return [training.step(plan, feeds) for training in found if training]
        if not (plan.variables or plan.rewinds):
            return []
        loaded = self._restored.setdefault(session, set())
        loaded.difference_update(plan.replaced)
        loaded.update(plan.loaded)
        interests = []
        for training in reversed(self._open):
            if interest := training.other_run(session, plan, loaded):
                interests.append(interest)
                if session is not training.session or training.variables.isdisjoint(plan.variables):
                    break  # a checkpoint is taken for the latest model that it fits
        return interests

    def pipeline_ended(self) -> None:
        for training in self._open:
            training.pipeline_ended()

    def closing(self, session: Any) -> None:
        for training in self._open:
            if training.weights.holds(session):
                training.end(session)

    def finish(self) -> None:
        for training in self._open:
            training.end()
        self._judge_ended()

    def _training(
        self, session: Any, loss: tuple[Op, ...], trained: set[Op], plan: Plan, feeds: Feeds
    ) -> Training | None:
        for training in self._open:
            if training.session is session and training.loss == loss:
                return training
        if self.skipped_some:
            return None
        new = Training(session, loss, trained, plan, feeds)
        was_loaded = not trained.isdisjoint(self._restored.get(session, ()))
        self._restored.get(session, set()).difference_update(new.variables)
        for training in self._open if was_loaded else ():
            if training.session is not session and training.continues_in(new):
                return training
        if self._count == MAX_TRAININGS:
            self.skipped_some = True
            for training in self._open:
                training.overtake()
            return None
        # Not when they ended: a later session may restore a model to evaluate it.
        self._judge_ended()
        if len(self._open) == MAX_AT_ONCE:
            self._open[0].end()
            self._judge_ended()
        for training in self._open:
            if training.session is session and not trained.isdisjoint(training.model.ops):
                training.overtake()
                new.sharers.append(training)
                training.sharers.append(new)
        self._count += 1
        self._open.append(new)
        return new

    def _judge_ended(self) -> None:
        for training in [training for training in self._open if not training.session]:
            self._open.remove(training)
            training.end()
            self._judge(training)

    def _new_plan(
        self, asked: tuple[Op | Tensor, ...], fed: tuple[Tensor, ...]
    ) -> tuple[Plan, dict[tuple[Op, ...], set[Op]]]:
        """With the losses that it trains."""
        plan = Plan(asked, fed)
        record = self.record(plan.fetched[0].graph)
        record.ran.update(op.name for op in plan.ops)
        if not plan.variables:
            for tensor in (used := walk.feeding(t for t in asked if hasattr(t, "op"))):
                if (op := tensor.op).type.startswith(walk.PIPELINES):
                    outputs = frozenset(t.value_index for t in op.outputs if t in used)
                    record.pulls.setdefault(op.name, {})[outputs] = places.Call().stack[0]
        return plan, plan.objectives(record.gradients)
