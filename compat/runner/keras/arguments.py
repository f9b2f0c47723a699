"""Gives back the positions, names and defaults that arguments had in 1.15."""

from tf_keras.api._v1.keras import (
    Model,
    experimental,
    layers,
    losses,
    metrics,
    preprocessing,
    utils,
)

from compat.runner.keras.patching import replace, with_old_arguments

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
_RENAMED = {
    preprocessing.text.one_hot: {"text": "input_text"},
    preprocessing.text.text_to_word_sequence: {"text": "input_text"},
}


def restore() -> None:
    for cls, added in _ADDED.items():
        cls.__init__ = with_old_arguments(cls.__init__, added)
    for cls, defaults in _DEFAULTS.items():
        cls.__init__ = with_old_arguments(cls.__init__, renamed=None, **defaults)
    Model.predict = with_old_arguments(Model.predict, verbose=0)  # the Model of eager mode
    generator, enqueuer = preprocessing.image.ImageDataGenerator, utils.GeneratorEnqueuer
    generator.flow = with_old_arguments(generator.flow, "ignore_class_split")
    enqueuer.__init__ = with_old_arguments(enqueuer.__init__, renamed={"sequence": "generator"})

    changes = {f: with_old_arguments(f, renamed=names) for f, names in _RENAMED.items()}
    for draw in (utils.model_to_dot, utils.plot_model):
        changes[draw] = with_old_arguments(draw, "show_dtype")
    replace(changes)
