"""Importing this undoes what Keras has changed since 1.15. It supplies no name of its own."""

from importlib import import_module as _import_module

from compat.runner import patching as _patching

for _part in (
    "keras.arguments",
    "keras.backend",
    "keras.callbacks",
    "keras.datasets",
    "keras.images",
    "keras.layers",
    "keras.losses",
    "keras.notices",
    "keras.optimizers",
    "keras.saving",
    "keras.train_step",
    "core.seeds.keras_layers",
):
    _import_module(f"compat.runner.{_part}")
_patching.update_imported_names("tf_keras")
