"""The project's one training loop. It yields measurements; it neither prints nor plots."""

import threading
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import groupby, islice

import numpy as np

from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.options import Options
from tf1_scripts.lab.train.evaluation import Evaluator
from tf1_scripts.lab.train.graph import ArmGraph
from tf1_scripts.lab.train.loops import Loop, Loops, lent_to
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
    graph, variables, samples = _built(arm, options, config)
    with lent_to(graph, config, variables) as loops, ExitStack() as on_exit:
        del variables
        evaluation = Evaluator(loops, graph.evaluation_plan, arm, stop or threading.Event())
        events = on_exit.enter_context(closing(_train_and_measure(loops, evaluation, arm, options)))
        yield Started(graph.readable, samples)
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


def _built(
    arm: Arm, options: Options, config: tf.ConfigProto
) -> tuple[ArmGraph, list[np.ndarray], np.ndarray | None]:
    """The graph, its variables' first values, and a few augmented images."""
    for_one_run = tf.ConfigProto()
    for_one_run.CopyFrom(config)
    for_one_run.graph_options.rewrite_options.disable_meta_optimizer = True
    # The session comes before the graph, as whatever starts first sizes the process's thread pool.
    with tf.Session(graph=tf.Graph(), config=for_one_run) as session:
        with building:
            graph = ArmGraph(arm, options)
        session.run(tf.global_variables_initializer())
        samples = None
        if arm.augment and arm.train.inputs.ndim > 2 and arm.train.inputs.shape[3:] in ((), (3,)):
            rows = np.arange(min(12, options.batch_size))
            values = graph.train.feed.values(arm.train, [rows])
            samples = session.run(graph.train.inputs, values)[rows]
        return graph, session.run(graph.variables), samples


def _train_and_measure(
    loops: Loops, evaluation: Evaluator, arm: Arm, options: Options
) -> Generator[Trained | Measurement]:
    schedule = options.schedule(len(arm.train), len(arm.test))
    batches = schedule.batches(options.seed)
    pending: Future[Measurement] | None = None
    step = 0

    def losses_of(stretch: list[np.ndarray]) -> Iterator[np.ndarray]:
        def loop_for(rows: np.ndarray) -> Loop:
            return loops.train if len(rows) == schedule.batch_size else loops.train_short

        for (feed, losses), alike in groupby(stretch, loop_for):
            yield loops.run(losses, feed.values(arm.train, list(alike)))

    # Training alone leaves the cores idle between its small ops; evaluation fills those gaps.
    with ThreadPoolExecutor(1) as evaluator:
        loops.run(loops.take_snapshot)
        checking = evaluator.submit(evaluation.check_examples_stay_apart)
        while step < schedule.steps:
            stop = schedule.next_measurement(step)
            while step < stop:
                stretch = list(islice(batches, min(loops.train.feed.capacity, stop - step)))
                step += len(stretch)
                yield Trained(step, np.concatenate(list(losses_of(stretch))))
                if pending and (pending.done() or step == stop):
                    yield pending.result()
                    pending = None
            checking.result()
            is_last = step == schedule.steps
            with_train = is_last or arm.early_stopping or not step % schedule.measure_train_every
            weights = loops.run(loops.take_snapshot)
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
