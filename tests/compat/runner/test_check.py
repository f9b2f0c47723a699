"""`tf1 --check` lists what would stop a program, and runs none of it."""

import json
import os

import pytest

FILES = {
    "ops.py": """\
        import tensorflow as tf
        from tensorflow.contrib import rnn as cells
        slim = tf.contrib.slim
        open("ran", "w")
    """,
    "train.py": """\
        from ops import *
        import absent_package, helpers.text
        import absent_package.again
        from tensorflow.contrib.tensor_forest.python import forest
        forest.Params(), slim.conv2d, tf.contrib.data.scan, tf.flags.FLAGS.rate
        def build(slim):
            return slim.anything, cells.GridLSTMCell, np.float, np.misspelt
        import numpy as np
        try:
            import optional_package
        except ImportError:
            pass
        if tf.__version__ > "2":
            tf.random.set_seed(1)
        tf.stack_up = tf.stack
        tf.stack_up, [cells.size for cells in []]
        class Model:
            tf = None
            def run(self):
                tf.contrib.rnn.CompiledWrapper
    """,
    "lib/helpers/text.py": "import sibling",
    "lib/helpers/sibling.py": "",
    "absl.py": 'open("ran", "w")',  # TensorFlow imports a package of this name
    "python2.py": "# coding: gbk\nimport cPickle, tensorflow\nprint '模型', tensorflow.gone".encode(
        "gbk"
    ),
    "latin.py": b"name = '\xe9'",
    "slip.py": "def (",
    "damaged.ipynb": "{",
    ".venv/hidden.py": "import hidden_package",
}
CELLS = ["%matplotlib inline\nimport tensorflow as t\n!touch ran", "\nt.contrib.timeseries"]
FOUND = [
    "damaged.ipynb is not a Jupyter notebook",
    "cannot decode latin.py",
    "slip.py:1: ",
    "cells.IPYNB, cell 2:2: tf.contrib.timeseries is not supported: use ",
    "python2.py:3: there is no tensorflow.gone",
    "train.py:2: there is no module absent_package",
    "train.py:4: tf.contrib.tensor_forest is not supported: install scikit-learn",
    "train.py:7: tf.contrib.rnn.GridLSTMCell is not supported: use ",
    "train.py:7: there is no numpy.misspelt",
    "train.py:20: tf.contrib.rnn.CompiledWrapper is not supported: use ",
]


def test_a_folder_gets_a_line_for_each_finding(write, run, tmp_path):
    for name, source in FILES.items():
        write(name, source)
    cells = [{"cell_type": "code", "source": cell} for cell in CELLS]
    write("cells.IPYNB", json.dumps({"cells": cells}))
    result = run("--check", ".")

    assert result.returncode == 1
    lines = result.stdout.splitlines()
    assert [line[: len(start)] for line, start in zip(lines, FOUND, strict=True)] == FOUND
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(("script", "status"), [("sound.py", 0), ("train.py", 1), ("none.py", 2)])
def test_a_script_is_checked_with_what_it_imports(script, status, write, run):
    write("sound.py", "import os")
    write("train.py", "def main():\n    from package import helper")
    write("package/helper.py", "from . import other")
    write("package/other.py", "import absent_package")

    assert run("--check", script).returncode == status


def test_a_script_may_add_a_folder_beside_its_own_to_the_path(write, run):
    write("tools/demo.py", "import sys\nsys.path.append('../lib')\nimport own_model")
    write("lib/own_model.py", "import absent_package")

    assert run("--check", "tools/demo.py").stdout.startswith(f"lib{os.sep}own_model.py:1: ")
