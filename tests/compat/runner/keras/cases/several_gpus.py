"""Each GPU's share of a batch is centred on its own mean. The answer is worked out."""

import keras
import numpy as np
import tensorflow as tf

found = []
for api in (keras, tf.keras):
    centred = api.Sequential([api.layers.Lambda(lambda x: x - tf.reduce_mean(x), input_shape=(1,))])
    found.append(api.utils.multi_gpu_model(centred, 2).predict(np.arange(5.0)).ravel().tolist())
print("ANSWER", *found)
