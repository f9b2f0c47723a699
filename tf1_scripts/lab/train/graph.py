"""An arm's TF1 graph: its variables, one training step and one pass of evaluation."""

from __future__ import annotations  # or reading the fields' types would import TensorFlow

import functools
from typing import NamedTuple

import numpy as np

from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.options import Options
from tf1_scripts.lab.train.evaluation_plan import EvaluationPlan
from tf1_scripts.lab.train.feeding import Batch, Feed
from tf1_scripts.lab.train.network import forward, suits_xla
from tf1_scripts.lab.train.replay import ops_behind

_WORTH_COMPILING = 3e10  # products in all of a run's evaluations: about a second


class Step(NamedTuple):
    """What is done with the first batch that `feed` holds. A loop does it with each."""

    feed: Feed
    batch: Batch
    inputs: tf.Tensor  # as they are handed on: augmented in training, and shaped at evaluation
    result: tf.Tensor


class ArmGraph:
    """Builds into the default graph."""

    def __init__(self, arm: Arm, options: Options) -> None:
        self._arm, self._options = arm, options
        self.graph = tf.get_default_graph()
        tf.set_random_seed(options.seed)
        tf.get_variable_scope().set_use_resource(True)  # the only kind that XLA can update
        self._global_step = tf.train.get_or_create_global_step()
        self._average = arm.averaging and tf.train.ExponentialMovingAverage(
            arm.averaging, self._global_step
        )
        self.weights: dict[str, tf.Variable] = {}  # and state that is not trained

        self.train = self.train_short = self._training_step(options.batch_size)
        self.readable = self.graph.as_graph_def().SerializeToString()  # for TensorBoard to draw
        # XLA has no sparse ops, so sparse input runs the same loop on TensorFlow's own kernels.
        self.compiles_training = self.train.feed.is_dense and _suits_xla(self.train.result)
        self.compiles_augment = bool(arm.augment) and _suits_xla(self.train.inputs)

        # An epoch's short last batch is padded, unless the padding would reach the other examples.
        mixes_examples = not all(variable.trainable for variable in self.weights.values())
        schedule = options.schedule(len(arm.train), len(arm.test))
        if mixes_examples and schedule.short_batch:
            self.train_short = self._training_step(schedule.short_batch, capacity=1)

        self.evaluation_step = tf.placeholder(tf.int32, [])
        self.evaluate = self._evaluation_pass()
        # On batches this large, TensorFlow's own float32 product beats XLA's only with AVX-512.
        own_is_faster = options.precision == "float32" and _has_avx512()
        rows = sum(map(len, arm.sets.values())) * schedule.steps / schedule.measure_every
        products = rows * sum(variable.shape.num_elements() for variable in self.weights.values())
        is_worth_it = not own_is_faster and products > _WORTH_COMPILING
        self.compiles_evaluation = self.compiles_training and is_worth_it
        self.evaluation_plan = EvaluationPlan(arm, skip_blanks=self.compiles_evaluation)
        self.reported = {  # the weights that are measured
            name: self._average.average(v) if self._average and v.trainable else v
            for name, v in self.weights.items()
        }
        self.variables = tf.global_variables()

    def _training_step(self, batch_size: int, capacity: int | None = None) -> Step:
        """One update. Its result is the batch's loss."""
        arm, precision = self._arm, self._options.precision
        with tf.name_scope("batch"):
            feed = Feed(arm.train, batch_size, capacity)
            batch = feed.batch(0)
        context = self._context(True, tf.cast(self._global_step, tf.int32))
        with tf.name_scope("augment"):
            inputs = arm.augment(batch.inputs, context) if arm.augment else batch.inputs
        outputs, state_updates, _ = forward(arm, inputs, context, self.weights or None, precision)
        if not self.weights:
            made = [v for v in tf.global_variables() if v is not self._global_step]
            self.weights = {variable.op.name: variable for variable in made}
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
                return Step(feed, batch, inputs, tf.identity(loss))

    def _evaluation_pass(self) -> Step:
        """For each example: its loss, if it is right, the guess, how sure that is, its margin."""
        arm, objective = self._arm, self._arm.objective
        feed = Feed(arm.train, arm.evaluation_batch)
        batch, context = feed.batch(0), self._context(False, self.evaluation_step)
        outputs, _, shaped = forward(
            arm, batch.inputs, context, self.weights, self._options.precision
        )
        losses = objective.losses(outputs, batch.targets)
        nothing = tf.zeros_like(losses)
        right = objective.correct(outputs, batch.targets) if objective.correct else nothing
        guess = objective.guess(outputs) if objective.guess else (nothing, nothing)
        margins = objective.margins(outputs, batch.targets) if objective.margins else nothing
        columns = [tf.cast(column, tf.float32) for column in (losses, right, *guess, margins)]
        return Step(feed, batch, shaped, tf.stack(columns, 1))

    def _context(self, training: bool, step: tf.Tensor) -> Context:
        return Context(training, self._arm.train.outputs, self._options.seed, step)


def _suits_xla(result: tf.Tensor) -> bool:
    return suits_xla(ops_behind([result.op]))


@functools.cache
def _has_avx512() -> bool:
    simd = np.show_config(mode="dicts").get("SIMD Extensions", {})
    return bool({"AVX512F", "X86_V4"} & {*simd.get("baseline", ()), *simd.get("found", ())})


def _sum(values: tf.Tensor, batch: Batch) -> tf.Tensor:
    return tf.reduce_sum(tf.where_v2(batch.present, tf.cast(values, tf.float32), 0.0))
