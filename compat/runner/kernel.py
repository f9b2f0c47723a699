"""Makes an IPython kernel fit for old notebooks."""

import sys
from typing import Any

from compat.runner.patching import Function, patch


def adapt_if_running() -> None:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None:
        return
    shell.register_magic_function(tensorflow_version)
    patch("absl.flags:FlagValues", "__setitem__")(_define_flag)
    if hasattr(shell, "kernel"):
        del sys.argv[1:]  # the kernel's own, which tf.app.flags and argparse would reject


def tensorflow_version(line: str) -> None:
    """Colab's magic."""
    if line.strip().startswith("2"):
        from IPython.core.error import UsageError

        raise UsageError("this notebook asks for TensorFlow 2: run it without compat")


def _define_flag(today: Function, values: Any, name: str, flag: Any) -> None:
    """A cell that defines flags is often run twice."""
    flag.allow_override = True
    today(values, name, flag)
