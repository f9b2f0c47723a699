"""A script that the runner cannot run ends in one line, whose advice works."""

import importlib.util
import re

import pytest

from compat.runner.names.layout import ADVICE

FOLLOWING_THE_ADVICE = '''
    import numpy, pkgutil, re, tensorflow as tf
    x = tf.ones([2, 3, 4])
    numbers = tf.data.Dataset.range(5)
    weight = tf.get_variable("weight", [2], initializer=tf.zeros_initializer())
    column = tf.feature_column.numeric_column("x")
    by_length = tf.data.experimental.bucket_by_sequence_length(tf.size, [3], [2, 2])
    resample = tf.data.experimental.rejection_resample(lambda n: n % 2, [0.5, 0.5], [0.5, 0.5])
    sets = [
        numbers.map(tf.range).apply(by_length),
        numbers.repeat().apply(resample),
    ]
    with tf.device(tf.train.replica_device_setter()):
        loss = tf.losses.mean_squared_error([1.0, 2.0], weight)
    convolving = tf.contrib.rnn.ConvLSTMCell(1, [4, 1], 2, [3])
    results = [
        *(tf.data.make_one_shot_iterator(each).get_next() for each in sets),
        tf.train.FtrlOptimizer(0.1).minimize(loss),
        tf.train.AdamOptimizer().minimize(loss),
        tf.keras.layers.LSTM(2)(tf.keras.layers.AlphaDropout(0.1)(x)),
        tf.contrib.rnn.LSTMBlockFusedCell(2)(x, dtype=tf.float32),
        tf.nn.dynamic_rnn(convolving, x[..., None], dtype=x.dtype),
        tf.summary.scalar("loss", loss),
        tf.distributions.Normal(x, x).log_prob(x),
        tf.function(tf.squeeze)(tf.ensure_shape(x, [2, 3, 4])),
        tf.py_func(numpy.sum, [x], tf.float32),
        tf.feature_column.input_layer({"x": [[1.0]]}, [column]),
    ]
    with tf.Session() as session:
        session.run(tf.global_variables_initializer())
        session.run(results)
        saved = tf.train.Saver([weight]).save(session, "./model")
    tf.train.warm_start(saved, "weight")
    for name in open("named.txt").read().split():
        eval(name) if name.startswith("tf.") else pkgutil.resolve_name(name)

    def advised(refused, **names):
        """The value of the code in a refusal, just as it is printed."""
        try:
            eval(refused)
        except AttributeError as error:
            return eval(re.search(r": use (.*[])])", str(error))[1], {**globals(), **names})

    assert advised("tf.contrib.framework.with_shape", tensor=x, shape=[2, 3, 4]).shape == x.shape
    assert advised("tf.config.experimental_list_devices")[0] == "/device:CPU:0"
    with tf.Session() as session:
        zeros = session.run(advised("tf.contrib.framework.zero_initializer", variable=weight))
    assert zeros.tolist() == [0, 0]
'''

NEWER_SCRIPT = """
    import keras, numpy as np, tensorflow as tf
    from compat.runner.names.newer import explain

    def is_explained(statement):
        try:
            exec(statement, globals())
        except Exception as error:
            return "plain `python`" in (explain(error) or "")
        raise AssertionError(f"{statement} ran")

    model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
    y = model(tf.ones((1, 2)))
    loss = keras.ops.mean(y)
    for newer in [
        "model.weights[0].numpy()",
        "float(loss)",
        "f'{loss:.2f}'",
        "np.argmax(y)",
        "bool(loss > 0)",
        "list(tf.data.Dataset.range(2))",
        "keras.optimizers.SGD().apply_gradients",
        "import keras.random",
        "from keras.layers import RMSNormalization",
        "tf.keras.ops",
        "tf.random.set_seed",
    ]:
        assert is_explained(newer), newer
    for api in (keras, tf.keras):
        own = type("Own", (api.Sequential,), {"train_step": lambda self, data: {}})()
        try:
            own.fit(np.ones((1, 2)), np.ones(1))
        except Exception as error:
            assert "never called a model's train_step" in str(error), error
        else:
            raise AssertionError("fit passed over train_step")
    for wrong in ["keras.layers.Misspelt", "import tensorflow.misspelt", "y.misspelt", "np.nope"]:
        assert not is_explained(wrong), wrong
    assert not is_explained("tf.InteractiveSession, y.numpy()")
    del tf.InteractiveSession  # as if the script had never used it
    y.numpy()
"""


@pytest.mark.forked
def test_the_advice_works_when_it_is_followed(write, run):
    advice = " ".join(text for table in ADVICE.values() for text in table.values())
    packages = ["tf", *filter(importlib.util.find_spec, ["numpy", "scipy", "sklearn"])]
    write("named.txt", "\n".join(re.findall(rf"\b(?:{'|'.join(packages)})(?:\.\w+)+", advice)))
    result = run(write("old.py", FOLLOWING_THE_ADVICE))

    assert result.returncode == 0, result.stderr


@pytest.mark.forked
def test_a_script_for_keras_3_is_sent_to_plain_python(real_keras, write, run):
    script = write("new.py", NEWER_SCRIPT)
    result = run(script)

    assert result.returncode == 1
    _, message = result.stderr.splitlines()  # Keras names its backend
    assert message.startswith(f"{script}:{len(script.read_text().splitlines())}: this needs eager")
    assert message.endswith("run it with plain `python`")
