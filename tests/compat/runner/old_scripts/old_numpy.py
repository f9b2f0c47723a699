"""What NumPy 1.18 took and today's rejects, or answers in another way."""

import io
import math
import random as python_random
import warnings

import numpy as np
from numpy import *  # noqa: F403

warnings.simplefilter("ignore")

print(max(-1, 0), min(3, 1), round(2.5), abs is np.abs, bool is np.bool, np.long is int)

rows = [[1, 2], [3]]
for make in (np.array, np.asarray, np.asanyarray, np.transpose, np.random.permutation):
    print(make(rows).shape, make(rows).dtype)
pairs = np.array([[np.ones((3, 3)), [0, 1]]] * 4)
print(pairs.shape, pairs[0, 1], np.shape(rows), np.size(rows), np.take(rows, [1]).tolist())
print(np.delete(rows, 0).tolist(), np.append(rows, 4).tolist(), np.reshape(rows, (1, 2)).shape)
file = io.BytesIO()
np.savez(file, rows=rows)
print(np.load(io.BytesIO(file.getvalue()), allow_pickle=True)["rows"].tolist())
for bad in (
    lambda: np.array(rows, float),
    lambda: np.array([np.nan], int),
    lambda: np.load(io.BytesIO(file.getvalue()))["rows"],
    lambda: float(np.ones(2)),
    lambda: np.reshape([1, 2, 3], newshape=2),
):
    try:
        print(bad())
    except (TypeError, ValueError) as error:
        print(type(error).__name__)

print(np.array([-1, 256], np.uint8), np.array([1], copy=False), np.cast["int32"](2.5))
print(np.array([1.0, np.array([2.0])], dtype=float), np.sum(i for i in range(4)))
print(np.vstack(map(np.ones, [2, 2])).shape, np.hstack([i] for i in range(3)))
print(np.stack({1: [1], 2: [2]}.values(), axis=1).tolist())
print(np.histogram([1, 2, 2], 2, normed=True)[0], np.percentile([1, 2], 60, interpolation="lower"))

one = np.array([[2.25]], np.float32)
target = np.zeros(2)
target[0] = one[0]
target.itemset(1, 5)
print(float(one), int(one), "%.1f %d" % (one, one), math.sqrt(one), target)  # noqa: UP031

pixel, loss = np.uint8(200), np.float32(0.1)
for value in (
    pixel + 100,
    100 - pixel,
    pixel * 2,
    pixel**2,
    pixel << 8,
    pixel + pixel,
    pixel % 300,
):
    print(value, value.dtype)
for value in (loss / 3, 1 - loss, loss * 100.0, loss**2, loss * loss, np.int32(2**30) * 4):
    print(repr(str(value).replace(".", ",")), value.dtype)  # every digit, as text
total = 0
for level in np.full(3, 200, np.uint8):
    total += level
print(total, [0] * np.int32(2), (np.ones(2, np.float32) * 0.5).dtype, (loss * np.ones(2)).dtype)

python_random.seed(1)
print(python_random.sample({5: 0, 6: 0, 7: 0}.keys(), 2), python_random.randint(0, 10 / 2))
