"""What other libraries took away, and we cannot give back, gets one line that says so."""

import pytest


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("from scipy.misc import imsave", "Pillow"),
        ("import scipy.misc; scipy.misc.imresize", "Pillow"),
        ("import numpy; '%f' % numpy.ones(1)", ".item()"),
    ],
)
def test_a_known_change_gets_one_line(source, advice, write, python):
    script = write("old.py", source)
    result = python("-W", "ignore", "-m", "compat", script)

    assert result.returncode == 1
    (message,) = result.stderr.splitlines()
    assert message.startswith(f"{script}:1: ")
    assert advice in message


@pytest.mark.parametrize(
    "source", ["import math; math.imsave", "float([1])", "raise RuntimeError('not eager')"]
)
def test_a_similar_error_keeps_its_traceback(source, write, run):
    assert run(write("old.py", source)).stderr.startswith("Traceback")


def test_keras_3_in_a_tensorflow_1_script_points_to_tf_keras(write, run):
    source = """
        import numpy, tensorflow, keras
        from compat.runner.libraries.changed_libraries import explain
        try:
            from keras.utils import np_utils
        except ImportError as error:
            print(explain(error))
        model = keras.Sequential([keras.layers.Dense(1)])
        model.compile("sgd", "mse")
        model.fit(numpy.ones([1, 1]), numpy.ones([1, 1]))
    """
    script = write("old.py", source)
    result = run(script)

    assert result.stdout.endswith("use tensorflow.keras\n")
    assert result.stderr.endswith(f"{script}:10: {result.stdout}")
    assert "Traceback" not in result.stderr
