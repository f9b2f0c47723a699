"""Estimators: custom, canned and from Keras, with feature columns, export, and tf.contrib.tpu."""

import glob
import os

import numpy as np
import tensorflow as tf
from tensorflow.contrib import predictor
from tensorflow.python.estimator.model_fn import ModeKeys

import probe

columns, estimators = tf.feature_column, tf.estimator
FEATURES = {"x": probe.noise("x", 12, 2), "word": np.array(["a", "b", "c"] * 4)}
LABELS = np.arange(12) % 3 % 2
SEEDED = estimators.RunConfig(tf_random_seed=1, save_summary_steps=0)
rows = estimators.inputs.numpy_input_fn(FEATURES, LABELS, batch_size=5, shuffle=False)


def report(label, estimator, input_fn=rows):
    estimator.train(input_fn)
    print(label, *estimator.get_variable_names())
    for name, value in sorted(estimator.evaluate(input_fn).items()):
        probe.show(f"  {name}", value)


def model(features, labels, mode, params):
    logits = tf.layers.dense(features["x"], 2, kernel_initializer=tf.glorot_uniform_initializer(1))
    predictions = {"class": tf.argmax(logits, 1), "logits": logits}
    if mode == ModeKeys.PREDICT:
        return params["spec"](mode, predictions)
    loss = tf.losses.sparse_softmax_cross_entropy(labels, logits)
    optimizer = tf.contrib.estimator.clip_gradients_by_norm(tf.train.AdamOptimizer(0.1), 0.1)
    step = optimizer.minimize(loss, tf.train.get_global_step())
    accuracy = lambda *pair: {"accuracy": tf.metrics.accuracy(*pair)}  # noqa: E731
    pair = [labels, predictions["class"]]
    if params["spec"] is estimators.EstimatorSpec:
        return params["spec"](mode, loss=loss, train_op=step, eval_metric_ops=accuracy(*pair))
    return params["spec"](mode, loss=loss, train_op=step, eval_metrics=(accuracy, pair))


print("train_and_evaluate, and export")
custom = estimators.Estimator(model, "custom", params={"spec": estimators.EstimatorSpec})
serving = estimators.export.build_parsing_serving_input_receiver_fn(
    columns.make_parse_example_spec([columns.numeric_column("x", 2)])
)
result, (exported,) = estimators.train_and_evaluate(
    custom,
    estimators.TrainSpec(rows, max_steps=3),
    estimators.EvalSpec(rows, exporters=estimators.LatestExporter("latest", serving)),
)
probe.show(sorted(result), result)
print(sorted(os.listdir(exported.decode())), len(glob.glob("custom/eval/events.*")))
example = tf.train.Example()
example.features.feature["x"].float_list.value.extend([1, 2])
served = {"examples": [example.SerializeToString()]}
probe.show("served", predictor.from_saved_model(exported)(served))
probe.show("predicted", list(custom.predict(rows))[-1])


def records(params):
    return tf.data.Dataset.from_tensor_slices((FEATURES, LABELS)).batch(params["batch_size"])


tpu = tf.contrib.tpu
on_the_cpu = tpu.TPUEstimator(
    model,
    config=tpu.RunConfig(
        tpu_config=tpu.TPUConfig(per_host_input_for_training=tpu.InputPipelineConfig.PER_HOST_V2)
    ),
    params={"spec": tpu.TPUEstimatorSpec},
    use_tpu=False,
    train_batch_size=4,
    eval_batch_size=6,
    warm_start_from="custom",
)
on_the_cpu.train(records, max_steps=3)
probe.show("TPUEstimator", on_the_cpu.evaluate(records))

x = columns.numeric_column("x", 2)
word = columns.categorical_column_with_vocabulary_list("word", ["a", "b"], num_oov_buckets=1)
buckets = columns.bucketized_column(x, [0.5])
wide = [
    buckets,
    columns.categorical_column_with_hash_bucket("word", 5),
    columns.crossed_column([buckets, word], 7),
]
deep = [x, columns.indicator_column(word), columns.embedding_column(word, 2)]

report("linear", estimators.LinearClassifier([x, *wide], config=SEEDED))
report("deep", estimators.DNNClassifier([3], deep, n_classes=3, dropout=0.2, config=SEEDED))
report(
    "wide and deep",
    estimators.DNNLinearCombinedRegressor(
        None, wide, dnn_feature_columns=deep, dnn_hidden_units=[3], batch_norm=True, config=SEEDED
    ),
)
report(
    "head", estimators.LinearEstimator(tf.contrib.estimator.regression_head(), [x], config=SEEDED)
)

start = tf.keras.initializers.glorot_uniform(seed=1)
given = tf.keras.Input((2,), name="x")
network = tf.keras.Model(
    given, tf.keras.layers.Dense(2, "softmax", kernel_initializer=start)(given)
)
network.compile("adam", "sparse_categorical_crossentropy", ["accuracy"])
pairs = estimators.inputs.numpy_input_fn({"x": FEATURES["x"]}, LABELS, 4, shuffle=False)
report("from Keras", tf.keras.estimator.model_to_estimator(network), pairs)
