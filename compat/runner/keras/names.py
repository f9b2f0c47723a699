"""Where Keras finds its names today."""

from compat.runner.names.source import KERAS, OURS, Source

LAYOUT: dict[str, list[Source]] = {
    # Named outright, as TensorFlow points these at Keras 3 if it was imported before `enable()`.
    "tensorflow.keras": [Source(f"{OURS}.keras.api")],
    # TensorFlow keeps a stale part of Keras under this name, whose models do not mix with tf.keras.
    "tensorflow.python.keras": [Source(f"{OURS}.keras.api"), Source("tf_keras.src")],
    **{
        f"tensorflow.python.keras.{part}": [
            Source(f"{KERAS}.{part}"),
            Source(f"tf_keras.src.{part}"),
        ]
        for part in ("backend", "layers", "utils")
    },
    # tf-keras has since dealt the layers of these files out to others.
    **{
        f"tensorflow.python.keras.layers.{file}": [Source(f"{KERAS}.layers")]
        for file in ("advanced_activations", "embeddings", "merge", "normalization", "recurrent")
    },
}

ALIASES = {
    "tensorflow.contrib.keras": "tensorflow.keras",
    "tensorflow.keras.api.keras": "tensorflow.keras",  # for tensorflow.contrib.keras.api.keras
}

ADVICE = {
    "keras": {"wrappers": "use the scikeras package"},
    "keras.utils": {"multi_gpu_model": "use tf.distribute.MirroredStrategy"},
}
