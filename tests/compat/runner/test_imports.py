"""Who gets TensorFlow 1, and under which names. Checks share a process: an import costs seconds."""

import http.server
import re
import threading
from fnmatch import fnmatchcase

import pytest

from compat.runner.names.layout import LAYOUT

FORMS_OF_IMPORT = """
    import importlib, os, sys
    import tensorflow as tf
    import tensorflow.compat.v1 as v1
    import tensorflow.train as train
    import tensorflow.examples.tutorials.mnist.input_data
    from tensorflow import Session, nn
    from tensorflow.contrib.learn.python.learn.datasets import base, mnist
    from tensorflow.contrib.learn.python.learn.datasets.mnist import read_data_sets
    from tensorflow.core.framework import graph_pb2
    from tensorflow.examples.tutorials.mnist import input_data
    from tensorflow.python.client import device_lib
    from tensorflow.python.framework import ops
    from tensorflow.python.platform.flags import FLAGS

    import compat, helper, installed, for_both, for_1.layers
    from package import relative

    assert compat.OWNER == "the script"
    assert tf is v1 is tensorflow is helper.tf is helper.import_later()
    assert tf is importlib.import_module("tensorflow") is __import__("tensorflow")
    assert train is tf.train is importlib.import_module("tensorflow.train")
    assert (Session, nn, FLAGS) == (tf.Session, tf.nn, tf.flags.FLAGS)
    assert graph_pb2.GraphDef is tf.GraphDef and device_lib.list_local_devices()
    assert ops.get_default_graph() is tf.get_default_graph()
    assert relative.tensorflow.OWNER == "the package"
    assert tf.__version__ == tf.VERSION == tf.version.VERSION == "1.15.5"
    assert not tf.executing_eagerly() and tf.Variable(0).op.type == "VariableV2"

    assert for_1.tf is for_1.layers.tf is tf
    assert for_both.tf is installed.tf is installed.by_name is sys.modules["tensorflow"]
    assert installed.tf.__version__.startswith("2.") and not hasattr(installed.tf, "placeholder")
    assert tf.__file__ == installed.tf.__file__

    assert read_data_sets is mnist.read_data_sets is input_data.read_data_sets
    assert read_data_sets is tensorflow.examples.tutorials.mnist.input_data.read_data_sets
    assert read_data_sets is tf.contrib.learn.datasets.mnist.read_data_sets
    digits = tf.contrib.learn.datasets.load_dataset("mnist")
    assert isinstance(digits, base.Datasets) and digits.train.images.shape == (55000, 784)
    for _ in range(2):
        assert os.path.split(base.maybe_download("copy", "got", sys.argv[1])) == ("got", "copy")

    assert not {"keras", "tf_keras", "tf_slim"} & set(sys.modules), "loaded before use"
    from tensorflow import *
    from tensorflow.contrib.layers import *
    from tensorflow.contrib.slim.nets import vgg
    from tensorflow.contrib.tensorboard.plugins import projector
    from tensorflow.keras.datasets import mnist
    from tensorflow.nn.rnn_cell import LSTMCell
    from tensorflow.python.keras.layers.core import Dense
    assert placeholder is tf.placeholder and fully_connected is tf.contrib.slim.fully_connected
    assert LSTMCell is tf.contrib.rnn.LSTMCell and Dense is tf.contrib.keras.layers.Dense
    assert vgg.vgg_16 and projector.ProjectorConfig and mnist.load_data
    sys.stdout.write("checked\\n")  # the star import took `print`
"""


def test_every_form_of_import_under_tf1(write, install, tf1, tmp_path, monkeypatch):
    write("old/old.py", FORMS_OF_IMPORT)
    write("old/compat.py", "OWNER = 'the script'")
    write(
        "old/helper.py",
        "import tensorflow as tf\ndef import_later():\n import tensorflow\n return tensorflow",
    )
    write("old/package/compat.py", "PLACE = 'the package'")
    write("old/package/tensorflow.py", "OWNER = 'the package'")
    write(
        "old/package/relative.py",
        "from . import tensorflow\nfrom .tensorflow import OWNER\nfrom .compat import PLACE",
    )
    install(
        "installed.py",
        "import importlib, tensorflow as tf\nby_name = importlib.import_module('tensorflow')\n"
        "# This was tf.placeholder(...)",
    )
    install("for_both.py", "import tensorflow as tf\nlambda: tf.Session() or tf.GradientTape()")
    install("for_1/__init__.py", "import tensorflow as tf")
    install("for_1/layers.py", "import tensorflow as tf\nx = tf.placeholder(tf.int32)")
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    requests = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"digits")

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/file"
        result = tf1("old/old.py", url)
        server.shutdown()

    assert result.stdout == "checked\n", result.stderr
    assert (tmp_path / "got" / "copy").read_bytes() == b"digits"
    assert requests == ["/file"]


