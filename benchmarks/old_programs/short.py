"""A script of about three seconds, nearly all of them spent on loading TensorFlow."""

import time

import numpy as np
import tensorflow as tf

tf.set_random_seed(1)
points = np.random.RandomState(1).normal(size=[100, 4])
x = tf.placeholder(tf.float32, [None, 4])
guess = tf.layers.dense(tf.layers.dense(x, 16, tf.nn.relu), 1)
loss = tf.losses.mean_squared_error(np.sin(points[:, :1]), guess)
update = tf.train.AdamOptimizer().minimize(loss)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    start = time.perf_counter()
    for _ in range(1000):
        last, _ = session.run([loss, update], {x: points})
    print("RESULT", time.perf_counter() - start, last)
