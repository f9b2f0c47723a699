"""Article A's network with dropout, in plain TensorFlow 1. Does dropout close the gap?

    python tf1_scripts/plain/dropout.py [--swap]

Dropout slows fitting, and leaves the gap almost where tanh_mlp.py has it. overfit_dropout.py does
the same training faster. "Corrected" marks each departure from the listing.
"""

import argparse
import os
import tempfile
import time

from compat import input_data  # Corrected: tensorflow.examples is gone.
from compat.v1 import tf  # Corrected: this is tf.compat.v1, with eager execution off.

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--swap", action="store_true", help="train on the 10,000 images")
parser.add_argument("--epochs", type=int, default=30)
parser.add_argument("--seed", type=int, default=0)
options = parser.parse_args()
BATCH, RATE = 100, 0.2

tf.set_random_seed(options.seed)  # Corrected: a run repeats. The loader shuffles by this seed too.
mnist = input_data.read_data_sets("data", one_hot=True)
train, test = (mnist.test, mnist.train) if options.swap else (mnist.train, mnist.test)

# First the graph is described. Nothing is computed until the Session runs it.
pixels = tf.placeholder(tf.float32, [None, 784], name="input")
labels = tf.placeholder(tf.float32, [None, 10], name="labels")
# Corrected: the rate is fed. The listing makes it a tf.Variable, so the optimizer trains it.
# Corrected: unless it is fed it is 0, so evaluation has no dropout. The listing leaves it on.
rate = tf.placeholder_with_default(0.0, [], name="rate")


def dense(inputs: tf.Tensor, units: int, name: str) -> tf.Tensor:
    with tf.name_scope(name):
        start = tf.truncated_normal([int(inputs.shape[1]), units], stddev=0.1)
        weights = tf.Variable(start, name="weights")
        biases = tf.Variable(tf.fill([units], 0.1), name="biases")
        return tf.matmul(inputs, weights) + biases


hidden = tf.nn.tanh(dense(pixels, 1000, "hidden1"))  # [batch, 1000]
hidden = tf.nn.dropout(hidden, rate=rate)
hidden = tf.nn.tanh(dense(hidden, 2000, "hidden2"))  # [batch, 2000]
hidden = tf.nn.dropout(hidden, rate=rate)  # Corrected: the listing never connects this one.
logits = dense(hidden, 10, "logits")  # [batch, 10]
loss = tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits_v2(labels=labels, logits=logits))
train_step = tf.train.GradientDescentOptimizer(0.2).minimize(loss)

# Corrected: these nodes are made once. The listing adds them to the graph again in every epoch.
is_right = tf.equal(tf.argmax(logits, 1), tf.argmax(labels, 1))
accuracy = tf.reduce_mean(tf.cast(is_right, tf.float32))
tf.summary.scalar("curves/accuracy", accuracy)
tf.summary.scalar("curves/loss", loss)
summaries = tf.summary.merge_all()
saver = tf.train.Saver()

os.makedirs("logs/plain_dropout", exist_ok=True)
prefix = time.strftime("%Y%m%d-%H%M%S_") + ("swap_" if options.swap else "")
folder = tempfile.mkdtemp(prefix=prefix, dir="logs/plain_dropout")  # a new one for every run
with tf.Session() as session:
    writers = {name: tf.summary.FileWriter(f"{folder}/{name}") for name in ("train", "test")}
    writers["train"].add_graph(session.graph)
    session.run(tf.global_variables_initializer())
    steps = train.num_examples // BATCH
    for epoch in range(1, options.epochs + 1):
        for _ in range(steps):
            batch_pixels, batch_labels = train.next_batch(BATCH)
            feed = {pixels: batch_pixels, labels: batch_labels, rate: RATE}
            session.run(train_step, feed_dict=feed)
        for name, data in ("train", train), ("test", test):
            feed = {pixels: data.images, labels: data.labels}
            share_right, summary = session.run([accuracy, summaries], feed_dict=feed)
            writers[name].add_summary(summary, epoch * steps)
            writers[name].flush()
            print(f"epoch {epoch}: {name} accuracy {share_right:.2%}", flush=True)
    print("Saved:", saver.save(session, f"{folder}/model.ckpt"))
