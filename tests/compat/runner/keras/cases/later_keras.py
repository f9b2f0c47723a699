"""The spellings of a script that Keras 3 runs too. Each gives what 2.2.4's spelling gives."""

import glob

import keras
import numpy as np
import tensorflow as tf
from keras import layers

x, y = np.eye(8, dtype="float32"), np.arange(8) % 2
rows = tf.data.Dataset.from_tensor_slices((x, y)).batch(3)
QUIETLY = {"epochs": 2, "shuffle": False, "verbose": 0}

np.random.seed(1)
then = keras.Sequential([layers.Dense(2, input_dim=8, activation="tanh"), layers.Softmax()])
then.compile(keras.optimizers.SGD(lr=1.0), "sparse_categorical_crossentropy", ["acc"])
expected = then.fit(x, y, 3, validation_data=(x, y), **QUIETLY).history


def later(shape):
    np.random.seed(1)
    net = keras.Sequential([keras.Input(shape=shape)] if shape else [])
    net.add(layers.Dense(2, activation=keras.ops.tanh))
    net.compile(
        optimizer=keras.optimizers.SGD(learning_rate=1.0),
        loss=keras.losses.SparseCategoricalCrossentropy(from_logits=True),
        metrics=["accuracy", keras.metrics.SparseCategoricalAccuracy(name="again")],
    )
    return net


def batches():
    while True:
        yield from ((x[n : n + 3], y[n : n + 3]) for n in (0, 3, 6))


callbacks = [
    keras.callbacks.ModelCheckpoint("e{epoch}_{val_accuracy:.0f}.keras", monitor="val_accuracy"),
    keras.callbacks.TensorBoard("logs"),
]
for shape, data, settings in [
    (None, rows.filter(lambda *_: True), {"validation_data": rows}),
    (None, batches(), {"steps_per_epoch": 3, "validation_data": (x, y)}),
    ((8,), x, {"y": y, "batch_size": 3, "validation_data": rows, "callbacks": callbacks}),
]:
    net = later(shape)
    log = net.fit(data, **settings, **QUIETLY).history
    for new, old in [("loss", "loss"), ("val_accuracy", "val_acc"), ("again", "acc")]:
        assert np.allclose(log[new], expected[old], atol=1e-5), (new, log, expected)

saved = sorted(glob.glob("e?_?.keras"))
loaded = keras.saving.load_model(saved[-1], {"tanh": keras.ops.tanh})
assert np.allclose(loaded.evaluate(rows, verbose=0), net.evaluate(x, y, verbose=0))
given = keras.Input((8,))
summed = keras.Model(given, keras.ops.sum(keras.ops.add(given, 1.0), axis=1))
print("ANSWER", len(saved), loaded.predict(rows).shape, summed.predict(x[:1]))
