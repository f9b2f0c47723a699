"""Calls that did not mean the same in every release of TensorFlow 1."""

CELLS = """
import numpy as np
import tensorflow as tf

def stacked_weights(scope):
    cell = tf.nn.rnn_cell.DropoutWrapper(tf.nn.rnn_cell.BasicRNNCell(2), tf.constant(1.0))
    stack = tf.nn.rnn_cell.MultiRNNCell([cell] * 2)
    tf.nn.static_rnn(stack, [tf.ones([1, 2])] * 2, dtype=tf.float32, scope=scope)
    return len(tf.trainable_variables(scope))
"""


def test_a_script_from_before_1_0_gets_the_meanings_of_its_day(run, write):
    write(
        "script.py",
        CELLS
        + """
loss = tf.nn.weighted_cross_entropy_with_logits(tf.mul([-3.0, 3.0], 1.0), [0.0, 1.0], 2.0)
print(np.allclose(tf.Session().run(loss), np.log1p(np.exp(-3)) * np.array([1, 2])))
print(stacked_weights("early"))
print(tf.Session().run(tf.image.per_image_standardization(np.uint8([[[0], [200]]]))).ravel())
""",
    )
    assert run("script.py").stdout.splitlines() == ["True", "4", "[-1.  1.]"]


def test_a_script_that_shows_its_age_too_late_is_stopped(run, write):
    write("script.py", CELLS + "print(stacked_weights('late'))\ntf.concat(0, [[1], [2]])\n")
    result = run("script.py")
    assert (result.returncode, result.stdout) == (1, "2\n")
    line = result.stderr.splitlines()[-1]
    assert "script.py:11: this call is from before" in line
    assert "script.py:8 had its own weights" in line
