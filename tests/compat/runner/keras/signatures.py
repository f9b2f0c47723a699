"""Prints each public name of tf.keras, with its parameters and their defaults.

signatures.txt is what this prints on TensorFlow 1.15.5.
"""

import inspect

import tensorflow as tf

MODULES = (
    "activations applications backend callbacks constraints initializers layers losses metrics "
    "models optimizers optimizers.schedules preprocessing.image preprocessing.sequence "
    "preprocessing.text regularizers utils wrappers.scikit_learn datasets.mnist datasets.imdb "
    "datasets.reuters datasets.cifar100 datasets.boston_housing experimental estimator"
)
# In graph mode, tf-keras hands out instances of other classes than these.
GRAPH_MODE = ("Model", "Sequential", "Layer")
CLASSES = ["Model", "Sequential", "Layer", "ImageDataGenerator", "Tokenizer", "KerasClassifier"]


def parameters(function):
    if inspect.isclass(function):
        function = function.__init__
    words = []
    for name, parameter in inspect.signature(function).parameters.items():
        default = parameter.default
        if parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL):
            words.append("*")
        elif isinstance(default, (int, float)) and not isinstance(default, bool):
            words.append(f"{name}={float(default)}")
        elif isinstance(default, (bool, str, tuple, tf.DType, type(None))):
            words.append(f"{name}={default!r}".replace(" ", ""))
        elif name != "self":
            words.append(name)
    return words


def describe(path, owner):
    for name in dir(owner):
        value = None if name.startswith("_") else getattr(owner, name, None)
        if not callable(value):
            continue
        try:
            print(f"{path}.{name}", *parameters(value))
        except ValueError:  # a built-in
            continue
        if name in CLASSES and path.endswith(("models", "layers", "image", "text", "learn")):
            describe(f"{path}.{name}", type(value()) if name in GRAPH_MODE else value)


for path in MODULES.split():
    module = tf.keras
    for name in path.split("."):
        module = getattr(module, name, None)
    describe(f"tf.keras.{path}", module)
