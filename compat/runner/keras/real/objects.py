"""The loss and metric objects of later versions. They are tf.keras's, which loads on first use."""

import functools
from typing import Any

import keras
import tensorflow.compat.v1 as tf
from keras import backend, losses, metrics
from keras.engine import training
from tensorflow.python.ops.losses.util import squeeze_or_expand_dimensions

from compat.runner.names.views import view
from compat.runner.patching import Function, add, patch


class _KerasLoss:
    """Marks a loss that came from `keras.losses`. Keras itself weights and averages its values."""

    def call(self, y_true: Any, y_pred: Any) -> tf.Tensor:
        """Pairs labels of shape (n,) with outputs of shape (n, 1), as 1.15's tf.keras did not."""
        y_pred, y_true = squeeze_or_expand_dimensions(*map(tf.convert_to_tensor, (y_pred, y_true)))
        return super().call(y_true, y_pred)  # type: ignore[misc]


class _LossFunction:
    def __init__(self, loss: Any) -> None:
        self.loss = loss

    def __call__(self, y_true: Any, y_pred: Any) -> tf.Tensor:
        return self.loss.call(y_true, y_pred)

    def __eq__(self, other: object) -> bool:
        """How `compile` chooses the kind of "accuracy"."""
        name = getattr(getattr(self.loss, "fn", None), "__name__", "")
        return other is self or other is vars(losses).get(name, self)

    __hash__ = object.__hash__


class _StatefulMetric(keras.layers.Layer):
    def __init__(self, metric: Any) -> None:
        super().__init__(name=metric.name)
        # Each output of each model needs sums of its own.
        is_taken = vars(metric).setdefault("_taken_by", id(self)) != id(self)
        self.metric = type(metric).from_config(metric.get_config()) if is_taken else metric
        self.stateful = True

    def __call__(self, y_true: Any, y_pred: Any, weights: Any, mask: Any = None) -> tf.Tensor:
        if mask is not None:
            mask = tf.cast(mask, backend.floatx())
            weights = (
                mask
                if weights is None
                else tf.transpose(tf.transpose(mask) * tf.transpose(weights))
            )
        result = self.metric(y_true, y_pred, sample_weight=weights)
        self.reset = tf.variables_initializer(self.metric.variables)
        self.reset_states()
        return result

    def reset_states(self) -> None:
        backend.get_session().run(self.reset)


@functools.cache
def _later_class(module: str, name: str) -> Any:
    # 1.15's CosineSimilarity loss is the negative of every later one.
    is_later = name[0].isupper() and (module, name) != ("losses", "CosineSimilarity")
    found = is_later and getattr(getattr(view("tensorflow.keras"), module), name, None)
    if not isinstance(found, type):
        raise AttributeError(f"module 'keras.{module}' has no attribute {name!r}")
    return type(name, (_KerasLoss, found), {}) if module == "losses" else found


def _unsaved(module: str, saved: Any) -> Any:
    """A saved object made anew. Anything else stays as it is."""
    if not isinstance(saved, dict) or saved.keys() != {"class_name", "config"}:
        return saved
    kind = saved["class_name"]  # `load_model` has put a script's own class here
    if not callable(kind) and kind in keras.utils.get_custom_objects():
        return saved
    return (kind if callable(kind) else _later_class(module, kind)).from_config(saved["config"])


@patch(keras.Model, "compile")
def _compile(
    today: Function, model: Any, optimizer: Any, loss: Any = None, *args: Any, **kwargs: Any
) -> None:
    today(model, optimizer, _unsaved("losses", loss), *args, **kwargs)


@patch(losses, "get")
def _get_loss(today: Function, identifier: Any) -> Any:
    loss = today(_unsaved("losses", identifier))
    return _LossFunction(loss) if isinstance(loss, _KerasLoss) else loss


@patch(metrics, "get")
def _get_metric(today: Function, identifier: Any) -> Any:
    metric = today(_unsaved("metrics", identifier))
    return _StatefulMetric(metric) if hasattr(metric, "update_state") else metric


@patch(training, "weighted_masked_objective")
def _weighted(today: Function, fn: Any) -> Any:
    return fn if isinstance(fn, _StatefulMetric) else today(fn)


add(losses, __getattr__=functools.partial(_later_class, "losses"))
add(metrics, __getattr__=functools.partial(_later_class, "metrics"))
