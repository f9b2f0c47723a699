"""Names that scripts took from releases before 2.2.4, and that it had moved or dropped."""

import sys
from typing import Any

from keras import applications, backend, layers, utils
from keras.applications import imagenet_utils
from keras.engine import saving, topology
from keras_applications.imagenet_utils import _obtain_input_shape

from compat.runner.patching import add, patch, renamed


def relu6(x: Any) -> Any:
    return backend.relu(x, max_value=6)


add(imagenet_utils, _obtain_input_shape=_obtain_input_shape)
add(applications.mobilenet, relu6=relu6, DepthwiseConv2D=layers.DepthwiseConv2D)
add(utils.conv_utils, normalize_data_format=backend.normalize_data_format)
add(topology, **{name: value for name, value in vars(saving).items() if "_weights_" in name})
add(utils, training_utils=utils.multi_gpu_utils)
sys.modules["keras.utils.training_utils"] = utils.multi_gpu_utils
patch(backend.tensorflow_backend, "random_normal")(renamed(std="stddev"))
