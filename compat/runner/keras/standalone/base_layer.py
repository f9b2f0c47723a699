"""The Layer of Keras 2.2: what its own layers and a script's subclasses could rely on."""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.autograph.core.ag_ctx import ControlStatusCtx, Status
from tf_keras.src.engine import base_layer_v1
from tf_keras.src.utils import tf_utils

from compat.runner.keras.standalone import initializers, keras_1


def note_shapes(tensors: Any) -> Any:
    """Gives each tensor the `_keras_shape` that scripts read."""
    for tensor in tf.nest.flatten(tensors):
        if isinstance(tensor, tf.Tensor) and tensor.shape.rank is not None:
            tensor._keras_shape = tuple(tensor.shape.as_list())
    return tensors


def _own_list(name: str) -> property:
    """A list of weights that a layer may also assign, or append to."""

    def read(self: Layer) -> list[Any]:
        found, own = getattr(super(Layer, self), name), getattr(self, f"_{name}")
        return own if list(map(id, found)) == list(map(id, own)) else found

    def assign(self: Layer, weights: list[Any]) -> None:
        object.__setattr__(self, f"_{name}", list(weights))

    return property(read, assign)


class Layer(base_layer_v1.Layer):
    trainable_weights = _own_list("trainable_weights")
    non_trainable_weights = _own_list("non_trainable_weights")
    _declares_shape = False

    def __init_subclass__(cls) -> None:
        """A script's own methods get shapes as tuples of numbers, and may answer with them."""
        super().__init_subclass__()
        if cls.__module__.startswith(__package__):
            return
        for name in vars(cls).keys() & {"build", "compute_output_shape"}:
            setattr(cls, name, tf_utils.shape_type_conversion(vars(cls)[name]))
        if "compute_output_shape" in vars(cls):
            cls._declares_shape = True

    def __call__(self, inputs: Any, *args: Any, **kwargs: Any) -> Any:
        with ControlStatusCtx(Status.DISABLED):  # `call` is plain Python: no AutoGraph
            outputs = super().__call__(inputs, *args, **kwargs)
        if self._declares_shape:
            self._complete_shapes(inputs, tf.nest.flatten(outputs))
        return note_shapes(outputs)

    def __setattr__(self, name: str, value: Any) -> None:
        """A variable is trained because it is listed as a weight, not by being an attribute."""
        if isinstance(value, tf.compat.v2.Variable):
            object.__setattr__(self, name, value)
        else:
            super().__setattr__(name, value)

    @keras_1.shape_may_come_first
    def add_weight(
        self,
        name: Any = None,
        shape: Any = None,
        dtype: Any = None,
        initializer: Any = None,
        regularizer: Any = None,
        trainable: bool = True,
        constraint: Any = None,
        **kwargs: Any,
    ) -> Any:
        draw = initializers.get(initializer or "glorot_uniform")

        def initial_value(shape: Any, dtype: Any, **_: Any) -> tf.Tensor:
            return tf.cast(draw(tuple(tf.TensorShape(shape).as_list())), dtype)

        return super().add_weight(
            name, shape, dtype, initial_value, regularizer, trainable, constraint, **kwargs
        )

    def _complete_shapes(self, inputs: Any, outputs: list[Any]) -> None:
        """Later layers were built for the declared shapes, where TensorFlow could infer none."""
        if all(output.shape[1:].is_fully_defined() for output in outputs):
            return
        declared = tf.nest.flatten(self.compute_output_shape(tf_utils.get_shapes(inputs)))
        for output, shape in zip(outputs, declared, strict=False):
            if output.shape.is_compatible_with(shape):
                output.set_shape(shape)

    def _init_set_name(self, name: str | None, zero_based: bool = False) -> None:
        """The first Dense is dense_1."""
        super()._init_set_name(name, zero_based=False)

    def _handle_activity_regularization(self, inputs: Any, outputs: Any) -> None:
        """The penalty is that of the whole batch. tf.keras divides it by the batch's size."""
        if self.activity_regularizer:
            for output in tf.nest.flatten(outputs):
                self.add_loss(self.activity_regularizer(output), inputs=inputs)
