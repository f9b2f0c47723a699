"""The project's one training loop. It yields measurements; it neither prints nor plots."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import count, islice
from pathlib import Path

import numpy as np

from compat.errors import UserError
from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.data.examples import Examples
from tf1_scripts.lab.options import Options
from tf1_scripts.lab.train.graph import EVALUATION_BATCH, ArmGraph
from tf1_scripts.lab.train.measurements import (
    Event,
    Finished,
    Measurement,
    Score,
    Started,
    Trained,
    Weights,
)
from tf1_scripts.lab.train.schedule import in_batches

_building = threading.Lock()  # arms may share an optimizer, which has state while it builds


class Diverged(UserError):
    def __init__(self, arm: Arm, step: int) -> None:
        super().__init__(
            f"{arm.name}: the loss turned NaN or infinite by step {step:,}, so there is no result; "
            "try a lower --learning-rate"
        )


def train(arm: Arm, options: Options, checkpoint: Path | None = None) -> Iterator[Event]:
    config = tf.ConfigProto(
        intra_op_parallelism_threads=options.cores,
        inter_op_parallelism_threads=-1,  # ops start on the calling thread
        device_count={"GPU": 0},
    )
    # The session comes before the graph, as whatever starts first sizes the process's thread pool.
    with _building:
        session = tf.Session(graph=tf.Graph(), config=config)
        with session.graph.as_default():
            graph = ArmGraph(arm, options)
            saver = tf.train.Saver(save_relative_paths=True) if checkpoint else None
    with closing(session):
        session.run(graph.initialize)
        yield Started(graph.readable, _augmented_samples(session, graph, arm, options))
        final = None
        for event in _train_and_measure(session, graph, arm, options):
            yield event
            if isinstance(event, Measurement) and _replaces(event, final, arm):
                final = event
        assert final is not None
        if saver:
            for name, variable in graph.weights.items():  # save the weights that are reported
                variable.load(final.weights[name], session)
            saver.save(session, str(checkpoint), write_meta_graph=False)
    yield Finished(final, checkpoint)


def _train_and_measure(
    session: tf.Session, graph: ArmGraph, arm: Arm, options: Options
) -> Iterator[Trained | Measurement]:
    schedule = options.schedule(len(arm.train), len(arm.test))
    batches = schedule.batches(options.seed)
    evaluation_numbers = count(step=graph.evaluation_feed.capacity)
    pending: Future[Measurement] | None = None
    step = 0

    def measure(step: int, weights: Weights) -> Measurement:
        sets = arm.sets
        if step % schedule.measure_train_every and step < schedule.steps and not arm.early_stopping:
            del sets["train"]
        scores = {
            name: _score(session, graph, arm, examples, evaluation_numbers)
            for name, examples in sets.items()
        }
        # The weights too: a ReLU can turn NaN into a finite loss.
        values = [*weights.values(), np.array([score.loss for score in scores.values()])]
        if not all(np.isfinite(value).all() for value in values):
            raise Diverged(arm, step)
        return Measurement(step, scores, weights)

    # Training alone leaves the cores idle between its small ops; evaluation fills those gaps.
    with ThreadPoolExecutor(1) as evaluator:
        while step < schedule.steps:
            stop = min(step + schedule.measure_every, schedule.steps)
            while step < stop:
                stretch = list(islice(batches, min(graph.train_feed.capacity, stop - step)))
                losses = session.run(graph.train, graph.train_feed.values(arm.train, stretch))
                step += len(stretch)
                if not np.isfinite(losses).all():
                    raise Diverged(arm, step)
                yield Trained(step, losses)
                if pending and (pending.done() or step == stop):
                    yield pending.result()
                    pending = None
            pending = evaluator.submit(measure, step, session.run(graph.take_snapshot))
            if options.cores == 1 or step == schedule.steps:
                yield pending.result()
                pending = None


def _score(
    session: tf.Session, graph: ArmGraph, arm: Arm, examples: Examples, numbers: Iterator[int]
) -> Score:
    """The snapshot's loss and accuracy on every one of `examples`."""
    feed = graph.evaluation_feed
    batches = in_batches(np.arange(len(examples)), EVALUATION_BATCH)
    totals = np.zeros(2)
    while stretch := list(islice(batches, feed.capacity)):
        values = {graph.evaluation_number: next(numbers), **feed.values(examples, stretch)}
        totals += session.run(graph.evaluate, values).sum(axis=0, dtype=np.float64)
    loss, accuracy = (totals / len(examples)).tolist()
    return Score(loss, accuracy if arm.objective.correct else None)


def _replaces(latest: Measurement, final: Measurement | None, arm: Arm) -> bool:
    if final is None or not arm.early_stopping:
        return True
    return latest.scores["validation"].loss < final.scores["validation"].loss


def _augmented_samples(
    session: tf.Session, graph: ArmGraph, arm: Arm, options: Options
) -> np.ndarray | None:
    if graph.augmented is None:
        return None
    rows = np.arange(min(12, options.batch_size))
    return session.run(graph.augmented, graph.train_feed.values(arm.train, [rows]))[rows]
