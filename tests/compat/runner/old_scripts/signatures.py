"""The parameters and defaults of everything public, outside Keras, Estimators and contrib."""

import enum
import inspect

import tensorflow as tf
from tensorflow.python.util import tf_inspect

ELSEWHERE = {"compat", "contrib", "estimator", "examples", "keras", "python", "raw_ops", "core"}
NOT_FOR_MODELS = {"compiler", "flags", "pywrap_tensorflow", "test", "tools"}


def default(value):
    if isinstance(value, tf.DType):
        return value.name
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, (list, tuple)):
        return "(" + ",".join(map(default, value)) + ")"
    if isinstance(value, (bool, int, float, str, bytes, type(None))):
        return repr(value).replace(" ", "_")
    return getattr(value, "__name__", type(value).__name__)


def describe(path, function):
    try:
        spec = tf_inspect.getfullargspec(function)
    except TypeError:  # written in C
        return
    defaults = [f"={default(value)}" for value in spec.defaults or ()]
    ends = [""] * (len(spec.args) - len(defaults)) + defaults
    words = [name + end for name, end in zip(spec.args, ends) if name not in ("self", "cls")]
    words += [f"*{name}" for name in [spec.varargs] if name]
    words += [f"{name}={default(value)}" for name, value in (spec.kwonlydefaults or {}).items()]
    if words:
        print(path, *words)


def members(owner):
    names = (name for name in dir(owner) if not name.startswith("_"))
    return [(name, getattr(owner, name, None)) for name in names]


def walk(path, module):
    for name, value in members(module):
        if inspect.ismodule(value):
            if name not in ELSEWHERE | NOT_FOR_MODELS and f".{name}." not in f"{path}.":
                walk(f"{path}.{name}", value)
        elif inspect.isclass(value):
            describe(f"{path}.{name}", value.__init__)
            is_layer = hasattr(value, "add_weight")  # its other methods are Keras's
            for method, function in [] if is_layer else members(value):
                if inspect.isfunction(function) or inspect.ismethod(function):
                    describe(f"{path}.{name}.{method}", function)
        elif callable(value):
            describe(f"{path}.{name}", value)


walk("tf", tf)
