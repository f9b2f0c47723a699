"""tf.keras's `fit`, on a network with two hidden layers."""

# mypy: allow-untyped-defs

import tensorflow as tf

from stopwatch import digits, report

layers = tf.keras.layers
model = tf.keras.Sequential(
    [
        layers.Dense(256, activation="relu", input_shape=[784]),
        layers.Dense(256, activation="relu"),
        layers.Dense(10, activation="softmax"),
    ]
)
model.compile("adam", "categorical_crossentropy")


def train(steps):
    images, labels = digits.train.images[: 100 * steps], digits.train.labels[: 100 * steps]
    epochs = max(1, steps // 550)
    return model.fit(images, labels, batch_size=100, epochs=epochs, verbose=0).history["loss"][-1]


report(train, steps=1650)
