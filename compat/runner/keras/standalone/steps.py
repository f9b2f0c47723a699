"""One step of training, testing or prediction: its arrays, and the function that runs it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from scipy import sparse
from tf_keras.src import backend
from tf_keras.src.engine import training_utils_v1 as checks

from compat.runner.keras.standalone.backend import Function
from compat.runner.keras.standalone.batches import Arrays
from compat.runner.keras.standalone.objective import Output

Step = Callable[[Arrays], list[Any]]


class Stepping:
    """The part of a Model that feeds the graph."""

    def _input_arrays(self: Any, x: Any) -> Arrays:
        if not self.inputs:
            self._build_model_with_inputs(x, targets=None)
        shapes = self._feed_input_shapes if self._is_graph_network else None
        return _standardized(x, self._feed_input_names, shapes, "input")

    def _all_arrays(
        self: Any, x: Any, y: Any = None, sample_weight: Any = None, class_weight: Any = None
    ) -> Arrays:
        """The inputs, then the targets, then the samples' weights."""
        inputs, outputs = self._input_arrays(x), self._fed_outputs()
        names = [output.name for output in outputs]
        shapes = [_target_shape(output) for output in outputs]
        targets = _standardized(y, names, shapes, "target")
        rows = zip(
            outputs,
            targets,
            checks.standardize_sample_weights(sample_weight, names) if names else [],
            checks.standardize_class_weights(class_weight, names) if names else [],
            strict=True,
        )
        weights = [_weights(*row) for row in rows]
        checks.check_array_lengths(inputs, targets, weights)
        return [*inputs, *map(_with_label_axis, outputs, targets, strict=False), *weights]

    def _fed_outputs(self: Any) -> list[Output]:
        if self.optimizer is None:
            raise RuntimeError("You must compile a model before training or testing it.")
        if self._compiled_outputs is None:
            self._build_objective()
        return [output for output in self._compiled_outputs if output.weights is not None]

    def _make_train_function(self: Any) -> None:
        if self.train_function is None:
            with backend.name_scope("training"), backend.name_scope(type(self.optimizer).__name__):
                descent = self.optimizer.get_updates(
                    loss=self.total_loss, params=self._collected_trainable_weights
                )
            updates = self.get_updates_for(None) + self.get_updates_for(self.inputs)
            self.train_function = self._scoring_function([*updates, *descent])

    def _make_test_function(self: Any) -> None:
        if self.test_function is None:
            self.test_function = self._scoring_function(self.state_updates)

    def _scoring_function(self: Any, updates: list[Any]) -> Any:
        outputs = self._fed_outputs()
        fed = [*(output.target for output in outputs), *(output.weights for output in outputs)]
        return self._function(
            fed, [self.total_loss, *self.metrics_tensors], updates + self.metrics_updates
        )

    def _make_predict_function(self: Any) -> None:
        if getattr(self, "predict_function", None) is None:
            self.predict_function = self._function([], list(self.outputs), self.state_updates)

    def _function(self: Any, fed: list[Any], results: list[Any], updates: list[Any]) -> Any:
        phase = backend.learning_phase()
        placeholders = [*self._feed_inputs, *fed, *([phase] if tf.is_tensor(phase) else [])]
        settings = getattr(self, "_function_kwargs", {})
        return Function(placeholders, results, updates, **settings)

    def _train_step(self: Any) -> Step:
        self._fed_outputs()
        self._make_train_function()
        return _step(self.train_function, training=True)

    def _test_step(self: Any) -> Step:
        self._make_test_function()
        return _step(self.test_function, training=False)

    def _predict_step(self: Any) -> Step:
        def step(arrays: Arrays) -> list[Any]:
            self._make_predict_function()  # not sooner: the first batch may build the model
            return _step(self.predict_function, training=False)(arrays)

        return step


def _step(function: Any, training: bool) -> Step:
    """The function ignores the last value if `set_learning_phase` has fixed the phase."""

    def step(arrays: Arrays) -> list[Any]:
        pairs = zip(arrays, function.placeholders, strict=False)
        return function([*(_feedable(*pair) for pair in pairs), training])

    return step


def _feedable(array: Any, placeholder: Any) -> Any:
    """A matrix of SciPy's is made dense a batch at a time, unless the input is sparse too."""
    if not sparse.issparse(array):
        return array
    if not backend.is_sparse(placeholder):
        return array.toarray()
    entries = array.tocoo()
    return tf.SparseTensorValue(np.column_stack(entries.coords), entries.data, entries.shape)


def _standardized(data: Any, names: list[str], shapes: Any, role: str) -> Arrays:
    if not names:
        return []
    return checks.standardize_input_data(data, names, shapes, False, exception_prefix=role)


def _target_shape(output: Output) -> Any:
    """Only Keras's own losses say what their targets look like."""
    is_builtin = getattr(output.loss, "__module__", "").startswith(("tf_keras.", "compat."))
    if not is_builtin or output.uses("sparse_categorical_crossentropy"):
        return None
    return backend.int_shape(output.prediction)


def _with_label_axis(output: Output, target: Any) -> Any:
    is_short = target.ndim + 1 == output.prediction.shape.rank
    return (
        target[..., None] if is_short and output.uses("sparse_categorical_crossentropy") else target
    )


def _weights(output: Output, target: Any, of_samples: Any, of_classes: Any) -> np.ndarray:
    if of_samples is not None:
        of_samples, of_classes = np.asarray(of_samples), None
    weights = checks.standardize_weights(target, of_samples, of_classes, output.weight_mode)
    if weights is None:
        return np.ones(target.shape[: output.weights.shape.rank], backend.floatx())
    return weights
