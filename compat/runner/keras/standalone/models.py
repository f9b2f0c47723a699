"""keras.models: tf-keras's networks, trained as Keras 2.2 trained them."""

import functools
import io
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tf_keras.src import layers as tf_layers
from tf_keras.src.engine import functional, sequential, training, training_v1
from tf_keras.src.models import cloning
from tf_keras.src.saving import object_registration
from tf_keras.src.saving.legacy.saved_model import json_utils
from tf_keras.src.utils import version_utils

from compat.runner.keras.standalone import keras_1, layers, saving
from compat.runner.keras.standalone.base_layer import Layer
from compat.runner.keras.standalone.objective import Compiling
from compat.runner.keras.standalone.steps import Stepping
from compat.runner.keras.standalone.training import Training


def _in_graph_mode(cls: type) -> Any:
    version_utils.swap_class(cls, training.Model, training_v1.Model, use_v2=False)
    return layers.in_graph_mode(cls)


class Model(Training, Stepping, Compiling, Layer, _in_graph_mode(training_v1.Model)):  # type: ignore[misc]
    uses_learning_phase = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs = keras_1.renamed(kwargs, {"input": "inputs", "output": "outputs"})
        is_graph = training.is_functional_model_init_params(args, kwargs)
        if is_graph and not isinstance(self, functional.Functional):
            self.__class__ = _with_graph(type(self))  # type: ignore[arg-type]
        super().__init__(*args, **kwargs)

    @property
    def trainable(self) -> bool:
        return self._trainable

    @trainable.setter
    def trainable(self, value: bool) -> None:
        """Freezes the model as a whole. tf.keras overwrites the flag of every layer in it."""
        self._trainable = value

    @property
    def updates(self) -> list[Any]:
        if not self.trainable and not self.stateful:
            return []
        return [*self._updates, *(update for layer in self.layers for update in layer.updates)]

    @classmethod
    def from_config(cls, config: Any, custom_objects: Any = None) -> Any:
        custom_objects = _known(custom_objects)
        with object_registration.CustomObjectScope(custom_objects):
            if issubclass(cls, sequential.Sequential):
                return super().from_config(config, custom_objects)
            inputs, outputs, made = functional.reconstruct_from_config(config, custom_objects)
        model = cls(inputs, outputs, name=config.get("name"))
        functional.connect_ancillary_layers(model, made)
        return model

    def save(
        self,
        filepath: Any,
        overwrite: bool = True,
        include_optimizer: bool = True,
        options: Any = None,
    ) -> None:
        saving.save_model(self, filepath, overwrite, include_optimizer)

    def __reduce__(self) -> tuple[Any, ...]:
        """For `pickle` and `copy.deepcopy`: the bytes of the model's HDF5 file."""
        file = io.BytesIO()
        self.save(file)
        return load_model, (file,)

    def __deepcopy__(self, memo: Any) -> Any:
        load, arguments = self.__reduce__()
        return load(*arguments)

    def save_weights(self, filepath: Any, overwrite: bool = True, options: Any = None) -> None:
        super().save_weights(filepath, overwrite, save_format="h5")


class _Graph(_in_graph_mode(functional.Functional)):  # type: ignore[misc]
    """A model that was made from its inputs and outputs."""

    @property
    def layers(self) -> list[Any]:
        """The same list each time, so that `model.layers.pop()` takes a layer off it."""
        listed, current = vars(self).get("_listed", (None, [])), super().layers
        if listed[0] != len(current):
            listed = (len(current), current)
            object.__setattr__(self, "_listed", listed)
        return listed[1]

    def get_config(self) -> dict[str, Any]:
        return functional.get_network_config(self)


@functools.cache
def _with_graph(cls: type) -> type:
    return type(cls.__name__, (cls, _Graph), {"__module__": cls.__module__})


class Sequential(Model, _in_graph_mode(sequential.Sequential)):  # type: ignore[misc]
    def __init__(self, layers: Any = None, name: str | None = None) -> None:
        super().__init__(layers, name=name)

    def build(self, input_shape: Any = None) -> None:
        """A model that was given no input shape becomes a network like any other."""
        if self._is_graph_network:
            return super().build(input_shape)
        stack = self.layers
        self._self_tracked_trackables.clear()
        start = layers.Input(
            batch_shape=tf.TensorShape(input_shape).as_list(), name=f"{self.name}_input"
        )
        for layer in (start, *stack):
            self.add(layer)

    def _build_model_with_inputs(self, inputs: Any, targets: Any) -> None:
        self.build((None, *(np.shape(inputs)[1:] or [1])))

    @property
    def model(self) -> Sequential:
        """Until Keras 2.2 a Sequential held a Model."""
        return self


def _known(custom_objects: dict[str, Any] | None) -> dict[str, Any]:
    ours = {**layers.CLASSES, "Model": Model, "Functional": Model, "Sequential": Sequential}
    return ours | object_registration.get_custom_objects() | (custom_objects or {})


def deserialize(config: dict[str, Any], custom_objects: dict[str, Any] | None = None) -> Any:
    """A layer or a model from its configuration."""
    with object_registration.CustomObjectScope(_known(custom_objects)):
        return tf_layers.deserialize(config, custom_objects)


def model_from_json(json_string: str, custom_objects: dict[str, Any] | None = None) -> Any:
    return deserialize(json_utils.decode(json_string), custom_objects)


def load_model(filepath: Any, custom_objects: Any = None, compile: bool = True) -> Any:
    with object_registration.CustomObjectScope(_known(custom_objects)):
        return saving.load_model(filepath, custom_objects, compile)


def clone_model(model: Any, input_tensors: Any = None) -> Any:
    with object_registration.CustomObjectScope(_known(None)):
        clone = cloning.clone_model(model, input_tensors)
    if isinstance(clone, sequential.Sequential):
        return Sequential(
            list(clone._flatten_layers(include_self=False, recursive=False)), clone.name
        )
    return Model(clone.inputs, clone.outputs, name=clone.name)
