"""`array[order]` for a whole data set, which the loader computes at every epoch.

The copy cannot be skipped: batches are views of it, and scripts change them in place. But it can be
shared among the cores, and go into memory that is already mapped.
"""

import os
import threading
import weakref
from collections import deque
from typing import Any

import numpy as np
from numpy.typing import NDArray

_LARGE = 2**23  # bytes; below this, starting a thread costs more than it saves
_MAX_THREADS = 4  # enough to use up the memory's bandwidth
_unused: deque[NDArray[np.uint8]] = deque(maxlen=1)


def gather(array: Any, order: NDArray[np.int64]) -> Any:
    """`array[order]`, where `order` is a permutation."""
    plain = type(array) is np.ndarray and array.dtype.kind in "uf" and array.flags.c_contiguous
    if not plain or array.nbytes < _LARGE or len(array) != len(order):
        return array[order]
    result = _allocate(array.nbytes).view(array.dtype).reshape(array.shape)
    count = min(_MAX_THREADS, os.cpu_count() or 1)
    threads = [
        threading.Thread(target=array.take, args=(rows, 0, part, "clip"))  # "clip" needs no buffer
        for rows, part in zip(
            np.array_split(order, count), np.array_split(result, count), strict=True
        )
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return result


def _allocate(size: int) -> NDArray[np.uint8]:
    """Memory that is used again once no array refers to it."""
    try:
        memory = _unused.pop()
    except IndexError:
        memory = np.empty(0, np.uint8)
    if len(memory) != size:
        memory = np.empty(size, np.uint8)
    # With a memoryview between the two, every view keeps `lent` alive, and not only `memory`.
    lent = np.asarray(memory.data)
    weakref.finalize(lent, _unused.append, memory)
    return lent
