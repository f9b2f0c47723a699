import keras
import numpy as np
from keras.optimizers import Adam, Adamax, Nadam, RMSprop


def first_step(optimizer):
    net = keras.Sequential([keras.layers.Dense(1, input_dim=2, kernel_initializer="zeros")])
    net.compile(optimizer, "mae")
    net.train_on_batch(np.ones((8, 2)), np.ones(8))
    return f"{net.get_weights()[-1][0]:.3f}"


optimizers = [Adam(1.0), Adamax(1.0), Nadam(1.0), RMSprop(1.0, decay=1.0), Adam(1.0, decay=1.0)]
print("ANSWER", *map(first_step, optimizers))
