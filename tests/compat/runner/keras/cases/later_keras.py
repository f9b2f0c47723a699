"""The spellings of a script that Keras 3 runs too."""

import glob

import keras
import numpy as np
import tensorflow as tf
from keras import layers

x, y = np.eye(8, dtype="float32"), np.arange(8) % 2
net = keras.Sequential([keras.Input(shape=(8,)), layers.Dense(2, keras.ops.tanh)])
net.compile(
    optimizer=keras.optimizers.SGD(learning_rate=1.0),
    loss=keras.losses.SparseCategoricalCrossentropy(from_logits=True),
    metrics=["accuracy", keras.metrics.SparseCategoricalAccuracy(name="again")],
)
rows = tf.data.Dataset.from_tensor_slices((x, y)).batch(3)
callbacks = [
    keras.callbacks.ModelCheckpoint("e{epoch}.keras", monitor="val_accuracy"),
    keras.callbacks.TensorBoard("logs"),
]
log = net.fit(rows, validation_data=(x, y), epochs=2, callbacks=callbacks).history
agree = np.allclose(log["val_accuracy"], log["val_again"])
loaded = keras.saving.load_model("e2.keras", {"tanh": keras.ops.tanh})
print("ANSWER", agree, sorted(glob.glob("e?.keras")), loaded.predict(x).shape)
