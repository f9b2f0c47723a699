"""An arm's TF1 graph: one training step, and the XLA loops that train and evaluate."""

from __future__ import annotations  # or reading the fields' types would import TensorFlow

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.options import Options
from tf1_scripts.lab.train.evaluation_plan import EVALUATION_BATCH, EvaluationPlan
from tf1_scripts.lab.train.feeding import Batch, Feed
from tf1_scripts.lab.train.network import forward, suits_xla


class Loop(NamedTuple):
    feed: Feed
    results: tf.Tensor  # a row for each batch that was fed


class ArmGraph:
    """Builds into the default graph."""

    def __init__(self, arm: Arm, options: Options) -> None:
        self._arm, self._options = arm, options
        graph = tf.get_default_graph()
        tf.set_random_seed(options.seed)
        tf.get_variable_scope().set_use_resource(True)  # the only kind that XLA can update
        self._global_step = tf.train.get_or_create_global_step()
        self._average = arm.averaging and tf.train.ExponentialMovingAverage(
            arm.averaging, self._global_step
        )
        self.weights: dict[str, tf.Variable] = {}  # and state that is not trained
        self._mixes_examples = self._compile_augment = False

        # A first step, outside any loop, makes the variables. It is also what TensorBoard draws.
        with tf.name_scope("batch"):
            self.train_feed = Feed(arm.train, options.batch_size)
            first = self.train_feed.batch(0)
        self._train_on(first, compiled=False)
        self.readable = graph.as_graph_def().SerializeToString()
        # XLA has no sparse ops, so sparse input runs the same loop on TensorFlow's own kernels.
        compiled = self.train_feed.is_dense and suits_xla(graph.get_operations())
        first_op = len(graph.get_operations())
        self.augmented = arm.augment and arm.augment(first.inputs, self._context(True, 0, False))
        self._compile_augment = suits_xla(graph.get_operations()[first_op:])

        # An epoch's short last batch is padded, unless the padding would reach the other examples.
        self.train = self.train_short = self._training_loop(self.train_feed, compiled)
        schedule = options.schedule(len(arm.train), len(arm.test))
        if self._mixes_examples and schedule.short_batch:
            short = Feed(arm.train, schedule.short_batch, capacity=1)
            self.train_short = self._training_loop(short, compiled)

        # Evaluation reads a copy of the weights, so that training need not wait for it.
        self._snapshot = {
            name: tf.get_local_variable(f"snapshot/{name}", initializer=tf.zeros_like(variable))
            for name, variable in self.weights.items()
        }
        self.take_snapshot = {
            name: self._snapshot[name].assign(
                self._average.average(v) if self._average and v.trainable else v
            )
            for name, v in self.weights.items()
        }
        self.evaluation_number = tf.placeholder(tf.int32, [])
        # On batches this large, TensorFlow's own float32 product beats XLA's only with AVX-512.
        through_xla: bool = compiled and not (options.precision == "float32" and _has_avx512())
        feed = Feed(arm.train, EVALUATION_BATCH)
        self.evaluation_plan = EvaluationPlan(arm, skip_blanks=through_xla)
        self.inked = tf.placeholder(tf.int32, [feed.capacity, self.evaluation_plan.inked_count])
        evaluation_pass = functools.partial(self._evaluation_pass, feed, through_xla)
        self.evaluate = _loop(feed, evaluation_pass, [EVALUATION_BATCH, 4], through_xla)
        self.initialize = [tf.global_variables_initializer(), tf.local_variables_initializer()]

    def _training_loop(self, feed: Feed, compiled: bool) -> Loop:
        return _loop(feed, lambda index: self._train_on(feed.batch(index), compiled), [], compiled)

    def _train_on(self, batch: Batch, compiled: bool) -> tf.Tensor:
        """One update. Returns the batch's loss."""
        arm, precision = self._arm, self._options.precision
        context = self._context(True, tf.cast(self._global_step, tf.int32), compiled)
        with tf.name_scope("augment"):
            inputs = self._augment(batch.inputs, context)
        outputs, state_updates = forward(arm, inputs, context, self.weights or None, precision)
        if not self.weights:
            made = [v for v in tf.global_variables() if v is not self._global_step]
            self.weights = {variable.op.name: variable for variable in made}
            self._mixes_examples = not all(variable.trainable for variable in made)
        trained = [variable for variable in self.weights.values() if variable.trainable]
        kernels = [variable for variable in trained if variable.shape.rank >= 2]

        with tf.name_scope("loss"):
            losses = (arm.training_losses or arm.objective.losses)(outputs, batch.targets)
            loss = _sum(losses, batch) / _sum(batch.present, batch)
            total = loss + tf.add_n([arm.penalty(k) for k in kernels]) if arm.penalty else loss
        with tf.name_scope("train"):
            update = arm.optimizer.minimize(total, self._global_step, trained)
            if arm.shrink:
                with tf.control_dependencies([update]):
                    update = tf.group([kernel.assign(arm.shrink(kernel)) for kernel in kernels])
            if self._average:
                with tf.control_dependencies([update]):
                    update = self._average.apply(trained)
            with tf.control_dependencies([update, *state_updates]):
                return tf.identity(loss)

    def _augment(self, inputs: tf.Tensor, context: Context) -> tf.Tensor:
        if (augment := self._arm.augment) is None:
            return inputs
        if context.compiled or not self._compile_augment:
            return augment(inputs, context)
        # Its many small ops gain from XLA even where the network cannot.
        in_xla = replace(context, compiled=True)
        return tf.function(lambda: augment(inputs, in_xla), jit_compile=True, autograph=False)()

    def _evaluation_pass(self, feed: Feed, compiled: bool, index: tf.Tensor) -> tf.Tensor:
        """For each example: its loss, whether it is right, the class guessed, and how surely."""
        batch, objective = feed.batch(index), self._arm.objective
        context = self._context(False, -1 - self.evaluation_number - index, compiled)
        precision = self._options.precision
        inked = tf.gather(self.inked, index) if self.evaluation_plan.inked_count else None
        outputs, _ = forward(self._arm, batch.inputs, context, self._snapshot, precision, inked)
        losses = objective.losses(outputs, batch.targets)
        nothing = tf.zeros_like(losses)
        right = objective.correct(outputs, batch.targets) if objective.correct else nothing
        guess = objective.guess(outputs) if objective.guess else (nothing, nothing)
        return tf.stack([tf.cast(column, tf.float32) for column in (losses, right, *guess)], 1)

    def _context(self, training: bool, step: tf.Tensor | int, compiled: bool) -> Context:
        return Context(training, self._arm.train.outputs, self._options.seed, step, compiled)


@functools.cache
def _has_avx512() -> bool:
    simd = np.show_config(mode="dicts").get("SIMD Extensions", {})
    return bool({"AVX512F", "X86_V4"} & {*simd.get("baseline", ()), *simd.get("found", ())})


def _sum(values: tf.Tensor, batch: Batch) -> tf.Tensor:
    return tf.reduce_sum(tf.where_v2(batch.present, tf.cast(values, tf.float32), 0.0))


def _loop(
    feed: Feed, one_pass: Callable[[tf.Tensor], tf.Tensor], shape: list[int], compiled: bool
) -> Loop:
    """`one_pass` over each batch that was fed, in order, as a single op. Stacks what it returns."""

    def body(index: tf.Tensor, results: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        return index + 1, tf.tensor_scatter_nd_update(results, [[index]], [one_pass(index)])

    @tf.function(jit_compile=compiled, autograph=False)
    def loop() -> tf.Tensor:
        start = [0, tf.zeros([feed.capacity, *shape])]
        return tf.while_loop(lambda i, _: i < feed.count, body, start, parallel_iterations=1)[1]

    return Loop(feed, loop()[: feed.count])
