"""Prints the best float32 matrix-product rate that TensorFlow reaches here, in GFLOP/s.

It tries TensorFlow's own kernel and XLA's, since which is faster depends on the CPU.
"""

import timeit
from functools import partial

import tensorflow as tf

rates = []
for product in tf.matmul, tf.function(tf.matmul, jit_compile=True):
    for size in 1024, 2048, 3072:
        matrix = tf.random.normal([size, size])
        seconds = min(timeit.repeat(partial(product, matrix, matrix), number=1, repeat=10))
        rates.append(2 * size**3 / seconds / 1e9)
print(max(rates))
