"""A wide network on 300 noisy rows, of whose 20 columns five matter."""

import numpy as np
import tensorflow as tf

tf.set_random_seed(1)
chance = np.random.RandomState(1)
table = chance.normal(size=[2300, 20])
values = (
    np.sin(table[:, :1])
    + 0.5 * table[:, 1:2] * table[:, 2:3]
    + 0.4 * table[:, 3:5].sum(1, keepdims=True)
)
values += chance.normal(0, 0.5, values.shape)

x = tf.placeholder(tf.float32, [None, 20])
y = tf.placeholder(tf.float32, [None, 1])
first = tf.layers.dense(x, 256, tf.nn.relu)
second = tf.layers.dense(first, 128, tf.nn.relu)
loss = tf.losses.mean_squared_error(y, tf.layers.dense(second, 1))
update = tf.train.AdamOptimizer().minimize(loss)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(2000):
        rows = chance.choice(300, 32, replace=False)
        session.run(update, {x: table[rows], y: values[rows]})
    print("error", session.run(loss, {x: table[300:], y: values[300:]}))
