"""Imports the real TensorFlow and switches it to TensorFlow 1's behaviour."""

import functools
import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from compat.quiet import muted_startup
from compat.runner.core import moved_internals, shapes
from compat.runner.libraries import removed_names


@functools.cache
def start_tensorflow() -> None:
    """Called at the script's first import of it, so that settings made in `os.environ` count."""
    with muted_startup(), _keras_postponed():
        import tensorflow.compat.v1 as tf
    from tensorflow.python.util import deprecation

    # Everything an old script calls is deprecated. Being told so helps no one who runs it here.
    deprecation._PRINT_DEPRECATION_WARNINGS = False
    warnings.filterwarnings("ignore", r"(The )?`[\w.]+` (argument )?is deprecated", UserWarning)
    logging.getLogger("tensorflow").addFilter(lambda log: "` is deprecated" not in str(log.msg))

    tf.disable_v2_behavior()
    moved_internals.restore()
    removed_names.restore_numpy()
    shapes.accept_small_integers()


@contextmanager
def _keras_postponed() -> Iterator[None]:
    """Fail TensorFlow's optional import of Keras, so that only scripts that use Keras load it."""
    trigger = "tf_keras.src.optimizers"
    sys.modules.setdefault(trigger, None)  # type: ignore[arg-type]
    try:
        yield
    finally:
        if sys.modules[trigger] is None:
            del sys.modules[trigger]
