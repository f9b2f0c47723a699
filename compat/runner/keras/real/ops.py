"""keras.ops, which is Keras 3's own: it works on TensorFlow's tensors."""

import functools
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

import keras
import tensorflow.compat.v1 as tf

from compat.runner.keras.real.loading import folder_of_keras_3, load


def _as_a_layer(function: Callable[..., Any]) -> Callable[..., Any]:
    """Between the layers of a model, Keras 2.2.4 takes nothing but other layers."""

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        parts = tf.nest.flatten((args, kwargs))
        places = [n for n, part in enumerate(parts) if hasattr(part, "_keras_history")]
        if not places or _is_inside_keras():
            return function(*args, **kwargs)

        def compute(tensors: Any) -> Any:
            given = dict(zip(places, tf.nest.flatten(tensors), strict=True))
            filled = [given.get(n, part) for n, part in enumerate(parts)]
            positional, named = tf.nest.pack_sequence_as((args, kwargs), filled)
            return function(*positional, **named)

        if not all(map(tf.is_tensor, tf.nest.flatten(plain := function(*args, **kwargs)))):
            return plain
        return keras.layers.Lambda(compute)([parts[n] for n in places])

    return call


def _is_inside_keras() -> bool:
    frame: Any = sys._getframe()
    while frame and not frame.f_globals.get("__name__", "").startswith("keras.engine."):
        frame = frame.f_back
    return frame is not None


@functools.cache
def __getattr__(name: str) -> Any:
    if not name.startswith("_"):
        keras.src = sys.modules.get("keras.src") or load("keras.src", folder_of_keras_3())
        if found := getattr(import_module("keras.src.ops"), name, None):
            return _as_a_layer(found) if callable(found) else found
    raise AttributeError(f"module 'keras.ops' has no attribute {name!r}")
