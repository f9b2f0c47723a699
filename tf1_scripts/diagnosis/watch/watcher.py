"""Sorts a script's session runs into trainings, and has each judged when it is over."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

from tf1_scripts.diagnosis.graph import walk
from tf1_scripts.diagnosis.graph.walk import Op
from tf1_scripts.diagnosis.watch.runs import Feeds, Gradient, Plan
from tf1_scripts.diagnosis.watch.training import Training

MAX_TRAININGS = 20
MAX_AT_ONCE = 4  # each holds its own rows and weights


@dataclass
class GraphRecord:
    """Ops are given by name, so that the record does not keep its graph alive."""

    gradients: list[Gradient] = field(default_factory=list)
    ran: set[str] = field(default_factory=set)


class Watcher:
    def __init__(self, judge: Callable[[Training], None]) -> None:
        self.graphs: WeakKeyDictionary[Any, GraphRecord] = WeakKeyDictionary()
        self.loaded: Any = None  # what `read_data_sets` last returned
        self.skipped_some = False
        self._judge = judge
        self._open: list[Training] = []
        self._restored: WeakSet[Any] = WeakSet()  # sessions that may hold another's weights
        self._count = 0
        self._plan = functools.lru_cache(maxsize=64)(self._new_plan)

    def gradients(self, ys: Iterable[Op], pairs: Iterable[tuple[Op, Op]]) -> None:
        """`pairs` has each op that the sum of `ys` was differentiated by, and its gradient."""
        by_source = ((walk.behind(x), gradient) for x, gradient in pairs)
        if found := {x: gradient for x, gradient in by_source if x.type in walk.VARIABLES}:
            record = self.graphs.setdefault(next(iter(found)).graph, GraphRecord())
            names = {x.name: gradient.name for x, gradient in found.items()}
            record.gradients.append(Gradient(tuple(y.name for y in ys), names))

    def run(self, session: Any, fetched: list[Op], feeds: Feeds) -> None:
        if not fetched:
            return
        plan, objectives, initialised = self._plan(tuple(fetched), tuple(feeds))
        for loss, trained in objectives.items():
            if training := self._training(session, loss, trained, plan, feeds):
                training.step(feeds)
        if plan.restores:
            self._restored.add(session)
        elif initialised:
            self._restored.discard(session)
        for training in () if objectives else self._open:
            if training.session is session and initialised >= training.model.trained:
                training.end()
            elif training.session is session or (
                session in self._restored and training.model.graph is session.graph
            ):
                training.other_run(session, plan, feeds)

    def closing(self, session: Any) -> None:
        for training in self._open:
            if training.session is session:
                training.end()

    def finish(self) -> None:
        for training in self._open:
            training.end()
        self._judge_ended()

    def _training(
        self, session: Any, loss: tuple[Op, ...], trained: set[Op], plan: Plan, feeds: Feeds
    ) -> Training | None:
        for training in self._open:
            if training.session is session and tuple(training.model.loss) == loss:
                return training
        if self._count == MAX_TRAININGS:
            self.skipped_some = True
            return None
        # Not when they ended: a later session may restore a model to evaluate it.
        self._judge_ended()
        if len(self._open) == MAX_AT_ONCE:
            self._open[0].end()
            self._judge_ended()
        for training in self._open:
            if training.session is session and not trained.isdisjoint(training.model.ops):
                training.keep_weights()  # which the new one is about to move
        self._count += 1
        self._open.append(Training(session, loss, trained, plan, feeds))
        return self._open[-1]

    def _judge_ended(self) -> None:
        for training in [training for training in self._open if not training.session]:
            self._open.remove(training)
            self._judge(training)

    def _new_plan(
        self, fetched: tuple[Op, ...], fed: tuple[Op, ...]
    ) -> tuple[Plan, dict[tuple[Op, ...], set[Op]], set[Op]]:
        """With the losses that it trains, and the variables that it starts afresh."""
        plan, graph = Plan(fetched, fed), fetched[0].graph
        record = self.graphs.setdefault(graph, GraphRecord())
        record.ran.update(op.name for op in plan.ops)
        variables = graph.get_collection("variables") if plan.writes else []
        initialised = {variable.op for variable in variables if variable.initializer in plan.ops}
        return plan, plan.objectives(record.gradients), initialised
