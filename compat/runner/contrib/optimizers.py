"""The optimizers of tf.contrib.opt that vary one of tf.train's."""

from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import gen_training_ops
from tensorflow.python.training.saving.saveable_object_util import op_list_to_dict


class _Numbers(NamedTuple):
    """Adam's scalars, in the order that its ops take them."""

    beta1_power: tf.Tensor
    beta2_power: tf.Tensor
    rate: tf.Tensor
    beta1: tf.Tensor
    beta2: tf.Tensor
    epsilon: tf.Tensor

    def corrected_rate(self) -> tf.Tensor:
        return self.rate * tf.sqrt(1 - self.beta2_power) / (1 - self.beta1_power)


class _AdamVariant(tf.train.AdamOptimizer):
    """TensorFlow calls `_apply_sparse_shared` for the rows of either kind of variable."""

    def _state(self, var: tf.Variable) -> tuple[tf.Variable, tf.Variable, _Numbers]:
        settings = self._lr_t, self._beta1_t, self._beta2_t, self._epsilon_t
        numbers = (*self._get_beta_accumulators(), *settings)
        typed = _Numbers(*(tf.cast(number, var.dtype.base_dtype) for number in numbers))
        return self.get_slot(var, "m"), self.get_slot(var, "v"), typed


class LazyAdamOptimizer(_AdamVariant):
    """A sparse gradient moves only its own rows, of the moments too."""

    def _apply_sparse_shared(self, grad: Any, var: Any, rows: Any, scatter_add: Any) -> Any:
        m, v, now = self._state(var)
        mean = now.beta1 * tf.gather(m, rows) + (1 - now.beta1) * grad
        square = now.beta2 * tf.gather(v, rows) + (1 - now.beta2) * tf.square(grad)
        return tf.group(
            tf.scatter_update(m, rows, mean, self._use_locking),
            tf.scatter_update(v, rows, square, self._use_locking),
            scatter_add(var, rows, -now.corrected_rate() * mean / (tf.sqrt(square) + now.epsilon)),
        )


class NadamOptimizer(_AdamVariant):
    def _apply_dense(self, grad: tf.Tensor, var: Any) -> tf.Operation:
        m, v, now = self._state(var)
        return gen_training_ops.apply_adam(var, m, v, *now, grad, self._use_locking, True).op

    def _resource_apply_dense(self, grad: tf.Tensor, var: Any) -> tf.Operation:
        m, v, now = self._state(var)
        handles = var.handle, m.handle, v.handle
        return gen_training_ops.resource_apply_adam(*handles, *now, grad, self._use_locking, True)

    def _apply_sparse_shared(self, grad: Any, var: Any, rows: Any, scatter_add: Any) -> Any:
        m, v, now = self._state(var)

        def average(moment: tf.Variable, beta: tf.Tensor, values: tf.Tensor) -> tf.Tensor:
            with tf.control_dependencies([tf.assign(moment, moment * beta)]):
                return tf.gather(scatter_add(moment, rows, (1 - beta) * values), rows)

        ahead = now.beta1 * average(m, now.beta1, grad) + (1 - now.beta1) * grad
        scale = tf.sqrt(average(v, now.beta2, tf.square(grad))) + now.epsilon
        return tf.group(scatter_add(var, rows, -now.corrected_rate() * ahead / scale))


class DecoupledWeightDecayExtension:
    """Goes before an optimizer among a class's bases, and shrinks each weight before its step."""

    def __init__(self, weight_decay: Any, **kwargs: Any) -> None:
        self._weight_decay = weight_decay
        self._decayed: set[Any] = set()  # empty for all
        super().__init__(**kwargs)

    def minimize(self, *args: Any, decay_var_list: Any = None, **kwargs: Any) -> Any:
        """1.15 lost `decay_var_list` on the way to `apply_gradients`, and decayed everything."""
        return super().minimize(*args, **kwargs)  # type: ignore[misc]

    def apply_gradients(
        self,
        grads_and_vars: Any,
        global_step: Any = None,
        name: Any = None,
        decay_var_list: Any = None,
    ) -> Any:
        self._decayed = {variable.ref() for variable in decay_var_list or ()}
        return super().apply_gradients(grads_and_vars, global_step, name)  # type: ignore[misc]

    def _after_decay(self, grad: tf.Tensor, var: tf.Variable, rows: Any = None) -> Any:
        with tf.control_dependencies([grad]):  # or the loss may read a weight that has shrunk
            if self._decayed and var.ref() not in self._decayed:
                decay = tf.no_op()
            elif rows is None:
                decay = var.assign_sub(self._weight_decay * var)
            else:
                decay = tf.scatter_sub(var, rows, self._weight_decay * tf.gather(var, rows))
        return tf.control_dependencies([decay])

    def _apply_dense(self, grad: Any, var: Any) -> Any:
        with self._after_decay(grad, var):
            return super()._apply_dense(grad, var)  # type: ignore[misc]

    def _resource_apply_dense(self, grad: Any, var: Any) -> Any:
        with self._after_decay(grad, var):
            return super()._resource_apply_dense(grad, var)  # type: ignore[misc]

    def _apply_sparse(self, grad: Any, var: Any) -> Any:
        with self._after_decay(grad.values, var, grad.indices):
            return super()._apply_sparse(grad, var)  # type: ignore[misc]

    def _resource_apply_sparse(self, grad: Any, var: Any, indices: Any) -> Any:
        with self._after_decay(grad, var, indices):
            return super()._resource_apply_sparse(grad, var, indices)  # type: ignore[misc]


