"""What a user's network may hold: convolutions, state, tf.layers. The rest gets one line."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from scipy.special import log_softmax

from compat.errors import UserError
from compat.v1 import tf
from tf1_scripts.lab.arm import Arm
from tf1_scripts.lab.context import Context
from tf1_scripts.lab.layers import batch_norm, conv, dense
from tf1_scripts.lab.options import EpochOptions
from tf1_scripts.lab.output import checkpoint

OPTIONS = EpochOptions(learning_rate=0.1, epochs=2, seed=1)


def ours(images, context):
    hidden = tf.tanh(batch_norm(conv(images, 4, stride=2, name="a"), context, name="a_norm"))
    hidden = tf.tanh(conv(hidden[:, 1:], 3, size=4, stride=3, name="b"))  # [13, 14] -> [5, 5]
    return dense(tf.reshape(hidden, [-1, 75]), context.outputs, name="logits")


def of_tf_layers(images, context):
    start = tf.glorot_uniform_initializer(seed=1)
    hidden = tf.layers.conv2d(images, 4, 3, strides=3, kernel_initializer=start)
    hidden = tf.tanh(tf.layers.batch_normalization(hidden, training=context.training))
    hidden = tf.layers.dense(tf.layers.flatten(hidden), 20, tf.tanh, kernel_initializer=start)
    return tf.layers.dense(hidden, context.outputs, kernel_initializer=start)


@pytest.fixture
def arm(mnist):
    # 230 leaves a last batch of 30, whose padding batch norm must not see.
    sgd = tf.train.GradientDescentOptimizer(OPTIONS.learning_rate)
    return Arm("arm", ours, sgd, train=mnist.train[:230], test=mnist.test[:620], flatten=False)


def restored_loss(arm, measurement, folder):
    """The test loss of a saved checkpoint, restored as the docs say."""
    checkpoint.save(arm, OPTIONS.seed, measurement, folder)
    with tf.Graph().as_default(), tf.Session() as session:
        path = str(folder / "model.ckpt")
        tf.train.import_meta_graph(path + ".meta").restore(session, path)
        logits = session.run("logits:0", {"input:0": arm.test.inputs / 255})
    return -log_softmax(logits, 1)[np.arange(len(logits)), arm.test.targets].mean()


@pytest.mark.parametrize("network", [ours, of_tf_layers])
def test_convolutions_state_and_remedies_match_a_plain_loop(network, arm, final, tmp_path):
    arm = replace(
        arm,
        network=network,
        penalty=lambda kernel: 0.1 * tf.nn.l2_loss(kernel),
        shrink=lambda kernel: 0.98 * kernel,
    )
    fast = final(arm, OPTIONS)

    schedule = OPTIONS.schedule(len(arm.train), len(arm.test))
    with tf.Graph().as_default(), tf.Session() as session:
        tf.set_random_seed(OPTIONS.seed)
        images = tf.placeholder(tf.float32, [None, 28, 28])
        labels = tf.placeholder(tf.int32, [None])
        logits = network(images[..., None], Context(True, 10, OPTIONS.seed, 0))
        variables = {variable.op.name: variable for variable in tf.global_variables()}
        kernels = [v for name, v in variables.items() if name.endswith(("weights", "kernel"))]
        loss = tf.losses.sparse_softmax_cross_entropy(labels, logits)
        step = arm.optimizer.minimize(loss + 0.1 * sum(map(tf.nn.l2_loss, kernels)))
        updates = tf.get_collection(tf.GraphKeys.UPDATE_OPS)
        shrink = [kernel.assign(0.98 * kernel) for kernel in kernels]
        session.run(tf.global_variables_initializer())
        for rows in islice(schedule.batches(OPTIONS.seed), schedule.steps):
            feed = {images: arm.train.inputs[rows] / 255, labels: arm.train.targets[rows]}
            for ops in updates, step, shrink:
                session.run(ops, feed)
        plain = session.run(variables)

    assert fast.weights.keys() == plain.keys()
    for name in plain:
        np.testing.assert_allclose(fast.weights[name], plain[name], atol=2e-5, err_msg=name)
    assert restored_loss(arm, fast, tmp_path) == pytest.approx(fast.scores["test"].loss, rel=1e-4)


def test_tensorflows_own_dropout_repeats_and_is_off_at_evaluation(arm, final):
    def run(rate):
        def network(pixels, context):
            return dense(tf.nn.dropout(pixels, rate=rate), 10, biases=0, name="logits")

        return final(replace(arm, network=network, flatten=True), OPTIONS)

    dropped, matrix = run(0.5), "logits/weights"
    pixels = arm.test.inputs.reshape(-1, 784) / 255
    logits = pixels @ dropped.weights[matrix] + dropped.weights["logits/biases"]
    loss = -log_softmax(logits, 1)[np.arange(len(logits)), arm.test.targets].mean()
    assert dropped.scores["test"].loss == pytest.approx(loss, rel=1e-4)
    assert np.array_equal(dropped.weights[matrix], run(0.5).weights[matrix])
    assert np.abs(dropped.weights[matrix] - run(0.0).weights[matrix]).max() > 1e-3


@pytest.mark.parametrize(
    ("before_the_logits", "cause"),
    [
        (lambda x: x + tf.random_normal(x.shape), "random numbers at evaluation"),
        (lambda x: x * tf.Variable(1.0), "tf.Variable or Keras layers"),
        (lambda x: tf.layers.batch_normalization(x, training=True), "changes its state"),
        (lambda x: x - tf.reduce_mean(x, 0), "mixes the examples"),
        (lambda x: tf.layers.dense(x, 5, kernel_regularizer=tf.nn.l2_loss), "regularizer"),
        (lambda x: x[:1], r"must end in \[batch, 10\]"),
    ],
)
def test_what_would_give_a_wrong_number_is_refused(before_the_logits, cause, arm, final):
    def network(pixels, context):
        return dense(before_the_logits(pixels), 10, name="logits")

    with pytest.raises(UserError, match=rf"\Athe network of arm .*{cause}.*\Z"):
        final(replace(arm, network=network, flatten=True), OPTIONS)
