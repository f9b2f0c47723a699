"""Gives back the positions, names and defaults that arguments had in 1.15."""

import functools
import inspect
from collections.abc import Mapping
from typing import Any

from tf_keras.api._v1.keras import (
    Model,
    experimental,
    layers,
    losses,
    metrics,
    preprocessing,
    utils,
)

from compat.runner.patching import Function, put

# Parameters that have since been put in among the others.
_ADDED = {
    layers.Conv1D: "groups",
    layers.Conv2D: "groups",
    layers.Conv3D: "groups",
    layers.Conv3DTranspose: "dilation_rate",
    layers.ConvLSTM2D: "return_state",
    layers.DepthwiseConv2D: "dilation_rate",
    losses.BinaryCrossentropy: "axis",
    losses.CategoricalCrossentropy: "axis",
    losses.SparseCategoricalCrossentropy: "ignore_class",
    metrics.SensitivityAtSpecificity: "class_id",
    metrics.SparseCategoricalCrossentropy: "ignore_class",
    metrics.SpecificityAtSensitivity: "class_id",
    preprocessing.image.DirectoryIterator: "keep_aspect_ratio",
    preprocessing.image.ImageDataGenerator: "interpolation_order",
    preprocessing.image.NumpyArrayIterator: "ignore_class_split",
}
_DEFAULTS = {
    experimental.LinearModel: {"kernel_initializer": "glorot_uniform"},
    losses.KLDivergence: {"name": "kullback_leibler_divergence"},
    losses.LogCosh: {"name": "logcosh"},
}


def _with_old_arguments(
    function: Function,
    added: str = "",
    renamed: Mapping[str, str] | None = None,
    **defaults: Any,
) -> Function:
    """`function`, taking its arguments as it once did.

    The `added` parameters no longer take up a position, `renamed` maps old names to today's, and
    `defaults` are the old defaults.
    """
    name_today = dict(renamed or {})
    name_then = {today: then for then, today in name_today.items()}
    parameters = [
        parameter.replace(
            name=name_then.get(name, name),
            kind=parameter.KEYWORD_ONLY if name in added.split() else parameter.kind,
            default=defaults.get(name, parameter.default),
        )
        for name, parameter in inspect.signature(function).parameters.items()
    ]
    signature = inspect.Signature(sorted(parameters, key=lambda parameter: parameter.kind))

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        # The first, which may be `self`, is the only one that is passed on by position.
        given = list(signature.bind_partial(*args).arguments.items())[1:], kwargs.items()
        later, named = ({name_today.get(k, k): v for k, v in pairs} for pairs in given)
        unset = {name: value for name, value in defaults.items() if name not in later | named}
        return function(*args[:1], **later, **named, **unset)

    call.__signature__ = signature  # type: ignore[attr-defined]
    return call


def _restore(owner: Any, method: str, /, *args: Any, **kwargs: Any) -> None:
    put(owner, **{method: _with_old_arguments(getattr(owner, method), *args, **kwargs)})


for _class, _added in _ADDED.items():
    _restore(_class, "__init__", _added)
for _class, _defaults in _DEFAULTS.items():
    _restore(_class, "__init__", **_defaults)
_restore(Model, "predict", verbose=0)  # the Model of eager mode
_restore(preprocessing.image.ImageDataGenerator, "flow", "ignore_class_split")
_restore(preprocessing.text, "one_hot", renamed={"text": "input_text"})
_restore(preprocessing.text, "text_to_word_sequence", renamed={"text": "input_text"})
_restore(utils.GeneratorEnqueuer, "__init__", renamed={"sequence": "generator"})
_restore(utils, "model_to_dot", "show_dtype")
_restore(utils, "plot_model", "show_dtype")
