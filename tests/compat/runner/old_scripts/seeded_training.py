"""Networks with no seed but the graph's, trained as they are: the draws are all TensorFlow's."""

import tensorflow as tf
from tensorflow.contrib import rnn, slim

import probe


def by_hand(images, keep):
    weights = tf.Variable(tf.truncated_normal([16, 6], stddev=0.3))
    hidden = tf.tanh(tf.reshape(images, [-1, 16]) @ weights + tf.random_uniform([6]))
    return tf.nn.dropout(hidden, keep) @ tf.Variable(tf.random_normal([6, 3]))


def with_layers(images, keep):
    net = tf.layers.conv2d(images[..., None], 3, 2, activation=tf.nn.elu)
    net = tf.layers.flatten(tf.layers.batch_normalization(net, training=True))
    return tf.layers.dense(tf.layers.dropout(net, 0.3, training=True), 3)


def with_slim(images, keep):
    with slim.arg_scope([slim.conv2d], weights_regularizer=slim.l2_regularizer(0.1)):
        net = slim.conv2d_transpose(slim.conv2d(images[..., None], 3, 2), 2, 2)
    return slim.fully_connected(slim.dropout(slim.flatten(net), keep), 3, None)


def stacked_cell(keep):
    return rnn.MultiRNNCell([rnn.DropoutWrapper(rnn.LSTMCell(4), 1.0, keep), rnn.GRUCell(3)])


def static(images, keep):
    return rnn.static_rnn(stacked_cell(keep), tf.unstack(images, axis=1), dtype=tf.float32)[0][-1]


def dynamic(images, keep):
    # Steps that run side by side draw in any order, on 1.15 too.
    options = {"dtype": tf.float32, "parallel_iterations": 1}
    return tf.nn.dynamic_rnn(stacked_cell(keep), images, **options)[0][:, -1]


for network in (by_hand, with_layers, with_slim, static, dynamic):
    tf.reset_default_graph()
    tf.set_random_seed(7)
    images, keep = tf.placeholder(tf.float32, [None, 4, 4]), tf.placeholder(tf.float32)
    logits = network(images, keep)
    tf.losses.softmax_cross_entropy(probe.one_hot_labels(6, 3), logits)
    loss = tf.losses.get_total_loss()
    step = tf.train.MomentumOptimizer(0.05, 0.9).minimize(loss)
    tf.summary.scalar("loss", loss)
    tf.train.Saver()
    made_last = tf.random_normal([3])
    with tf.Session() as session:
        session.run(tf.global_variables_initializer())
        feed = {images: probe.noise("x", 6, 4, 4), keep: 0.8}
        losses = [session.run([loss, step], feed)[0] for _ in range(5)]
        probe.show(network.__name__, [losses, session.run(made_last)])

tf.reset_default_graph()
x = tf.zeros([2, 2])
print(tf.nn.dropout(x, 0.5).name, tf.random_uniform([1]).name)
print(tf.einsum("ij,jk", x, x).name, tf.tensordot(x, x, 1).name, tf.norm(x).name)

tf.set_random_seed(7)
sizes = tf.shape(tf.placeholder(tf.float32, [2, None]))
for shape in ([sizes[0], 3], tf.unstack(sizes), sizes[:2]):
    print(tf.random_normal(shape).shape, tf.get_seed(None))
