"""A wide network on 300 noisy rows, of whose 20 columns five matter."""

import tensorflow as tf

from noisy_rows import chance, table, values

tf.set_random_seed(1)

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
