"""What other libraries took away, and we do not give back, gets one line whose advice works."""

import numpy as np
import pytest

from compat.runner.libraries import advice

SAVE = "import numpy as np; np.save('rows', [[1], [2, 3]]); "
TEXT = "import numpy as np; np.savetxt('rows', [1, 2]); "


@pytest.mark.parametrize(
    ("source", "cure", "followed"),
    [
        (SAVE + "np.load('rows.npy'{})", "allow_pickle=True", ("", ", allow_pickle=True")),
        (TEXT + "np.load{}('rows')", "np.loadtxt", ("", "txt")),
        ("import numpy; numpy.ones(2, 'B'){} * 256", ".astype(int)", ("", ".astype(int)")),
    ],
)
def test_a_known_change_gets_one_line(source, cure, followed, write, run):
    script = write("old.py", source.format(followed[0]))
    result = run(script)

    assert result.returncode == 1
    (message,) = result.stderr.splitlines()
    assert message.startswith(f"{script}:1: ")
    assert cure in message
    assert run(write("old.py", source.format(followed[1]))).returncode == 0


def test_a_weight_that_numpy_has_widened_is_explained():
    import tensorflow.compat.v1 as tf

    with tf.Graph().as_default():
        weights = np.ones((1, 1), np.float32)
        with pytest.raises(TypeError) as refusal:
            tf.matmul(tf.ones([1, 1]), tf.constant(weights / np.sqrt(2)))
        assert "float(np.sqrt(n))" in advice.explain(refusal.value)
        tf.matmul(tf.ones([1, 1]), tf.constant(weights / float(np.sqrt(2))))
