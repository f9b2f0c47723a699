"""The losses and metrics that tf-keras computes otherwise than 1.15 did."""

from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.src import backend, losses
from tf_keras.src.engine.compile_utils import MetricsContainer
from tf_keras.src.metrics import confusion_metrics
from tf_keras.src.utils import losses_utils, metrics_utils

from compat.runner.patching import Function, patch, put

_SHORT_NAMES = {"accuracy": "acc", "crossentropy": "ce"}


def cosine_proximity(y_true: Any, y_pred: Any, axis: int = -1) -> tf.Tensor:
    """The cosine itself. Today's loss is its negative."""
    product = tf.nn.l2_normalize(y_true, axis) * tf.nn.l2_normalize(y_pred, axis)
    return tf.reduce_sum(product, axis)


def huber_loss(y_true: Any, y_pred: Any, delta: float = 1.0) -> tf.Tensor:
    """One value an element, with no mean over the last axis."""
    error = tf.abs(tf.cast(y_pred, backend.floatx()) - tf.cast(y_true, backend.floatx()))
    within = tf.minimum(error, delta)
    return 0.5 * within * within + delta * (error - within)


def _logits_behind(output: Any, from_logits: bool, op_type: str, _caller: str) -> tuple[Any, bool]:
    """Look behind an activation only if it is the one that the cross-entropy expects."""
    if not from_logits and tf.is_symbolic_tensor(output) and output.op.type == op_type:
        return output.op.inputs[0], True
    return output, from_logits


def _mask_without_rescaling(values: Any, weights: Any, mask: Any, _reduction: str) -> Any:
    """Masked steps add nothing to a loss, but still count in its mean."""
    return losses_utils.apply_mask(values, weights, mask)


def _at_nearest_threshold(self: Any, constrained: Any, dependent: Any, _predicate: Any) -> Any:
    """Today the best of the thresholds that meet the constraint is taken."""
    return dependent[tf.argmin(tf.abs(constrained - self.value), output_type=tf.int32)]


@patch(metrics_utils, "sparse_top_k_categorical_matches")
def _sparse_top_k(today: Function, y_true: Any, y_pred: Any, k: int = 5) -> tf.Tensor:
    """One value a sample, even if the labels come as a column."""
    return tf.reshape(today(y_true, y_pred, k), tf.shape(y_pred)[:-1])


@patch(MetricsContainer, "_get_metric_object")
def _short_metric_name(today: Function, container: Any, metric: Any, *tensors: Any) -> Any:
    """In eager mode too, a history had "acc" for "accuracy"."""
    short = _SHORT_NAMES.get(metric, metric) if isinstance(metric, str) else metric
    return today(container, short, *tensors)


# A history is keyed by these names.
losses.kl_divergence.__name__ = "kullback_leibler_divergence"
losses.log_cosh.__name__ = "logcosh"
put(losses, cosine_similarity=cosine_proximity, huber=huber_loss)
put(losses, cosine_proximity=cosine_proximity, cosine=cosine_proximity)  # to be found by name
put(backend, _get_logits=_logits_behind)
put(losses_utils, apply_valid_mask=_mask_without_rescaling)
put(confusion_metrics.SensitivitySpecificityBase, _find_max_under_constraint=_at_nearest_threshold)
