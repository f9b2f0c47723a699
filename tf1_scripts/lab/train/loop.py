"""The project's one training loop. It yields measurements; it neither prints nor plots."""

import threading
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import groupby, islice

import numpy as np

from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.options import Options
from tf1_scripts.lab.train.evaluation import Evaluation
from tf1_scripts.lab.train.graph import ArmGraph, Loop
from tf1_scripts.lab.train.measurements import (
    Diverged,
    Event,
    Finished,
    Measurement,
    Started,
    Trained,
)

building = threading.Lock()  # arms may share an optimizer, which has state while it builds


def train(arm: Arm, options: Options, stop: threading.Event | None = None) -> Generator[Event]:
    """Ends with Finished or Diverged. Setting `stop` cuts a long evaluation short."""
    config = tf.ConfigProto(
        intra_op_parallelism_threads=options.cores,
        inter_op_parallelism_threads=-1,  # ops start on the calling thread
        device_count={"GPU": 0},
    )
    # The session comes before the graph, as whatever starts first sizes the process's thread pool.
    with building:
        session = tf.Session(graph=tf.Graph(), config=config)
        with session.graph.as_default():
            graph = ArmGraph(arm, options)
    evaluation = Evaluation(session, graph, arm, stop or threading.Event())
    with (
        closing(session),
        closing(_train_and_measure(session, graph, evaluation, arm, options)) as events,
    ):
        session.run(graph.initialize)
        yield Started(graph.readable, _augmented_samples(session, graph, arm, options))
        final = None
        for event in events:
            if not _is_finite(event):
                yield Diverged(event.step)
                return
            yield event
            if isinstance(event, Measurement) and _replaces(event, final, arm):
                final = event
    assert final is not None
    yield Finished(final)


def _train_and_measure(
    session: tf.Session, graph: ArmGraph, evaluation: Evaluation, arm: Arm, options: Options
) -> Generator[Trained | Measurement]:
    schedule = options.schedule(len(arm.train), len(arm.test))
    batches = schedule.batches(options.seed)
    pending: Future[Measurement] | None = None
    step = 0

    def losses_of(stretch: list[np.ndarray]) -> Iterator[np.ndarray]:
        def loop_for(rows: np.ndarray) -> Loop:
            return graph.train if len(rows) == schedule.batch_size else graph.train_short

        for (feed, losses), alike in groupby(stretch, loop_for):
            yield session.run(losses, feed.values(arm.train, list(alike)))

    # Training alone leaves the cores idle between its small ops; evaluation fills those gaps.
    with ThreadPoolExecutor(1) as evaluator:
        session.run(graph.take_snapshot)
        checking = evaluator.submit(evaluation.check_examples_stay_apart)
        while step < schedule.steps:
            stop = min(step + schedule.measure_every, schedule.steps)
            while step < stop:
                stretch = list(islice(batches, min(graph.train_feed.capacity, stop - step)))
                step += len(stretch)
                yield Trained(step, np.concatenate(list(losses_of(stretch))))
                if pending and (pending.done() or step == stop):
                    yield pending.result()
                    pending = None
            checking.result()
            is_last = step == schedule.steps
            with_train = is_last or arm.early_stopping or not step % schedule.measure_train_every
            weights = session.run(graph.take_snapshot)
            pending = evaluator.submit(evaluation.measure, step, weights, with_train=with_train)
            if options.cores == 1 or is_last:
                yield pending.result()
                pending = None


def _is_finite(event: Trained | Measurement) -> bool:
    if isinstance(event, Trained):
        return bool(np.isfinite(event.losses).all())
    # The weights too: a ReLU can turn NaN into a finite loss.
    values = [*event.weights.values(), np.array([score.loss for score in event.scores.values()])]
    return all(np.isfinite(value).all() for value in values)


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
