"""keras.layers: each layer of tf-keras, made a Layer of Keras 2.2."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf
from tf_keras.api._v1.keras import layers as tf_layers
from tf_keras.src import backend as tf_backend
from tf_keras.src.engine import base_layer
from tf_keras.src.layers.convolutional import base_conv
from tf_keras.src.layers.merging import base_merge
from tf_keras.src.utils import version_utils

from compat.runner.keras.backend import NumpySeeded
from compat.runner.keras.standalone import backend, initializers, keras_1
from compat.runner.keras.standalone.base_layer import Layer, note_shapes


def in_graph_mode(cls: type) -> Any:
    """`cls` with the bases that tf-keras would give it at its first use in graph mode."""
    return version_utils.swap_class(cls, base_layer.Layer, Layer.__base__, use_v2=False)


@functools.cache
def _from_tf_keras(base: Any) -> Any:
    constructors = (vars(cls)["__init__"] for cls in base.__mro__ if "__init__" in vars(cls))
    constructor = next(f for f in constructors if "args" not in inspect.signature(f).parameters)
    parameters = dict(list(inspect.signature(constructor).parameters.items())[1:])

    @functools.wraps(constructor)
    def init(self: Layer, *args: Any, **kwargs: Any) -> None:
        args, kwargs = keras_1.layer_arguments(base.__name__, parameters, args, kwargs)
        for name, parameter in list(parameters.items())[len(args) :]:
            if name.endswith("_initializer"):
                kwargs[name] = initializers.get(kwargs.get(name, parameter.default))
        base.__init__(self, *args, **kwargs)
        if isinstance(self, tf_layers.Dropout):
            self._random_generator = NumpySeeded(self.seed)

    members = {"__init__": init, "__doc__": base.__doc__, "__module__": __name__}
    return type(base.__name__, (Layer, in_graph_mode(base)), members)


class BatchNormalization(_from_tf_keras(tf_layers.BatchNormalization)):  # type: ignore[misc]
    """Its moving averages are corrected for their start, and it always can train on a batch."""

    def call(self, inputs: Any, training: Any = None) -> tf.Tensor:
        (axis,) = self.axis
        others = [each for each in range(inputs.shape.rank) if each != axis]

        def by_moving_averages() -> tf.Tensor:
            shape = [1 if each in others else -1 for each in range(inputs.shape.rank)]
            weights = (self.moving_mean, self.moving_variance, self.beta, self.gamma)
            shaped = [None if each is None else tf.reshape(each, shape) for each in weights]
            return tf.nn.batch_normalization(inputs, *shaped, self.epsilon)

        if not tf.is_tensor(training) and training in (0, False):
            return by_moving_averages()
        by_batch, mean, variance = tf_backend.normalize_batch_in_training(
            inputs, self.gamma, self.beta, others, self.epsilon
        )
        count = tf.cast(tf.size(inputs) // tf.size(mean), inputs.dtype)
        variance *= count / (count - 1 - self.epsilon)
        for average, value in ((self.moving_mean, mean), (self.moving_variance, variance)):
            self.add_update(tf_backend.moving_average_update(average, value, self.momentum))
        return tf_backend.in_train_phase(by_batch, by_moving_averages, training)


class UpSampling2D(_from_tf_keras(tf_layers.UpSampling2D)):  # type: ignore[misc]
    def call(self, inputs: Any) -> tf.Tensor:
        rows, columns = self.size
        return backend.resize_images(inputs, rows, columns, self.data_format, self.interpolation)


class Lambda(_from_tf_keras(tf_layers.Lambda)):  # type: ignore[misc]
    @property
    def _declares_shape(self) -> bool:
        return self._output_shape is not None

    def _check_variables(self, created: Any, used: Any) -> None:
        """Its function may make and use variables, which are not trained."""


def Input(
    shape: Any = None,
    batch_shape: Any = None,
    name: str | None = None,
    dtype: Any = None,
    sparse: bool = False,
    tensor: Any = None,
    **kwargs: Any,
) -> Any:
    if batch_shape is not None:
        kwargs["batch_size"], shape = batch_shape[0], tuple(batch_shape[1:])
    dtype = kwargs.pop("input_dtype", dtype)
    return note_shapes(
        tf_layers.Input(shape, name=name, dtype=dtype, sparse=sparse, tensor=tensor, **kwargs)
    )


def _merging(layer: type[Layer]) -> Callable[..., Any]:
    def merge(inputs: list[Any], *args: Any, **kwargs: Any) -> Any:
        return layer(*args, **kwargs)(inputs)

    return merge


def _atrous(layer: type[Layer]) -> Callable[..., Layer]:
    return lambda *args, atrous_rate=1, **kwargs: layer(*args, dilation_rate=atrous_rate, **kwargs)


# InputLayer stays tf-keras's own, which its networks know by class.
CLASSES = {
    name: globals().get(cls.__name__) or _from_tf_keras(getattr(tf_layers, name))
    for name, cls in vars(tf_layers).items()
    if inspect.isclass(cls) and issubclass(cls, base_layer.Layer) and name != "InputLayer"
}
globals().update(CLASSES)
# Private, but scripts subclass them.
_Merge = _from_tf_keras(base_merge._Merge)
_Conv = _from_tf_keras(base_conv.Conv)

_MERGES = ("add", "average", "concatenate", "dot", "maximum", "minimum", "multiply", "subtract")
globals().update({name: _merging(CLASSES[name.title()]) for name in _MERGES})

AtrousConv1D = AtrousConvolution1D = _atrous(CLASSES["Conv1D"])
AtrousConv2D = AtrousConvolution2D = _atrous(CLASSES["Conv2D"])
Deconv2D = Deconvolution2D = CLASSES["Conv2DTranspose"]
Deconv3D = Deconvolution3D = CLASSES["Conv3DTranspose"]


def __dir__() -> list[str]:
    """What `from keras.layers import *` takes from here: none of this file's own imports."""
    return [
        *CLASSES,
        *_MERGES,
        *(name for name in globals() if name.startswith(("Atrous", "Deconv"))),
    ]
