"""`tf1 old.ipynb`, and `compat.enable()` in a kernel."""

import json

import pytest


@pytest.fixture
def notebook(write):
    def notebook(*cells, python="3.6.9"):
        code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
        content = {
            "cells": [{"cell_type": "markdown", "source": "# 标题"}, *code],
            "metadata": {"language_info": {"version": python}},
        }
        return write("course/old.ipynb", json.dumps(content, ensure_ascii=False))

    return notebook


@pytest.mark.forked
def test_a_colab_notebook_runs_to_its_first_error(notebook, write, run):
    write("course/helper.py", "import time; print('helper', time.clock() > 0)")
    path = notebook(
        "%tensorflow_version 1.x\n!pip uninstall -y not-a-package\n%matplotlib inline",
        "import tensorflow as tf\nflags = tf.app.flags\nflags.DEFINE_integer('steps', 1, '');",
        "flags.DEFINE_integer('steps', 2, '')\nflags.DEFINE_string('log_dir', '', '');",
        "def main(_):\n    print(tf.Session().run(tf.range(flags.FLAGS.steps)))\ntf.app.run()",
        "!python helper.py\n%env SIZE=2\n%pylab inline",
        "%%time\nsqrt(4.0)",
        "'hidden';",
        "\n\ntf.contrib.tensor_forest",
        "print('not reached')",
    )
    result = run(path, "--steps=3")

    lines = [line for line in result.stdout.splitlines() if "pylab" not in line]
    assert lines[:3] == ["[0 1 2]", "helper True", "env: SIZE=2"], result.stderr
    assert lines[-1] == "2.0"
    assert result.returncode == 1
    assert "Skipped, to leave your packages as they are: pip uninstall" in result.stderr
    assert result.stderr.splitlines()[-1].startswith(f"{path}, cell 9:3: tf.contrib.tensor_forest")


def test_a_python_2_notebook_divides_as_it_did_and_shows_its_lines(notebook, run):
    path = notebook("half = 7 / 2", "print half\n1 / 0", python="2.7.12")
    result = run(path)

    assert result.stdout == "3\n"
    assert result.stderr.splitlines()[1:-1] == [
        "Traceback (most recent call last):",
        f'  File "{path}, cell 3", line 2, in <module>',
        "    1 / 0",
    ]


def test_the_format_of_2014_runs(write, run):
    content = {"worksheets": [{"cells": [{"cell_type": "code", "input": ["print 7 / 2"]}]}]}

    assert run(write("old.ipynb", json.dumps(content))).stdout == "3\n"


@pytest.mark.parametrize("text", ["<!DOCTYPE html>", '{"cells": [1]}'])
def test_what_is_not_a_notebook_gets_one_line(text, write, tf1):
    write("old.ipynb", text)
    result = tf1("old.ipynb")

    assert result.returncode == 1
    assert result.stderr == "tf1: old.ipynb is not a Jupyter notebook, or is damaged\n"


def test_enable_gives_a_kernel_colabs_magic_and_working_flags(python):
    pytest.importorskip("ipykernel")
    program = """
from ipykernel.inprocess.manager import InProcessKernelManager
manager = InProcessKernelManager()
manager.start_kernel()
define = "flags.DEFINE_integer('steps', {}, '')"
for cell in [
    "import compat; compat.enable()",
    "%tensorflow_version 1.x",
    "from absl import flags; import sys",
    define.format(1),
    define.format(2),
    "flags.FLAGS(sys.argv)",
]:
    manager.kernel.shell.run_cell(cell).raise_error()
assert manager.kernel.shell.user_ns["flags"].FLAGS.steps == 2
assert not manager.kernel.shell.run_cell("%tensorflow_version 2.x").success
"""
    result = python("-c", program, "-f", "kernel.json")

    assert result.returncode == 0, result.stderr
