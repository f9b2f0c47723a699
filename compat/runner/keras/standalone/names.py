"""Where `import keras` finds its names today."""

from compat.runner.names.source import Source

LAYER_FILES = (
    "advanced_activations convolutional convolutional_recurrent core cudnn_recurrent embeddings "
    "local merge noise normalization pooling recurrent wrappers"
)
MODULES: dict[str, list[Source]] = {}
ALIASES: dict[str, str] = {}
