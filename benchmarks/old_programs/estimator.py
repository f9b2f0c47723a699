"""A canned Estimator with two hidden layers, fed by tf.data."""

# mypy: allow-untyped-defs

import tensorflow as tf

from stopwatch import digits, report


def examples():
    images, labels = digits.validation.images, digits.validation.labels.argmax(1)
    return tf.data.Dataset.from_tensor_slices(({"x": images}, labels)).repeat().batch(100)


classifier = tf.estimator.DNNClassifier(
    [256, 256],
    [tf.feature_column.numeric_column("x", [784])],
    n_classes=10,
    config=tf.estimator.RunConfig("model", tf_random_seed=1),
)


def train(steps):
    return classifier.train(examples, steps=steps).evaluate(examples, steps=1)["average_loss"]


report(train, steps=1500)
