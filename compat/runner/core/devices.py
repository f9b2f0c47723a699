"""Lets a script that was written for GPUs run on a machine with fewer, or with none."""

import inspect
import threading
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.client import device_lib, session
from tensorflow.python.eager import context
from tensorflow.python.ops import gen_nn_ops

from compat.quiet import has_gpu, muted_startup
from compat.runner.patching import Function, patch

_CHANNELS_LAST_ONLY = (
    "avg_pool avg_pool3d conv2d conv2d_backprop_input conv3d conv3d_backprop_input_v2 "
    "depthwise_conv2d_native max_pool max_pool3d max_pool_v2"
)
_notice_given = threading.Event()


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
    on_cpu = not has_gpu()
    if not target and isinstance(config, tf.ConfigProto | None):
        theirs, config = config or context.context().config, tf.ConfigProto()
        config.CopyFrom(theirs)
        config.allow_soft_placement = True
        if on_cpu:  # the layout optimizer is for GPUs, and logs errors that are none
            rewrites = config.graph_options.rewrite_options
            rewrites.layout_optimizer = rewrites.OFF
    today(self, target, graph, config)
    if on_cpu and not _notice_given.is_set():
        _notice_given.set()
        _provoke_onednn_notice()


def _provoke_onednn_notice() -> None:
    """The first integer op that oneDNN leaves to TensorFlow logs an "error": let it be unseen.

    The first session fixes the number of threads for all, so this must come after the script's.
    """
    with muted_startup(), tf.Graph().as_default(), tf.Session() as throwaway:
        number = tf.placeholder(tf.int32, [1, 1])
        throwaway._run(None, tf.transpose(number), {number: [[1]]}, None, None)


@patch(gen_nn_ops, *_CHANNELS_LAST_ONLY.split())
def _channels_last(today: Function, *args: Any, **kwargs: Any) -> tf.Tensor:
    """Runs an NCHW op as NHWC, between two transpositions."""
    given = inspect.signature(today).bind(*args, **kwargs).arguments
    layout = tf.compat.as_str(given.get("data_format") or "")
    if not layout.startswith("NC") or has_gpu():
        return today(*args, **kwargs)

    order = [0, *range(2, len(layout)), 1]
    given["data_format"] = "".join(layout[axis] for axis in order)
    for key, value in given.items():
        if key in ("input", "value", "out_backprop"):
            given[key] = tf.transpose(value, order)
        elif key == "input_sizes" or (key in ("ksize", "strides") and tf.is_tensor(value)):
            given[key] = tf.gather(value, order)
        elif key in ("dilations", "explicit_paddings", "ksize", "strides") and value:
            given[key] = np.reshape(value, [len(order), -1])[order].ravel().tolist()
    name = given.pop("name", None)
    return tf.transpose(today(**given), np.argsort(order), name)
