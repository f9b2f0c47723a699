"""Switches off TensorFlow's remapper, which fuses ops for oneDNN and gets some of them wrong.

It turns NaN into 0 behind a ReLU, and takes a frozen layer norm for an instance norm.
"""

import functools
from typing import Any


def switch_off(tf: Any) -> None:
    tf.config.optimizer.set_experimental_options({"remapping": False})  # for no config of one's own
    sessions = tf.Session.__base__
    today = sessions.__init__

    @functools.wraps(today)
    def open_session(self: Any, target: Any = "", graph: Any = None, config: Any = None) -> None:
        if isinstance(config, tf.ConfigProto):
            config = tf.ConfigProto.FromString(config.SerializeToString())
            rewrites = config.graph_options.rewrite_options
            rewrites.remapping = rewrites.OFF
        today(self, target, graph, config)

    sessions.__init__ = open_session
