"""tf.keras in eager mode, where tf-keras trains with another Model and another loop."""

import tensorflow as tf
from tensorflow.keras import Sequential, initializers, layers

import probe
from keras_checks.training import QUIETLY, X, Y, show_history

tf.enable_eager_execution()
start = initializers.glorot_uniform(seed=1)
model = Sequential(
    [
        layers.Dense(3, kernel_initializer=start, activity_regularizer="l2", input_shape=(3,)),
        layers.BatchNormalization(),
        layers.Dense(2, "softmax", kernel_initializer=start),
    ]
)
model.compile("adagrad", "binary_crossentropy", ["accuracy"])
show_history("eager", model.fit(X, Y, epochs=2, shuffle=False, validation_split=0.2, **QUIETLY))
probe.show("predicted", model.predict(X))
