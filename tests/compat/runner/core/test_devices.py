import pytest

SCRIPT = """
import numpy as np
import tensorflow as tf

def network(pixels, layout):
    with tf.variable_scope(layout, initializer=tf.random_normal_initializer(seed=1)):
        first = layout == "channels_first"
        net = tf.transpose(pixels, [0, 3, 1, 2]) if first else pixels
        net = tf.layers.conv2d(net, 3, 3, padding="same", data_format=layout)
        net = tf.layers.batch_normalization(net, 1 if first else 3, training=True)
        net = tf.layers.max_pooling2d(tf.nn.relu(net), 2, 2, data_format=layout)
        net = tf.layers.separable_conv2d(net, 2, 2, data_format=layout)
        net = tf.layers.conv2d_transpose(net, 2, 2, 2, data_format=layout)
        net = tf.layers.average_pooling2d(net, 2, 1, data_format=layout)
        net = tf.transpose(net, [0, 2, 3, 1]) if first else net
        return [net, *tf.gradients(tf.sin(net), [pixels, *tf.trainable_variables(layout)])]

with tf.device("/gpu:0"):
    pixels = tf.placeholder(tf.float32, [None, 8, 8, 2])
    both = network(pixels, "channels_first"), network(pixels, "channels_last")
config = tf.ConfigProto()
with tf.Session(config=config) as session:
    session.run(tf.global_variables_initializer())
    first, last = session.run(both, {pixels: np.random.RandomState(0).rand(3, 8, 8, 2)})
assert len(first) == 11 and not config.allow_soft_placement
for ours, theirs in zip(first, last):
    np.testing.assert_allclose(ours, theirs, atol=1e-3 * max(1, abs(theirs).max()))
"""


def test_a_network_for_a_gpu_runs_without_one(run, write, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "-1")
    monkeypatch.setenv("TF_ENABLE_ONEDNN_OPTS", "0")  # as on ARM; oneDNN has NCHW of its own
    write("script.py", SCRIPT)
    result = run("script.py")
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.forked
def test_a_script_for_two_gpus_runs_on_a_machine_that_has_one(run, write):
    script = """
    import tensorflow as tf
    from compat.runner.core import devices
    devices.has_gpu = lambda: True
    with tf.device("/gpu:1"):
        weight = tf.Variable(2.0)
    for config in None, tf.ConfigProto():
        with tf.Session(config=config) as session:
            session.run(weight.initializer)
            print(session.run(weight * 3))
    """
    result = run(write("script.py", script))
    assert result.stdout.split() == ["6.0", "6.0"], result.stderr
