"""What the programs share: the digits, and a last line with the loop's seconds and its result."""

# mypy: allow-untyped-defs

import sys
import time

import numpy as np
import tensorflow as tf
from tensorflow.examples.tutorials.mnist import input_data

SHARE = float(sys.argv[1])  # of the usual number of steps

tf.set_random_seed(1)
digits = input_data.read_data_sets("data", one_hot=True, seed=1)
np.random.seed(1)


def report(train, steps):
    """`train(steps)` returns a loss."""
    start = time.perf_counter()
    loss = train(max(1, round(SHARE * steps)))
    print("RESULT", time.perf_counter() - start, loss)


def train_classifier(images, logits, optimizer, steps, feed=None):
    labels = tf.placeholder(tf.float32, [None, 10])
    loss = tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits(labels=labels, logits=logits))
    update = optimizer.minimize(loss)
    session = tf.Session()
    session.run(tf.global_variables_initializer())

    def train(steps):
        for _ in range(steps):
            x, y = digits.train.next_batch(100)
            last, _ = session.run([loss, update], {images: x, labels: y, **(feed or {})})
        return last

    report(train, steps)
