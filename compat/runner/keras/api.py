"""TensorFlow 1's tf.keras: tf-keras, with the changes since 1.15 that break scripts undone."""

import contextlib
from typing import Any

from tf_keras.api._v1.keras import *  # noqa: F403
from tf_keras.api._v1.keras import Sequential
from tf_keras.src import backend as _backend
from tf_keras.src.engine.base_layer import Layer as _Layer
from tf_keras.src.layers.rnn import base_rnn, stacked_rnn_cells


def _predict_proba(self: Any, x: Any, batch_size: int = 32, verbose: int = 0) -> Any:
    return self.predict(x, batch_size=batch_size, verbose=verbose)


def _predict_classes(self: Any, x: Any, batch_size: int = 32, verbose: int = 0) -> Any:
    scores = _predict_proba(self, x, batch_size, verbose)
    is_binary = scores.shape[-1] == 1
    return (scores > 0.5).astype("int32") if is_binary else scores.argmax(axis=-1)


def _apply(self: Any, *args: Any, **kwargs: Any) -> Any:
    return self(*args, **kwargs)


class _BackendWithoutScopes:
    name_scope = contextlib.nullcontext

    def __getattr__(self, name: str) -> Any:
        return getattr(_backend, name)


_Layer.apply = _apply
# On the class itself, because `load_model` would not return a subclass.
Sequential.predict_proba = _predict_proba
Sequential.predict_classes = _predict_classes

# The one scope that these open would turn 1.15's lstm/kernel into lstm/lstm_cell/kernel.
base_rnn.backend = stacked_rnn_cells.backend = _BackendWithoutScopes()
