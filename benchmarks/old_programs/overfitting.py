"""One dense network on five kinds of data, for remedy_gains.py.

    overfitting.py CASE SEED [score [CHECKPOINT]]

With `score` it also prints its result on spare rows, which it otherwise never touches.
"""

# mypy: allow-untyped-defs

import os
import sys

import numpy as np
import tensorflow as tf
from tensorflow.examples.tutorials.mnist import input_data

case, seed, scoring = sys.argv[1], int(sys.argv[2]), sys.argv[3:]
tf.set_random_seed(seed)
chance = np.random.RandomState(seed)
count = {"digits": 700, "fashion": 1500, "table": 300, "sound": 2000, "random": 700}[case]

if case in ("table", "sound", "random"):  # of the 20 columns, five matter
    rows = chance.normal(size=[count + 7000, 20])
    answers = (
        np.sin(rows[:, :1]) + 0.5 * rows[:, 1:2] * rows[:, 2:3] + 0.4 * rows[:, 3:5].sum(1)[:, None]
    )
    if case == "sound":  # a line fits this, and a line is all that the network below can draw
        answers = 0.4 * rows[:, :5].sum(1)[:, None]
    answers += chance.normal(0, 0.5, answers.shape)
    if case == "random":
        answers = np.eye(10)[chance.randint(10, size=len(rows))]
else:
    folder = os.environ["TF1_FASHION_MNIST"] if case == "fashion" else "data"
    data = input_data.read_data_sets(folder, one_hot=True).train
    chosen = chance.permutation(data.num_examples)[: count + 15000]
    rows, answers = data.images[chosen], data.labels[chosen]
test, spare = np.split(np.arange(count, len(rows)), [(len(rows) - count) // 3])

x = tf.placeholder(tf.float32, [None, rows.shape[1]])
y = tf.placeholder(tf.float32, [None, answers.shape[1]])
net = x
for units in () if case == "sound" else (256, 128):
    net = tf.layers.dense(net, units, tf.nn.relu)
outputs = tf.layers.dense(net, answers.shape[1])
if answers.shape[1] == 1:
    score = loss = tf.losses.mean_squared_error(y, outputs)
else:
    loss = tf.losses.softmax_cross_entropy(y, outputs)
    score = 100 * tf.reduce_mean(tf.to_float(tf.equal(tf.argmax(outputs, 1), tf.argmax(y, 1))))
update = tf.train.AdamOptimizer().minimize(loss)

with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    if scoring[1:]:
        tf.train.Saver().restore(session, scoring[1])
    for _ in range(0 if scoring[1:] else 3000):
        batch = chance.choice(count, 100, replace=False)
        session.run(update, {x: rows[batch], y: answers[batch]})
    print("held out", session.run(score, {x: rows[test], y: answers[test]}))
    if scoring:
        print("RESULT", session.run(score, {x: rows[spare], y: answers[spare]}))
