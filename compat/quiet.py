"""Imports TensorFlow without its chatter and without Keras. Real errors still show."""

import atexit
import functools
import gc
import importlib
import logging
import os
import platform
import re
import sys
import tempfile
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from compat import remapper
from compat.windows import file_system

_NOISE = re.compile(
    r"^(?:WARNING: All log messages before absl::InitializeLog.*"
    r"|I\d{4} .*"
    r"|To enable the following instructions.*"
    r"|[EW]\d{4} .*(?:cuInit|Unable to register cu|oneDNN supports).*"
    r"|=== Source Location Trace.*\n(?:\S+:\d+\n)*"
    r")\n?",
    re.MULTILINE,
)
_DEPRECATED = re.compile(r"(`( argument)?|SummaryWriter) is deprecated")

# Standard error is the whole process's: a second thread would save the stand-in as the original.
_one_at_a_time = threading.RLock()


@functools.cache
def import_tensorflow() -> Any:
    """`tensorflow.compat.v1`, past everything that it has to say once."""
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "2")  # errors only
    os.environ["TF_USE_LEGACY_KERAS"] = "1"  # tf.layers is in tf-keras, and not in Keras 3
    # TensorFlow uses oneDNN only with AVX-512. Its convolutions are as far ahead with AVX2.
    if platform.machine() in ("x86_64", "AMD64"):
        os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")
    with muted_startup(), _keras_hidden(), _no_garbage_collection(), _lazy_binding():
        tf = importlib.import_module("tensorflow.compat.v1")

    # Everything in TensorFlow 1 is deprecated. Being told so helps no one who runs it here.
    deprecation = importlib.import_module("tensorflow.python.util.deprecation")
    vars(deprecation)["_PRINT_DEPRECATION_WARNINGS"] = False
    wrapper = importlib.import_module("tensorflow.python.util.module_wrapper")
    vars(wrapper)["_PER_MODULE_WARNING_LIMIT"] = 0  # of renamed names, on Windows
    warnings.filterwarnings("ignore", f"(The )?`[\\w.]+{_DEPRECATED.pattern}", UserWarning)
    logging.getLogger("tensorflow").addFilter(lambda log: not _DEPRECATED.search(str(log.msg)))

    remapper.switch_off(tf)
    file_system.mend()
    return tf


@functools.cache
def has_gpu() -> bool:
    """The first look for a GPU logs an "error" if there is none. It also settles which are seen."""
    runtime = importlib.import_module("tensorflow.python.pywrap_tfe")
    with muted_startup():
        return any(b":GPU:" in device for device in runtime.TF_ListPhysicalDevices())


@contextmanager
def muted_startup() -> Iterator[None]:
    """Holds back file descriptor 2, then passes on the lines that are not known noise."""
    with _one_at_a_time, tempfile.TemporaryFile() as held:
        sys.stderr.flush()
        original = os.dup(2)
        os.dup2(held.fileno(), 2)
        try:
            yield
        finally:
            sys.stderr.flush()
            os.dup2(original, 2)
            os.close(original)
            held.seek(0)
            sys.stderr.write(_NOISE.sub("", held.read().decode(errors="replace")))


@contextmanager
def _keras_hidden() -> Iterator[None]:
    """TensorFlow imports Keras only if it can. A TF1 graph needs none: a second and 100 MB less."""
    hidden = {"keras", "tf_keras.src.optimizers"} - sys.modules.keys()
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """The import makes a great many objects and hardly any garbage."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # nor need a later collection walk through them
        atexit.register(gc.unfreeze)  # or a file that was opened earlier might never be flushed
        if was_enabled:
            gc.enable()


@contextmanager
def _lazy_binding() -> Iterator[None]:
    """TensorFlow's libraries name 380,000 functions. Each is now looked up at its first call."""
    if sys.platform != "linux":
        yield
        return
    flags = sys.getdlopenflags()
    sys.setdlopenflags(flags & ~os.RTLD_NOW | os.RTLD_LAZY)
    try:
        yield
    finally:
        sys.setdlopenflags(flags)
