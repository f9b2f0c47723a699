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
