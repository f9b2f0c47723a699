import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).with_name("windows_integers.py")
AS_ON_WINDOWS = """
import numpy
from compat.runner.libraries.numpy import windows_integers
windows_integers.restore(numpy)
"""


@pytest.mark.forked
def test_integers_have_the_width_that_they_had_on_windows(run, write):
    start = "" if sys.platform == "win32" else AS_ON_WINDOWS
    result = run(write("script.py", start + SCRIPT.read_text()))
    assert result.stdout == SCRIPT.with_suffix(".txt").read_text(), result.stderr
