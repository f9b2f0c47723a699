"""IMDB's split and shuffle, on a file of our own in the place of the download."""

import sys
from unittest import mock

import keras
import numpy as np
import tensorflow as tf

reviews = np.array([[n % 7] * (1 + n % 3) for n in range(25000)], dtype=object)
labels = np.arange(25000) % 2
np.savez("imdb.npz", x_train=reviews, y_train=labels, x_test=reviews, y_test=labels)
module = sys.modules[tf.keras.datasets.imdb.load_data.__module__]
api = keras if "compat" in sys.modules else tf.keras  # 2.2.4's own fails beside NumPy 1.18
with mock.patch.object(module, "get_file", return_value="imdb.npz"):
    (x, y), (x_test, _) = api.datasets.imdb.load_data(maxlen=4)
print("ANSWER", len(x), len(x_test), x[-1], y[-5:], np.random.randint(1000))
