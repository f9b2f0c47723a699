"""The data, placeholders and loop that the cases share. Importing it starts a new graph."""

import sys

import numpy as np
import tensorflow as tf

if "tf_keras" in sys.modules:
    tf.keras.backend.clear_session()
tf.reset_default_graph()
tf.set_random_seed(0)
rng = np.random.RandomState(0)

inputs = rng.randn(900, 8).astype("float32")
digits = (inputs[:, :3] + 0.1 * inputs[:, 3:6]).argmax(1)
one_hot = np.eye(3)[digits]
amounts = inputs @ rng.randn(8) + 0.1 * rng.randn(900)
X, Y, X_test, Y_test = inputs[:600], one_hot[:600], inputs[600:], one_hot[600:]

x = tf.placeholder(tf.float32, [None, 8])
y = tf.placeholder(tf.float32, [None, 3])
held_out = {x: X_test, y: Y_test}
dense = tf.layers.dense


def matrix(*shape):
    return tf.Variable(tf.truncated_normal(shape, stddev=0.3))


def cross_entropy(logits):
    return tf.losses.softmax_cross_entropy(y, logits)


def accuracy(scores):
    return tf.reduce_mean(tf.cast(tf.equal(tf.argmax(scores, 1), tf.argmax(y, 1)), tf.float32))


def minimise(loss):
    return tf.train.GradientDescentOptimizer(0.3).minimize(loss)


def start():
    session = tf.Session()
    session.run(tf.global_variables_initializer())
    return session


def fit(step, rows=None, settings=(), steps=60, session=None):
    """Batches of 50, in order."""
    session, rows = session or start(), rows or {x: X, y: Y}
    for number in range(steps):
        batch = {key: np.roll(array, -50 * number, axis=0)[:50] for key, array in rows.items()}
        session.run(step, {**batch, **dict(settings)})
    return session
