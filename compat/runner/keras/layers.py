"""The methods, names and random draws that layers and models had in 1.15."""

import contextlib
import functools
import re
from typing import Any

from tf_keras.api._v1.keras import Sequential, layers
from tf_keras.src import backend
from tf_keras.src.engine.base_layer import BaseRandomLayer, Layer
from tf_keras.src.layers.rnn import base_rnn, gru, lstm, stacked_rnn_cells
from tf_keras.src.layers.rnn.dropout_rnn_cell_mixin import DropoutRNNCellMixin
from tf_keras.src.utils import generic_utils

from compat.runner.keras.backend import NumpySeeded
from compat.runner.keras.patching import replace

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


def _seed_noise_from_numpy() -> None:
    init = BaseRandomLayer.__init__

    def init_seeded(self: Any, seed: int | None = None, *args: Any, **kwargs: Any) -> None:
        init(self, seed, *args, **kwargs)
        if isinstance(self, _SEEDED_BY_NUMPY):
            self._random_generator = NumpySeeded(seed)

    BaseRandomLayer.__init__ = init_seeded


def _share_recurrent_mask(cell: type[Any]) -> None:
    """With `implementation=2` the gates shared one mask. Today that setting is overruled."""
    init, call = cell.__init__, cell.call

    @functools.wraps(init)
    def init_as_asked(self: Any, *args: Any, **kwargs: Any) -> None:
        implementation = kwargs.pop("implementation", 2)
        init(self, *args, implementation=1, **kwargs)
        self.implementation = implementation

    @functools.wraps(call)
    def call_masked(self: Any, inputs: Any, states: Any, training: Any = None) -> Any:
        if self.implementation != 1 and 0 < self.recurrent_dropout < 1:
            gates = self.kernel.shape.as_list()[-1] // self.units
            self.get_dropout_mask_for_cell(inputs, training, gates)  # takes its seeds first
            mask, *_ = self.get_recurrent_dropout_mask_for_cell(states[0], training, gates)
            states = [states[0] * mask, *states[1:]]
        return call(self, inputs, states, training)

    cell.__init__, cell.call = init_as_asked, call_masked


def restore() -> None:
    Layer.apply = _apply
    # On the class itself, because `load_model` would not return a subclass.
    Sequential.predict_proba = _predict_proba
    Sequential.predict_classes = _predict_classes

    replace({generic_utils.to_snake_case: _default_name})
    # The one scope that these open would turn 1.15's lstm/kernel into lstm/lstm_cell/kernel.
    base_rnn.backend = stacked_rnn_cells.backend = _BackendWithoutScopes()

    _seed_noise_from_numpy()
    _share_recurrent_mask(gru.GRUCell)
    _share_recurrent_mask(lstm.LSTMCell)
