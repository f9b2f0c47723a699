"""Imports the real TensorFlow and switches it to TensorFlow 1's behaviour."""

import functools
import os
import threading
from importlib import import_module

from compat.quiet import import_tensorflow
from compat.runner.core import moved_internals
from compat.runner.patching import update_imported_names
from compat.runner.speed import ending

# The files that patch TensorFlow as they are imported. A later patch wraps an earlier one.
_PATCHES = (
    "core.seeds.count",
    "core.seeds.ops",
    "core.seeds.gradients",
    "core.seeds.layers",
    "core.seeds.sizes",
    "core.shapes",
    "core.tensors",
    "core.graph_copy",
    "core.shuffle",
    "core.samplers",
    "core.arguments",
    "core.early_arguments",
    "core.early_meanings",
    "core.devices",
    "core.block_gradients",
    "core.old_graphs",
    "speed.session",
    "speed.graph_text",
    "speed.keras_step",
    "speed.autograph",
)

_starting = threading.RLock()


def start_tensorflow() -> None:
    """Called at the script's first import of it, so that settings made in `os.environ` count."""
    with _starting:
        _start_once()


@functools.cache
def _start_once() -> None:
    os.environ.setdefault("TF_ONEDNN_THREADPOOL_USE_CALLER_THREAD", "1")  # one less to wake
    with ending.skipping_last_collection():
        import_tensorflow().disable_v2_behavior()
    for name in _PATCHES:
        import_module(f"compat.runner.{name}")
    update_imported_names("tensorflow", "tf_slim")
    moved_internals.restore()
