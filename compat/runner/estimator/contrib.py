"""The heads and the optimizer wrapper of tf.contrib.estimator."""

import functools
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow_estimator.python.estimator.canned import head

# The canned Estimators use these same heads, but sum their losses.
_mean_loss = functools.partial(
    functools.partial, loss_reduction=tf.losses.Reduction.SUM_OVER_BATCH_SIZE
)
binary_classification_head = _mean_loss(head._binary_logistic_head_with_sigmoid_cross_entropy_loss)
multi_class_head = _mean_loss(head._multi_class_head_with_softmax_cross_entropy_loss)
regression_head = _mean_loss(head._regression_head)


class _Clipping(tf.train.Optimizer):
    def __init__(self, optimizer: tf.train.Optimizer, clip_norm: Any) -> None:
        super().__init__(use_locking=False, name=f"ClipByNorm{optimizer.get_name()}")
        self._optimizer, self._clip_norm = optimizer, clip_norm
        for method in ("compute_gradients", "get_slot", "get_slot_names", "variables"):
            setattr(self, method, getattr(optimizer, method))

    def apply_gradients(
        self, grads_and_vars: Any, global_step: Any = None, name: Any = None
    ) -> Any:
        gradients, variables = zip(*grads_and_vars, strict=True)
        clipped, _ = tf.clip_by_global_norm(gradients, self._clip_norm)
        pairs = list(zip(clipped, variables, strict=True))
        return self._optimizer.apply_gradients(pairs, global_step, name)


def clip_gradients_by_norm(optimizer: tf.train.Optimizer, clip_norm: Any) -> tf.train.Optimizer:
    return _Clipping(optimizer, clip_norm)
