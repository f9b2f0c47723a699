"""The losses and metrics that tf-keras computes otherwise than 1.15 did."""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.compat.v2.__internal__ import autograph
from tf_keras.src import backend, losses
from tf_keras.src.engine import compile_utils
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


def _call_as_given(self: Any, y_true: Any, y_pred: Any) -> tf.Tensor:
    """Labels of shape (n,) broadcast against outputs of shape (n, 1). Today they are paired."""
    function = autograph.tf_convert(self.fn, autograph.control_status_ctx())
    return function(y_true, y_pred, **self._fn_kwargs)


@patch(compile_utils, "match_dtype_and_rank")
def _labels_as_a_column(today: Function, y_true: Any, *others: Any) -> Any:
    """In eager mode too, and even if the outputs are no column."""
    return today(y_true[:, None] if y_true.shape.rank == 1 else y_true, *others)


@patch(losses, "categorical_crossentropy")
def _smooth_by_second_axis(
    today: Function,
    y_true: Any,
    y_pred: Any,
    from_logits: bool = False,
    label_smoothing: Any = 0.0,
    axis: int = -1,
) -> tf.Tensor:
    """Smoothing took the length of a sequence for the number of classes."""
    if tf.get_static_value(label_smoothing) != 0 and tf.convert_to_tensor(y_pred).shape.rank != 2:
        y_true = tf.cast(y_true, backend.floatx())
        share = label_smoothing / tf.cast(tf.shape(y_true)[1], y_true.dtype)
        y_true, label_smoothing = y_true * (1 - label_smoothing) + share, 0.0
    return today(y_true, y_pred, from_logits, label_smoothing, axis)


@patch(metrics_utils, "sparse_top_k_categorical_matches")
def _sparse_top_k(today: Function, y_true: Any, y_pred: Any, k: int = 5) -> tf.Tensor:
    """One value a sample, even if the labels come as a column."""
    return tf.reshape(today(y_true, y_pred, k), tf.shape(y_pred)[:-1])


@patch(compile_utils.MetricsContainer, "_get_metric_object")
def _short_metric_name(today: Function, container: Any, metric: Any, *tensors: Any) -> Any:
    """In eager mode too, a history had "acc" for "accuracy"."""
    short = _SHORT_NAMES.get(metric, metric) if isinstance(metric, str) else metric
    return today(container, short, *tensors)


# A history is keyed by these names.
losses.kl_divergence.__name__ = "kullback_leibler_divergence"
losses.log_cosh.__name__ = "logcosh"
put(losses, cosine_similarity=cosine_proximity, huber=huber_loss)
put(losses, cosine_proximity=cosine_proximity, cosine=cosine_proximity)  # to be found by name
put(losses.LossFunctionWrapper, call=_call_as_given)
put(backend, _get_logits=_logits_behind)
put(losses_utils, apply_valid_mask=_mask_without_rescaling)
put(confusion_metrics.SensitivitySpecificityBase, _find_max_under_constraint=_at_nearest_threshold)
