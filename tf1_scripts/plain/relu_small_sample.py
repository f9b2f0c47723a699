"""Article B's five layers on 1,000 images, in plain TensorFlow 1. What does overfitting look like?

    python tf1_scripts/plain/relu_small_sample.py

The training loss goes to zero. The test loss falls and then rises, while test accuracy holds near
89%. overfit_small_sample.py does the same training faster. "Corrected" marks each departure from
the listing.
"""

import argparse
import os
import random
import tempfile
import time  # Corrected: the listing's time.clock is gone from Python, and we do without.

from compat import input_data  # Corrected: tensorflow.examples is gone.
from compat.v1 import tf  # Corrected: this is tf.compat.v1, with eager execution off.

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--steps", type=int, default=30_000)
parser.add_argument("--seed", type=int, default=0)
options = parser.parse_args()
SAMPLES, BATCH = 1000, 100

tf.set_random_seed(options.seed)  # Corrected: a run repeats. The loader shuffles by this seed too.
random.seed(options.seed)
mnist = input_data.read_data_sets("data", one_hot=True)
sample_pixels, sample_labels = mnist.train.next_batch(SAMPLES)
sets = {"train": (sample_pixels, sample_labels), "test": (mnist.test.images, mnist.test.labels)}

# First the graph is described. Nothing is computed until the Session runs it.
pixels = tf.placeholder(tf.float32, [None, 784], name="input")
labels = tf.placeholder(tf.float32, [None, 10], name="labels")


def dense(inputs: tf.Tensor, units: int, name: str) -> tf.Tensor:
    with tf.name_scope(name):
        start = tf.truncated_normal([int(inputs.shape[1]), units], stddev=0.1)
        weights = tf.Variable(start, name="weights")
        biases = tf.Variable(tf.zeros([units]), name="biases")
        return tf.matmul(inputs, weights) + biases


hidden = pixels
for layer in range(1, 5):
    hidden = tf.nn.relu(dense(hidden, 300, f"hidden{layer}"))  # [batch, 300]
logits = dense(hidden, 10, "logits")  # [batch, 10]
# Corrected: the loss comes from the logits. The listing's log(softmax) can give NaN.
loss = tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits_v2(labels=labels, logits=logits))
train_step = tf.train.AdagradOptimizer(0.01).minimize(loss)

is_right = tf.equal(tf.argmax(logits, 1), tf.argmax(labels, 1))
accuracy = tf.reduce_mean(tf.cast(is_right, tf.float32))
accuracy_summary = tf.summary.scalar("curves/accuracy", accuracy)
loss_summary = tf.summary.scalar("curves/loss", loss)
# The training loss is logged batch by batch, so the sample's evaluation adds only its accuracy.
summaries = {"train": accuracy_summary, "test": tf.summary.merge_all()}
saver = tf.train.Saver()

os.makedirs("logs/plain_relu_small_sample", exist_ok=True)
prefix = time.strftime("%Y%m%d-%H%M%S_")
folder = tempfile.mkdtemp(prefix=prefix, dir="logs/plain_relu_small_sample")  # new for every run
with tf.Session() as session:
    writers = {name: tf.summary.FileWriter(f"{folder}/{name}") for name in sets}
    writers["train"].add_graph(session.graph)
    session.run(tf.global_variables_initializer())
    for step in range(1, options.steps + 1):
        rows = random.sample(range(SAMPLES), BATCH)
        feed = {pixels: sample_pixels[rows], labels: sample_labels[rows]}
        _, summary = session.run([train_step, loss_summary], feed_dict=feed)
        writers["train"].add_summary(summary, step)
        # Corrected: we evaluate after step 100, 200, ... and not 2, 102, ..., and on both sets.
        for name in sets if step % 100 == 0 or step == options.steps else ():
            feed = {pixels: sets[name][0], labels: sets[name][1]}
            share, mean, summary = session.run([accuracy, loss, summaries[name]], feed_dict=feed)
            writers[name].add_summary(summary, step)
            writers[name].flush()
            print(f"step {step}: {name} accuracy {share:.2%}, loss {mean:.3g}", flush=True)
    print("Saved:", saver.save(session, f"{folder}/model.ckpt"))
