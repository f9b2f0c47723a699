"""Lets a script that was written for a GPU run on a machine with none."""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.client import device_lib, session
from tensorflow.python.eager import context

from compat.quiet import has_gpu
from compat.runner.core.patching import Function, patch


# No sooner than TensorFlow would look, as scripts set CUDA_VISIBLE_DEVICES after their imports.
@patch(context.Context, "_initialize_physical_devices")
@patch(device_lib, "list_local_devices")
@patch(tf.train.Server, "__init__")
def _look_quietly_first(today: Function, *args: Any, **kwargs: Any) -> Any:
    has_gpu()
    return today(*args, **kwargs)


@patch(session.BaseSession, "__init__")
def _open_session(
    today: Function, self: Any, target: Any = "", graph: Any = None, config: Any = None
) -> None:
    if not has_gpu() and not target and isinstance(config, tf.ConfigProto | None):
        theirs, config = config or context.context().config, tf.ConfigProto()
        config.CopyFrom(theirs)
        config.allow_soft_placement = True
    today(self, target, graph, config)