def test_enable_rescues_a_notebook_that_has_already_used_tensorflow_2(python):
    cells = """
import builtins
import tensorflow as tf
tf.keras.layers.Dense(1)(tf.ones([1, 1]))

import compat
compat.enable()
once = builtins.__import__
compat.enable()
assert builtins.__import__ is once

import numpy as np
import tensorflow as tf
x = tf.placeholder(tf.float32, [None, 2, 3])
_, state = tf.nn.dynamic_rnn(tf.nn.rnn_cell.GRUCell(2), x, dtype=tf.float32)
y = tf.keras.layers.Dense(4)(tf.contrib.layers.batch_norm(tf.layers.dense(state, 3)))
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    print(session.run(y, {x: np.ones([5, 2, 3], np.float)}).shape)
"""
    result = python("-c", cells)

    assert result.stdout == "(5, 4)\n", result.stderr


@pytest.mark.forked
def test_each_name_of_1_15_works_or_is_refused_as_the_docs_say(write, run, recordings):
    script = """
        import tensorflow as tf, tensorflow_estimator as tf_estimator
        for name in open("names.txt"):
            try:
                eval(name)
            except AttributeError as error:
                print(error)
    """
    names = recordings.recording("public_names").read_text().split()
    promised = [
        f"{path.replace('tensorflow', 'tf', 1)}.{name}"
        for path, sources in LAYOUT.items()
        for source in sources
        for name in source.names or ["__all__"]
    ]
    write("names.txt", "\n".join(names + promised))
    result = run(write("names.py", script))
    assert result.returncode == 0, result.stderr

    refusals = dict(line.split(" is not supported: ") for line in result.stdout.splitlines())
    assert not [name for name, advice in refusals.items() if "docs/" in advice], "vague advice"

    pages = (recordings.REPOSITORY / "docs").glob("*.md")
    docs = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    documented = set()
    for family, refused in re.findall(r"^\| `(tf[\w.]*)` \|.*\|(.*)\|$", docs, re.MULTILINE):
        for pattern in re.findall(r"`([\w*]+)`", refused):
            documented |= {name for name in names if fnmatchcase(name, f"{family}.{pattern}")}
    assert set(refusals) == documented


@pytest.mark.forked
def test_what_is_unsupported_fails_in_one_line_and_can_be_caught(write, run):
    helper = write("model.py", "import tensorflow as tf\n\ntf.contrib.tensor_forest.client")
    script = """
        import tensorflow as tf
        assert not hasattr(tf.contrib, "tensor_forest")
        for statement in [
            "import tensorflow.contrib.tensor_forest.python",
            "from tensorflow.contrib import boosted_trees",
            "from tensorflow.contrib.bayesflow import hmc",
            "import tensorflow.misspelt",
            "from tensorflow import misspelt",
            "tf.nn.misspelt",
        ]:
            try:
                exec(statement)
            except (ImportError, AttributeError) as error:
                print(isinstance(error, ImportError), str(error).partition(":")[0])
        import model
    """
    result = run(write("old.py", script))

    assert result.stdout.splitlines() == [
        "True tf.contrib.tensor_forest is not supported",
        "True tf.contrib.boosted_trees is not supported",
        "True tf.contrib.bayesflow is not supported",
        "True No module named 'tensorflow.misspelt'",
        "True cannot import name 'misspelt' from 'tensorflow'",
        "False module 'tensorflow.nn' has no attribute 'misspelt'",
    ]
    assert result.returncode == 1
    (message,) = result.stderr.splitlines()
    assert message.startswith(f"{helper}:3: tf.contrib.tensor_forest is not supported: ")


def test_damaged_data_fails_in_one_line(write, run):
    write("data/train-images-idx3-ubyte", b"not digits")
    script = write("old.py", "from compat import input_data\ninput_data.read_data_sets('data')")
    result = run(script)

    assert result.returncode == 1
    (message,) = result.stderr.splitlines()
    assert message.startswith(f"{script}:2: ")
