import numpy as np
import tensorflow as tf

K, x, y = tf.keras, np.float32([[1, 2], [3, -1]]), np.float32([[1, 0, 0], [0, 0, 1]])


def loss_of(activation, loss):
    start = K.initializers.glorot_uniform(seed=1)
    net = K.Sequential([K.layers.Dense(3, activation, kernel_initializer=start, input_shape=(2,))])
    net.compile("sgd", loss)
    return "%.4f" % net.evaluate(x, y, verbose=0)


print(
    "ANSWER",
    loss_of("softmax", "binary_crossentropy"),
    loss_of("sigmoid", "categorical_crossentropy"),
    loss_of("softmax", K.losses.CategoricalCrossentropy(from_logits=True)),
    loss_of("sigmoid", K.losses.CosineSimilarity()),
)
