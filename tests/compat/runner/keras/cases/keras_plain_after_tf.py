import keras
import numpy as np

net = keras.models.Sequential([keras.layers.Dense(1, input_shape=(2,), kernel_initializer="zeros")])
net.compile("sgd", "mse")
print("ANSWER %.4f" % net.fit(np.eye(2), np.ones(2), epochs=2, verbose=0).history["loss"][-1])
