"""`tf`: tf.compat.v1 in graph mode.

TensorFlow is imported when `tf` is first used, so `--help` and bad options answer at once.
"""

import functools
import os
from typing import TYPE_CHECKING, Any

from compat.quiet import has_gpu, import_tensorflow


@functools.cache
def _import_tensorflow() -> Any:
    # XLA stops at 256 bits even on a CPU that has 512. Later flags win, so the user's hold.
    os.environ["XLA_FLAGS"] = "--xla_cpu_prefer_vector_width=512 " + os.getenv("XLA_FLAGS", "")

    v1 = import_tensorflow()
    has_gpu()
    v1.logging.set_verbosity(v1.logging.ERROR)
    v1.disable_eager_execution()
    return v1


class _Deferred:
    def __getattr__(self, name: str) -> Any:
        return getattr(_import_tensorflow(), name)


if TYPE_CHECKING:
    import tensorflow.compat.v1 as tf
else:
    tf = _Deferred()

__all__ = ["tf"]
