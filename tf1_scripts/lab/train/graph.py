"""An arm's TF1 graph: one training step, and the XLA loops that train and evaluate."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.model.multi_hot import MultiHot
from tf1_scripts.lab.options import Options
from tf1_scripts.lab.train.feeding import Batch, Feed

EVALUATION_BATCH = 500  # the activations stay in the cache


class ArmGraph:
    """Builds into the default graph."""

    def __init__(self, arm: Arm, options: Options) -> None:
        self._arm, self._options = arm, options
        tf.set_random_seed(options.seed)
        tf.get_variable_scope().set_use_resource(True)  # the only kind that XLA can update
        self._global_step = tf.train.get_or_create_global_step()
        self._average = arm.averaging and tf.train.ExponentialMovingAverage(
            arm.averaging, self._global_step
        )
        self.weights: dict[str, tf.Variable] = {}

        # A first step, outside any loop, makes the variables. It is also what TensorBoard draws.
        with tf.name_scope("batch"):
            self.train_feed = Feed(arm.train, options.batch_size)
            first = self.train_feed.batch(0)
        self._train_on(first, compiled=False)
        self.readable = tf.get_default_graph().as_graph_def().SerializeToString()
        self.augmented = arm.augment and arm.augment(first.inputs, self._context(True, 0, False))
        # XLA has no sparse ops, so sparse input runs the same loop on TensorFlow's own kernels.
        self.train = _loop(self.train_feed, self._training_pass, [], self.train_feed.is_dense)

        # Evaluation reads a copy of the weights, so that training need not wait for it.
        self._snapshot = {
            name: tf.get_local_variable(f"snapshot/{name}", initializer=tf.zeros(variable.shape))
            for name, variable in self.weights.items()
        }
        self.take_snapshot = {
            name: self._snapshot[name].assign(
                self._average.average(variable) if self._average else variable
            )
            for name, variable in self.weights.items()
        }
        self.evaluation_feed = Feed(arm.train, EVALUATION_BATCH)
        self.evaluation_number = tf.placeholder(tf.int32, [])
        # On batches this large TensorFlow's own float32 matrix product beats XLA's by a tenth.
        self._compile_evaluation = self.train_feed.is_dense and options.precision != "float32"
        self.evaluate = _loop(
            self.evaluation_feed, self._evaluation_pass, [2], self._compile_evaluation
        )
        self.initialize = [tf.global_variables_initializer(), tf.local_variables_initializer()]

    def _training_pass(self, index: tf.Tensor) -> tf.Tensor:
        return self._train_on(self.train_feed.batch(index), compiled=self.train_feed.is_dense)

    def _train_on(self, batch: Batch, *, compiled: bool) -> tf.Tensor:
        """One update. Returns the batch's loss."""
        arm = self._arm
        context = self._context(True, tf.cast(self._global_step, tf.int32), compiled)
        with tf.name_scope("augment"):
            inputs = arm.augment(batch.inputs, context) if arm.augment else batch.inputs
        outputs = self._forward(inputs, context, self.weights)
        self.weights = self.weights or {v.op.name: v for v in tf.trainable_variables()}
        matrices = [variable for variable in self.weights.values() if variable.shape.rank == 2]

        with tf.name_scope("loss"):
            losses = (arm.training_losses or arm.objective.losses)(outputs, batch.targets)
            loss = _sum(losses, batch) / _sum(batch.present, batch)
            total = loss + tf.add_n([arm.penalty(m) for m in matrices]) if arm.penalty else loss
        with tf.name_scope("train"):
            variables = list(self.weights.values())
            update = arm.optimizer.minimize(total, self._global_step, variables)
            if arm.shrink:
                with tf.control_dependencies([update]):
                    update = tf.group([matrix.assign(arm.shrink(matrix)) for matrix in matrices])
            if self._average:
                with tf.control_dependencies([update]):
                    update = self._average.apply(variables)
            with tf.control_dependencies([update]):
                return tf.identity(loss)

    def _evaluation_pass(self, index: tf.Tensor) -> tf.Tensor:
        """The batch's summed loss and its count of right answers."""
        batch, objective = self.evaluation_feed.batch(index), self._arm.objective
        context = self._context(
            False, -1 - self.evaluation_number - index, self._compile_evaluation
        )
        outputs = self._forward(batch.inputs, context, self._snapshot)
        right = _sum(objective.correct(outputs, batch.targets), batch) if objective.correct else 0.0
        return tf.stack([_sum(objective.losses(outputs, batch.targets), batch), right])

    def _forward(
        self, inputs: tf.Tensor, context: Context, variables: Mapping[str, tf.Variable]
    ) -> tf.Tensor:
        """The network on `variables`; with none yet, it makes its own."""
        if isinstance(inputs, MultiHot):
            inputs = inputs._replace(dtype=self._options.precision)
        else:
            with tf.name_scope("flatten"):
                inputs = tf.cast(tf.reshape(inputs, [inputs.shape[0], -1]), self._options.precision)
        getter = (lambda name, **_: variables[name]) if variables else None
        scope = tf.get_variable_scope()
        with tf.variable_scope(scope, custom_getter=getter, auxiliary_name_scope=False):
            outputs = self._arm.network(inputs, context)
        return tf.cast(outputs, tf.float32)

    def _context(self, training: bool, step: tf.Tensor | int, compiled: bool) -> Context:
        return Context(training, self._arm.train.outputs, self._options.seed, step, compiled)


def _sum(values: tf.Tensor, batch: Batch) -> tf.Tensor:
    return tf.reduce_sum(tf.where_v2(batch.present, tf.cast(values, tf.float32), 0.0))


def _loop(
    feed: Feed, one_pass: Callable[[tf.Tensor], tf.Tensor], shape: list[int], compiled: bool
) -> tf.Tensor:
    """`one_pass` over each batch that was fed, in order, as a single op. Stacks what it returns."""

    def body(index: tf.Tensor, results: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        return index + 1, tf.tensor_scatter_nd_update(results, [[index]], [one_pass(index)])

    @tf.function(jit_compile=compiled, autograph=False)
    def loop() -> tf.Tensor:
        start = [0, tf.zeros([feed.capacity, *shape])]
        return tf.while_loop(lambda i, _: i < feed.count, body, start, parallel_iterations=1)[1]

    return loop()[: feed.count]
