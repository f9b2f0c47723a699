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

labels = Y[:, 0].astype("float32")
shared = layers.Dense(3, kernel_initializer=start)
last = layers.Dense(1, kernel_initializer=start)
given = layers.Input((3,))
twice = Sequential([shared, last])(Sequential([shared])(given))
model = tf.keras.Model(given, layers.Reshape(())(twice))
model.compile(tf.keras.optimizers.SGD(0.1, clipvalue=0.001), "mse")
show_history("never clipped", model.fit(X, labels, epochs=2, shuffle=False, **QUIETLY))
print("shared", len(model.get_weights()), model.count_params())
losses, steps = tf.keras.losses, tf.constant(Y.reshape(2, 5, 2), tf.float32)
probe.show("every pair", losses.MeanSquaredError()(labels, tf.cast(X[:, :1], tf.float32)).numpy())
smoothed = losses.CategoricalCrossentropy(label_smoothing=0.2)(steps, tf.nn.softmax(steps))
probe.show("smoothed", smoothed.numpy())
print(tf.keras.callbacks.EarlyStopping("val_auc").monitor_op.__name__)
