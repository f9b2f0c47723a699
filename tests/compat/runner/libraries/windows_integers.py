"""Prints the type of each array. windows_integers.txt is from NumPy 1.18.5 for Windows."""

import numpy as np

for source in """
np.array([1, 2])
np.array([[1, 2], (3, True)])
np.array(range(3))
np.array(7)
np.array([np.int32(1), 2])
np.array([np.arange(2), np.arange(2)])
np.array([1, 2**31])
np.array([1, np.argmax([1])])
np.array([1, 2], np.int64)
np.array([1.5], dtype=np.int)
np.array([], "int")
np.array([[1], [2, 3]])
np.asarray([1, 2])
np.asarray(np.zeros(2, "int64"))
np.arange(3)
np.arange(0, 3, 1, float)
np.arange(np.int64(3))
np.full(2, 5)
np.zeros(2, int)
np.zeros_like([1.5], dtype=int)
np.empty(2, dtype=np.int_)
np.ones(2).astype(int)
np.ones(2).astype("int64")
""".strip().splitlines():
    print(source, eval(source, {"np": np, "__name__": "__main__"}).dtype)
