"""The methods, names and random draws that layers and models had in 1.15."""

import contextlib
import re
from typing import Any

from tf_keras.api._v1.keras import Sequential, layers
from tf_keras.src import backend
from tf_keras.src.engine import base_layer_v1
from tf_keras.src.engine.base_layer import BaseRandomLayer, Layer
from tf_keras.src.layers.rnn import base_rnn, gru, lstm, stacked_rnn_cells
from tf_keras.src.layers.rnn.dropout_rnn_cell_mixin import DropoutRNNCellMixin
from tf_keras.src.utils import generic_utils

from compat.runner.keras.backend import NumpySeeded
from compat.runner.patching import Function, patch, put

_add_update_today = base_layer_v1.Layer.add_update
_SEEDED_BY_NUMPY = (
    layers.AlphaDropout,
    layers.GaussianDropout,
    layers.GaussianNoise,
    DropoutRNNCellMixin,
)


def _predict_proba(self: Any, x: Any, batch_size: int = 32, verbose: int = 0) -> Any:
    return self.predict(x, batch_size=batch_size, verbose=verbose)


def _predict_classes(self: Any, x: Any, batch_size: int = 32, verbose: int = 0) -> Any:
    scores = _predict_proba(self, x, batch_size, verbose)
    is_binary = scores.shape[-1] == 1
    return (scores > 0.5).astype("int32") if is_binary else scores.argmax(axis=-1)


def _apply(self: Any, inputs: Any, *args: Any, **kwargs: Any) -> Any:
    return self(inputs, *args, **kwargs)


def _default_name(class_name: str) -> str:
    """A digit counted as a small letter, so that ConvLSTM2D was conv_lst_m2d."""
    words = re.sub("(.)([A-Z][a-z0-9]+)", r"\1_\2", class_name)
    name = re.sub("([a-z])([A-Z])", r"\1_\2", words).lower()
    return f"private{name}" if name.startswith("_") else name


class _BackendWithoutScopes:
    name_scope = contextlib.nullcontext

    def __getattr__(self, name: str) -> Any:
        return getattr(backend, name)


@patch(BaseRandomLayer, "__init__")
def _seed_noise(today: Function, layer: Any, seed: Any = None, *args: Any, **kwargs: Any) -> None:
    today(layer, seed, *args, **kwargs)
    if isinstance(layer, _SEEDED_BY_NUMPY):
        layer._random_generator = NumpySeeded(seed)


@patch(gru.GRUCell, "__init__")
@patch(lstm.LSTMCell, "__init__")
def _keep_implementation(today: Function, cell: Any, *args: Any, **kwargs: Any) -> None:
    """Today recurrent dropout overrules `implementation=2`."""
    implementation = kwargs.pop("implementation", 2)
    today(cell, *args, implementation=1, **kwargs)
    cell.implementation = implementation


@patch(gru.GRUCell, "call")
@patch(lstm.LSTMCell, "call")
def _share_mask(today: Function, cell: Any, inputs: Any, states: Any, training: Any = None) -> Any:
    """With `implementation=2`, all gates had one mask of recurrent dropout."""
    if cell.implementation != 1 and 0 < cell.recurrent_dropout < 1:
        gates = cell.kernel.shape.as_list()[-1] // cell.units
        cell.get_dropout_mask_for_cell(inputs, training, gates)  # takes its seeds first
        mask, *_ = cell.get_recurrent_dropout_mask_for_cell(states[0], training, gates)
        states = [states[0] * mask, *states[1:]]
    return today(cell, inputs, states, training)


def _add_update(self: Any, updates: Any, inputs: Any = None) -> None:
    """Which `inputs` an update depends on is now read from the graph."""
    _add_update_today(self, updates)


def _adopt_variables(layer: Any, created: list[Any], used: Any) -> None:
    """The variables that a Lambda makes were its weights. Today they are refused."""
    for variable in created:
        backend.track_variable(variable)
        (layer._trainable_weights if variable.trainable else layer._non_trainable_weights).append(
            variable
        )


def _count_each_occurrence(today: Function, layer: Any) -> int:
    today(layer)  # builds the layer, or says that it cannot
    return sum(weight.shape.num_elements() for weight in layer.weights)


put(Layer, apply=_apply)
for _layer in (Layer, base_layer_v1.Layer):  # a shared weight is listed wherever it occurs
    put(_layer, _dedup_weights=lambda layer, weights: list(weights))
    patch(_layer, "count_params")(_count_each_occurrence)
put(base_layer_v1.Layer, add_update=_add_update)
put(layers.Lambda, _check_variables=_adopt_variables)
# On the class itself, because `load_model` would not return a subclass.
put(Sequential, predict_proba=_predict_proba, predict_classes=_predict_classes)
put(generic_utils, to_snake_case=_default_name)
# The one scope that these open would turn 1.15's lstm/kernel into lstm/lstm_cell/kernel.
put(base_rnn, backend=_BackendWithoutScopes())
put(stacked_rnn_cells, backend=_BackendWithoutScopes())
