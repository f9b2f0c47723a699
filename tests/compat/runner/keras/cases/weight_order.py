"""A list of weights, as `get_weights` gave it, is put back into a nested model."""

import keras
import numpy as np
import tensorflow as tf


def predicted(api):
    norm = api.layers.BatchNormalization
    inner = api.Sequential([norm(input_shape=(2,)), norm()])
    given = api.Input((2,))
    model = api.Model(given, inner(given))
    model.set_weights([np.full(2, n + 1.0) for n in range(8)])
    return f"{model.predict(np.ones((1, 2)))[0, 0]:.3f}"


print("ANSWER", predicted(keras), predicted(tf.keras))
