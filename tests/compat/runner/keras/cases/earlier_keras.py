"""Names from before 2.2.4. The prediction is that of Keras 2.1.6."""

import numpy as np
from keras import backend as K
from keras.applications.imagenet_utils import _obtain_input_shape
from keras.applications.mobilenet import relu6
from keras.engine.topology import get_source_inputs
from keras.layers import Conv2D, GlobalAveragePooling2D, Input
from keras.models import Model
from keras_applications import imagenet_utils

assert imagenet_utils._obtain_input_shape is _obtain_input_shape
np.random.seed(6)
shape = _obtain_input_shape(None, 16, 8, K.image_data_format(), require_flatten=True)
image = Input(shape)
model = Model(get_source_inputs(image), GlobalAveragePooling2D()(Conv2D(2, 3)(image)))
then, later = K.random_normal((2,), std=3.0, seed=1), K.random_normal((2,), stddev=1.0, seed=1)
found = [*model.predict(np.ones((1, *shape)))[0], *K.eval(then / later), K.eval(relu6(7.0))]
print("ANSWER", *(f"{number:.3f}" for number in found))
