"""Steps that read a variable while they write it. The answers are worked out."""

import keras
import numpy as np
from keras import backend as K


class Counting(keras.optimizers.Optimizer):
    def get_updates(self, loss, params):
        self.iterations = K.variable(0, dtype="int64")
        counted = K.update_add(self.iterations, 1)
        return [counted, K.update_add(params[-1], [K.cast(self.iterations, "float32")])]


class Total(keras.layers.Layer):
    def __init__(self):
        super().__init__(name="total")
        self.stateful, self.total = True, K.variable(0)

    def reset_states(self):
        K.set_value(self.total, 0)

    def __call__(self, y_true, y_pred):
        self.add_update(K.update_add(self.total, K.sum(y_true)))
        return self.total * 1 + K.sum(y_true)


net = keras.Sequential([keras.layers.Dense(1, input_dim=1)])
net.compile(Counting(), "mse", [Total()])
seen = []
note = keras.callbacks.LambdaCallback(on_batch_end=lambda _, logs: seen.append(logs["total"]))
net.fit(np.ones(50), np.ones(50), batch_size=1, verbose=0, callbacks=[note])

# From the state 1 it goes to 1 * 1 + 1 = 2. The gradient of its recurrent weight is 1, and not 2.
settings = {"activation": None, "kernel_initializer": "ones", "recurrent_initializer": "ones"}
layer = keras.layers.SimpleRNN(1, stateful=True, batch_input_shape=(1, 1, 1), **settings)
stateful = keras.Sequential([layer])
stateful.compile(keras.optimizers.SGD(0.25), "mae")
start, found = stateful.get_weights(), set()
for _ in range(50):
    stateful.set_weights(start)
    layer.reset_states(np.ones((1, 1)))
    stateful.train_on_batch(np.ones((1, 1, 1)), np.zeros(1))
    found.add(stateful.get_weights()[1].item())
print("ANSWER", net.get_weights()[-1].item(), sum(seen), *found)
