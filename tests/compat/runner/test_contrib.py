"""What cannot be recorded on 1.15: the advice of the refusals, and files that we refuse."""

import json
import os
import pickle
import re

import numpy as np
import pytest

from compat.errors import UserError
from compat.runner.contrib.advice import ADVICE
from compat.runner.contrib.preprocessing.text import VocabularyProcessor

FOLLOWING_THE_ADVICE = """
    import numpy, tensorflow as tf
    x = tf.ones([2, 3, 4])
    numbers = tf.data.Dataset.range(5)
    weight = tf.get_variable("weight", [2], initializer=tf.zeros_initializer())
    column = tf.feature_column.numeric_column("x")
    by_length = tf.data.experimental.bucket_by_sequence_length(tf.size, [3], [2, 2])
    resample = tf.data.experimental.rejection_resample(lambda n: n % 2, [0.5, 0.5], [0.5, 0.5])
    sets = [
        numbers.batch(2, drop_remainder=True),
        numbers.map(tf.range).padded_batch(2, [None], drop_remainder=True),
        numbers.window(2, 1, 1, True).flat_map(lambda window: window.batch(2)),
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
        tf.raw_ops.ImageProjectiveTransformV2(
            images=tf.image.flip_left_right(x[..., None]),
            transforms=[[1.0, 0, 1, 0, 1, 0, 0, 0]],
            output_shape=[3, 4],
            interpolation="NEAREST",
        ),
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
    for name in open("named.txt"):
        eval(name)
"""


def test_the_advice_works_when_it_is_followed(write, run):
    advice = " ".join(text for table in ADVICE.values() for text in table.values())
    write("named.txt", "\n".join(re.findall(r"\btf(?:\.\w+)+", advice)))
    result = run(write("old.py", FOLLOWING_THE_ADVICE))

    assert result.returncode == 0, result.stderr


def test_a_vocabulary_file_runs_no_code(tmp_path):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    path = tmp_path / "vocabulary"
    path.write_bytes(pickle.dumps(MakesAFolder(), protocol=3))
    with pytest.raises(UserError, match="not a saved VocabularyProcessor"):
        VocabularyProcessor.restore(path)
    assert not (tmp_path / "made").exists()

    VocabularyProcessor(2).fit(["red fox"]).save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"tokenizer": "os makedirs"}))
    with pytest.raises(UserError, match=r"needs the tokenizer os\.makedirs"):
        VocabularyProcessor.restore(path)


def test_any_cut_vocabulary_of_1_15_is_refused(tmp_path, recordings):
    whole, path = (recordings.OLD_SCRIPTS / "vocabularies" / "0").read_bytes(), tmp_path / "cut"
    for length in np.random.default_rng(0).integers(len(whole), size=50):
        path.write_bytes(whole[:length])
        with pytest.raises(UserError, match="damaged"):
            VocabularyProcessor.restore(path)