def extend_with_decoupled_weight_decay(base_optimizer: type) -> type:
    bases = DecoupledWeightDecayExtension, base_optimizer
    return type("OptimizerWithDecoupledWeightDecay", bases, {})


class AdamWOptimizer(DecoupledWeightDecayExtension, tf.train.AdamOptimizer):
    def __init__(
        self,
        weight_decay: Any,
        learning_rate: Any = 0.001,
        beta1: Any = 0.9,
        beta2: Any = 0.999,
        epsilon: Any = 1e-8,
        use_locking: bool = False,
        name: str = "AdamW",
    ) -> None:
        adam = dict(learning_rate=learning_rate, beta1=beta1, beta2=beta2, epsilon=epsilon)
        super().__init__(weight_decay, use_locking=use_locking, name=name, **adam)


class MomentumWOptimizer(DecoupledWeightDecayExtension, tf.train.MomentumOptimizer):
    def __init__(
        self,
        weight_decay: Any,
        learning_rate: Any,
        momentum: Any,
        use_locking: bool = False,
        name: str = "MomentumW",
        use_nesterov: bool = False,
    ) -> None:
        rule = dict(learning_rate=learning_rate, momentum=momentum, use_nesterov=use_nesterov)
        super().__init__(weight_decay, use_locking=use_locking, name=name, **rule)


class MovingAverageOptimizer(tf.train.Optimizer):
    """Keeps an average of each weight that `opt` trains."""

    def __init__(
        self,
        opt: tf.train.Optimizer,
        average_decay: Any = 0.9999,
        num_updates: Any = None,
        sequential_update: bool = True,
    ) -> None:
        self._optimizer, self._is_sequential = opt, sequential_update
        self._ema = tf.train.ExponentialMovingAverage(average_decay, num_updates)
        self._partners: dict[str, str] = {}  # a weight's name and its average's, both ways
        self.compute_gradients = opt.compute_gradients

    def apply_gradients(
        self, grads_and_vars: Any, global_step: Any = None, name: Any = None
    ) -> tf.Operation:
        # As in 1.15, an iterator is used up by the step, and then nothing is averaged.
        step = self._optimizer.apply_gradients(grads_and_vars, global_step, name)
        weights = [weight for gradient, weight in grads_and_vars if gradient is not None]
        with tf.control_dependencies([step] if self._is_sequential else []):
            averaging = self._ema.apply(weights)
        averages = {weight.op.name: self._ema.average(weight).op.name for weight in weights}
        self._partners = averages | {average: weight for weight, average in averages.items()}
        return tf.group(step, averaging, name="train_with_avg")

    def swapping_saver(
        self, var_list: Any = None, name: str = "swapping_saver", **kwargs: Any
    ) -> tf.train.Saver:
        """Saves each average under its weight's name, and the weight under the average's."""
        if not self._partners:
            raise RuntimeError("call minimize or apply_gradients before swapping_saver")
        saved = tf.global_variables() if var_list is None else var_list
        saved = saved if isinstance(saved, dict) else op_list_to_dict(saved, False)
        by_name = {part.op.name: part for part in tf.nest.flatten(saved)}

        def swap(part: tf.Variable) -> tf.Variable:
            partner = self._partners.get(part.op.name, part.op.name)
            if partner not in by_name:
                raise ValueError(f"var_list has {part.op.name}, so it needs {partner} too")
            return by_name[partner]

        return tf.train.Saver(tf.nest.map_structure(swap, saved), name=name, **kwargs)
