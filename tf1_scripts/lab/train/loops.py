"""The loops that train and evaluate, compiled once for each shape and lent to one arm at a time."""

from __future__ import annotations  # or reading the fields' types would import TensorFlow

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from compat.v1 import tf
from tf1_scripts.lab.train import rewrites, shape
from tf1_scripts.lab.train.feeding import Feed
from tf1_scripts.lab.train.graph import ArmGraph, Step
from tf1_scripts.lab.train.replay import Known, Rewrite, replay

MOST_IDLE_WEIGHTS = 12_000_000  # with their optimizers' slots
MOST_IDLE = 32

_idle: list[Loops] = []  # the longest unused comes first
_lending = threading.Lock()


class Loop(NamedTuple):
    feed: Feed
    results: tf.Tensor  # a row for each batch that was fed


class Loops:
    """Adds to the graph of the first arm of its shape."""

    def __init__(self, graph: ArmGraph, form: shape.Shape, config: tf.ConfigProto) -> None:
        self.key, self._graph = form.key, graph
        self.size = sum(variable.shape.num_elements() for variable in graph.variables)
        self._numbers = {
            name: tf.placeholder(graph.graph.get_tensor_by_name(name).dtype, [])
            for name in form.numbers
        }
        self._fed_numbers: dict[tf.Tensor, Any] = {}
        self._starts = [tf.placeholder(v.dtype, v.shape) for v in graph.variables]
        pairs = zip(graph.variables, self._starts, strict=True)
        self._start = [variable.assign(value, read_value=False) for variable, value in pairs]

        self.train = self.train_short = self._training_loop(graph.train)
        if graph.train_short is not graph.train:
            self.train_short = self._training_loop(graph.train_short)

        # Evaluation reads a copy of the weights, so that training need not wait for it.
        self._snapshot = {
            name: tf.get_local_variable(f"snapshot/{name}", initializer=tf.zeros_like(variable))
            for name, variable in graph.weights.items()
        }
        self.take_snapshot = {n: self._snapshot[n].assign(v) for n, v in graph.reported.items()}
        self.evaluation_number = tf.placeholder(tf.int32, [])
        self.inked = tf.placeholder(tf.int32, [graph.evaluate.feed.capacity, None])
        self._evaluations: dict[tuple[bool, bool], Loop] = {}
        self._session = tf.Session(config=config)

    def begin(self, graph: ArmGraph, variables: list[Any], numbers: dict[str, Any]) -> None:
        """Forgets the arm before."""
        way = graph.compiles_evaluation, graph.evaluation_plan.inked_count > 0
        if way not in self._evaluations:
            with self._graph.graph.as_default():
                one_pass = partial(self._evaluate, *way)
                self._evaluations[way] = _loop(self._graph.evaluate, one_pass, way[0])
        self.evaluate = self._evaluations[way]
        self._fed_numbers = {self._numbers[name]: value for name, value in numbers.items()}
        self.run(self._start, dict(zip(self._starts, variables, strict=True)))

    def run(self, fetches: Any, values: dict[tf.Tensor, Any] | None = None) -> Any:
        return self._session.run(fetches, self._fed_numbers | (values or {}))

    def _training_loop(self, step: Step) -> Loop:
        compiled = self._graph.compiles_training

        def train(index: tf.Tensor) -> tf.Tensor:
            known = self._known(step, index)
            if self._graph.compiles_augment and not compiled:
                # Its many small ops gain from XLA even where the network cannot.
                augment = partial(replay, step.inputs, dict(known), rewrites.for_xla)
                known[step.inputs.name] = _function(augment, compiled=True)
            elif self._graph.compiles_augment:
                augmented = replay(step.inputs, known, rewrites.for_xla)
                known[step.inputs.name] = rewrites.stored(augmented)
            return replay(step.result, known, rewrites.for_xla if compiled else rewrites.as_it_is)

        return _loop(step, train, compiled)

    def _evaluate(self, compiled: bool, skips_blanks: bool, index: tf.Tensor) -> tf.Tensor:
        graph, step = self._graph, self._graph.evaluate
        known = self._known(step, index)
        known[graph.evaluation_step.name] = -1 - self.evaluation_number - index
        known |= {v.handle.name: self._snapshot[name].handle for name, v in graph.weights.items()}
        rewrite: Rewrite = rewrites.for_xla if compiled else rewrites.as_it_is
        if skips_blanks:
            inked = tf.gather(self.inked, index)
            rewrite = partial(rewrites.skipping_blanks, pixels=step.inputs, inked=inked)
        return replay(step.result, known, rewrite)

    def _known(self, step: Step, index: tf.Tensor) -> Known:
        pairs = zip(*map(tf.nest.flatten, (step.batch, step.feed.batch(index))), strict=True)
        return self._numbers | {first.name: this for first, this in pairs if tf.is_tensor(first)}


@contextmanager
def lent_to(graph: ArmGraph, config: tf.ConfigProto, variables: list[Any]) -> Iterator[Loops]:
    """Loops for this graph, with these first values in its variables."""
    form = shape.of(graph, config.intra_op_parallelism_threads)
    with _lending:
        loops = next((each for each in _idle if each.key == form.key), None)
        if loops:
            _idle.remove(loops)
    if not loops:
        with graph.graph.as_default():
            loops = Loops(graph, form, config)
    loops.begin(graph, variables, form.numbers)
    try:
        yield loops
    finally:
        with _lending:
            _idle.extend([loops] if form.key else [])
            # The latest stays whatever its size, for the next seed.
            while len(_idle) > MOST_IDLE or sum(i.size for i in _idle[:-1]) > MOST_IDLE_WEIGHTS:
                _idle.pop(0)


def _loop(step: Step, one_pass: Callable[[tf.Tensor], tf.Tensor], compiled: bool) -> Loop:
    """`one_pass` over each batch that was fed, in order, as a single op. Stacks what it returns."""
    feed = step.feed

    def body(index: tf.Tensor, results: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        return index + 1, tf.tensor_scatter_nd_update(results, [[index]], [one_pass(index)])

    def loop() -> tf.Tensor:
        start = [0, tf.zeros([feed.capacity, *step.result.shape])]
        return tf.while_loop(lambda i, _: i < feed.count, body, start, parallel_iterations=1)[1]

    return Loop(feed, _function(loop, compiled)[: feed.count])


def _function(build: Callable[[], tf.Tensor], compiled: bool) -> tf.Tensor:
    return tf.function(lambda: build(), jit_compile=compiled, autograph=False)()
