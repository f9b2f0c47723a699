"""Where tf.keras finds its names today."""

from compat.runner.names.source import KERAS, OURS, Source, some

_OURS = f"{OURS}.keras"
_OLD_OPTIMIZERS = "tf_keras.src.optimizers.optimizer_v1"
_OPTIMIZER_FILES = "adadelta adagrad adam adamax ftrl gradient_descent nadam optimizer_v2 rmsprop"
_LAYER_FILES = (
    "advanced_activations convolutional convolutional_recurrent cudnn_recurrent embeddings "
    "local merge noise normalization pooling recurrent wrappers"
)
_MERGE = some("tf_keras.src.layers.merging.base_merge", "_Merge")
_SCHEDULES = "tf_keras.src.optimizers.schedules.learning_rate_schedule"
_SERIALIZATION = "tf_keras.src.saving.legacy.serialization"

# Named outright, as TensorFlow points tf.keras at Keras 3 if it was imported before `enable()`.
_PUBLIC = {
    "": [some(f"{_OURS}.version", __version__="VERSION"), Source(KERAS)],
    ".datasets": [Source(f"{KERAS}.datasets")],
    ".datasets.mnist": [some(f"{_OURS}.datasets", load_data="load_mnist")],
    ".experimental": [
        some(_SCHEDULES, "LinearCosineDecay NoisyLinearCosineDecay"),
        Source(f"{KERAS}.experimental"),
    ],
    ".utils": [
        some(f"{_OURS}.utils", "HDF5Matrix multi_gpu_model"),
        some("tf_keras.src.utils.layer_utils", "print_summary"),
        some(_SERIALIZATION, "deserialize_keras_object serialize_keras_object"),
        Source(f"{KERAS}.utils"),
    ],
    ".wrappers.scikit_learn": [
        some(f"{_OURS}.scikit_learn", "BaseWrapper KerasClassifier KerasRegressor")
    ],
}

# TensorFlow keeps a stale part of Keras under tensorflow.python, whose models do not mix with
# tf.keras.
_PRIVATE = {
    **_PUBLIC,
    "": [*_PUBLIC[""], Source("tf_keras.src")],
    ".backend": [Source(f"{KERAS}.backend"), Source("tf_keras.src.backend")],
    ".layers": [Source(f"{KERAS}.layers"), Source("tf_keras.src.layers")],
    # tf-keras has since dealt the layers of these files out to others.
    **{f".layers.{file}": [Source(f"{KERAS}.layers"), _MERGE] for file in _LAYER_FILES.split()},
    # Keras 2.2's optimizers, with their own learning rates. tf.keras.optimizers has newer ones.
    ".optimizers": [Source(_OLD_OPTIMIZERS), Source("tf_keras.src.optimizers")],
    **{
        f".optimizer_v2.{file}": [Source(f"tf_keras.src.optimizers.legacy.{file}")]
        for file in _OPTIMIZER_FILES.split()
    },
    ".optimizer_v2.learning_rate_schedule": [Source(_SCHEDULES)],
    ".utils": [*_PUBLIC[".utils"], Source("tf_keras.src.utils")],
}

_MODULES = {
    **{f"tensorflow.keras{path}": sources for path, sources in _PUBLIC.items()},
    **{f"tensorflow.python.keras{path}": sources for path, sources in _PRIVATE.items()},
}
# Whichever of them a script asks first, it finds tf-keras restored.
LAYOUT = {path: [Source(f"{_OURS}.restored"), *sources] for path, sources in _MODULES.items()}

ALIASES = {
    "tensorflow.contrib.keras": "tensorflow.keras",
    "tensorflow.keras.api.keras": "tensorflow.keras",  # for tensorflow.contrib.keras.api.keras
}

ADVICE = {
    "keras.experimental": {
        "PeepholeLSTMCell": "use tf.nn.rnn_cell.LSTMCell(units, use_peepholes=True)",
        "export_saved_model": (
            "use model.save(path) and tf.keras.models.load_model, or "
            "tf.saved_model.simple_save to serve the model"
        ),
        "load_from_saved_model": (
            "give tf.keras.models.model_from_json the text of the folder's "
            "assets/saved_model.json, and then call load_weights(folder + '/variables/variables')"
        ),
        "terminate_keras_multiprocessing_pools": "leave the call out",
    },
    "keras.utils": {
        "convert_all_kernels_in_model": (
            "reverse all but the last two axes of each convolution's kernel, with set_weights"
        )
    },
}
