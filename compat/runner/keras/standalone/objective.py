"""`compile`: the targets, the loss and the metrics, each computed for one batch at a time."""

from collections.abc import Callable
from typing import Any, NamedTuple

import tensorflow.compat.v1 as tf
from tensorflow.python.trackable.base import no_automatic_dependency_tracking
from tf_keras.src import backend
from tf_keras.src import losses as tf_losses
from tf_keras.src import metrics as tf_metrics
from tf_keras.src.utils.generic_utils import check_for_unexpected_keys, to_list

from compat.runner.keras.standalone import losses, metrics, optimizers

Score = Callable[[Any, Any], Any]


class Output(NamedTuple):
    """An output that has a loss. `weights` is None if its target is a tensor, which is not fed."""

    name: str
    prediction: Any
    target: Any
    weights: Any
    loss: Score
    weight_mode: str | None

    def mean(self, score: Score, weighted: bool) -> tf.Tensor:
        """The mean over what is neither masked nor of weight 0."""
        values = tf.convert_to_tensor(score(self.target, self.prediction))
        if not values.dtype.is_floating:
            values = tf.cast(values, backend.floatx())
        mask = getattr(self.prediction, "_keras_mask", None)
        if mask is not None:
            mask = tf.cast(mask, values.dtype)
            values = values * mask / tf.reduce_mean(mask)
        if weighted and self.weights is not None:
            weights = tf.cast(self.weights, values.dtype)
            values = tf.reduce_mean(values, list(range(weights.shape.rank, values.shape.rank or 0)))
            values *= weights / tf.reduce_mean(tf.cast(tf.not_equal(weights, 0), values.dtype))
        return tf.reduce_mean(values)

    def metric(self, identifier: Any) -> tuple[str, Any]:
        """The name and the function of a metric. "accuracy" depends on the output and its loss."""
        if identifier not in ("accuracy", "acc", "crossentropy", "ce"):
            score = metrics.get(identifier)
            return getattr(score, "name", None) or score.__name__, score
        kind = "categorical"
        if self.prediction.shape[-1:].as_list() == [1] or self.uses("binary_crossentropy"):
            kind = "binary"
        elif self.uses("sparse_categorical_crossentropy"):
            kind = "sparse_categorical"
        if identifier in ("accuracy", "acc"):
            return "acc", metrics.get(f"{kind}_accuracy")
        return "ce", metrics.get(f"{kind}_crossentropy")

    def uses(self, loss: str) -> bool:
        function = getattr(getattr(self.loss, "__self__", None), "fn", self.loss)
        return function in (losses.get(loss), tf_losses.get(loss))


class Compiling:
    """The part of a Model that `compile` sets up."""

    # Plain attributes in Keras, where tf.keras has properties.
    metrics: Any = None
    metrics_names: Any = None
    sample_weights: Any = None

    _compiled_outputs: list[Output] | None = None

    @no_automatic_dependency_tracking
    def compile(
        self: Any,
        optimizer: Any = "rmsprop",
        loss: Any = None,
        metrics: Any = None,
        loss_weights: Any = None,
        sample_weight_mode: Any = None,
        weighted_metrics: Any = None,
        target_tensors: Any = None,
        **kwargs: Any,
    ) -> None:
        self.optimizer = optimizers.get(optimizer)
        self.loss, self.loss_weights = loss, loss_weights
        self.metrics, self.weighted_metrics = metrics or [], weighted_metrics
        self.sample_weight_mode = sample_weight_mode
        self._target_tensors, self._function_kwargs = target_tensors, kwargs
        self.train_function = self.test_function = self.predict_function = None
        self._compiled_outputs = None
        if self.outputs:  # otherwise the model is built by its first batch
            self._build_objective()

    @no_automatic_dependency_tracking
    def _build_objective(self: Any) -> None:
        names = self.output_names
        settings = (self.loss, self._target_tensors, self.sample_weight_mode)
        rows = zip(names, self.outputs, *(_for_each(names, each) for each in settings), strict=True)
        outputs = self._compiled_outputs = [_output(*row) for row in rows if row[2] is not None]
        self.targets = [output.target for output in outputs]
        self.sample_weights = [output.weights for output in outputs]
        self.loss_functions = [output.loss for output in outputs]
        self.metrics_names = ["loss"]
        self.metrics_tensors: list[Any] = []
        self.metrics_updates: list[Any] = []
        self.stateful_metric_names: list[str] = []
        self.stateful_metric_functions: list[Any] = []

        factors = dict(zip(names, _for_each(names, self.loss_weights), strict=True))
        terms = []
        for output in outputs:
            loss, factor = output.mean(output.loss, weighted=True), factors[output.name]
            terms.append(loss if factor is None else factor * loss)
            if len(names) > 1:
                self._report(output, "loss", loss)
        terms += self.get_losses_for(None) + self.get_losses_for(self.inputs)
        if not terms:
            raise ValueError("The model cannot be compiled because it has no loss to optimize.")
        self.total_loss = sum(terms[1:], start=terms[0])

        for output in outputs:
            self._add_metrics(output, self.metrics, weighted=False)
            self._add_metrics(output, self.weighted_metrics, weighted=True)
        self._collected_trainable_weights = list(self.trainable_weights)

    def _add_metrics(self: Any, output: Output, chosen: Any, weighted: bool) -> None:
        if isinstance(chosen, dict):
            chosen = chosen.get(output.name)
        for identifier in to_list(chosen or []):
            name, score = output.metric(identifier)
            name = self._report(output, "weighted_" * weighted + name, output.mean(score, weighted))
            if getattr(score, "stateful", False):
                self.stateful_metric_names.append(name)
                self.stateful_metric_functions.append(score)
                self.metrics_updates += (
                    [] if isinstance(score, tf_metrics.Metric) else score.updates
                )

    def _report(self: Any, output: Output, name: str, value: tf.Tensor) -> str:
        stem = name = f"{output.name}_{name}" if len(self.output_names) > 1 else name
        repeats = 0
        while name in self.metrics_names:
            repeats += 1
            name = f"{stem}_{repeats}"
        self.metrics_names.append(name)
        self.metrics_tensors.append(value)
        return name


def _for_each(names: list[str], setting: Any) -> list[Any]:
    """A setting of `compile` for each output: by name, in order, or one for all."""
    if isinstance(setting, dict) and "class_name" not in setting:  # that is a saved Loss
        check_for_unexpected_keys("compile", setting, names)
        return [setting.get(name) for name in names]
    if not isinstance(setting, list | tuple):
        return [setting] * len(names)
    if len(setting) != len(names):
        raise ValueError(f"The model has {len(names)} outputs, but `compile` got {setting}")
    return list(setting)


def _output(name: str, prediction: Any, loss: Any, target: Any, weight_mode: str | None) -> Output:
    if target is None:
        rank, dtype = prediction.shape.rank, prediction.dtype
        target = backend.placeholder(ndim=rank, dtype=dtype, name=f"{name}_target")
    weights = None
    if backend.is_placeholder(target):
        rank = 2 if weight_mode == "temporal" else 1
        weights = backend.placeholder(ndim=rank, name=f"{name}_sample_weights")
    loss = losses.get(loss)
    score = loss.call if isinstance(loss, tf_losses.Loss) else loss
    return Output(name, prediction, target, weights, score, weight_mode)
