"""Where TensorFlow's own modules find their names today."""

from compat.runner.names.source import KERAS, OURS, PRIVATE, V1, Source, some

_VERSION = some(f"{OURS}.names.version", "VERSION", __version__="VERSION")
_CHECKPOINT_READER = some(f"{V1}.train", "NewCheckpointReader")

LAYOUT: dict[str, list[Source]] = {
    "tensorflow": [_VERSION, some("tensorflow", "__file__ __path__"), Source(V1)],
    "tensorflow.version": [_VERSION, Source(f"{V1}.version")],
    "tensorflow.compat": [Source(f"{V1}.compat")],
    "tensorflow.compat.v2": [Source("tensorflow.compat.v2")],
    "tensorflow.core": [Source("tensorflow.core")],
    "tensorflow.pywrap_tensorflow": [_CHECKPOINT_READER],
    "tensorflow.layers": [Source(f"{KERAS}.__internal__.legacy.layers")],
    "tensorflow.nn": [
        some(
            f"{OURS}.core.nn",
            "sigmoid_cross_entropy_with_logits softmax_cross_entropy_with_logits "
            "sparse_softmax_cross_entropy_with_logits",
        ),
        Source(f"{V1}.nn"),
    ],
    "tensorflow.nn.rnn_cell": [Source(f"{KERAS}.__internal__.legacy.rnn_cell")],
    "tensorflow.python": [Source(PRIVATE), some(f"{PRIVATE}.ops", "control_flow_ops")],
    "tensorflow.python.pywrap_tensorflow": [_CHECKPOINT_READER],
}

ALIASES = {"tensorflow.compat.v1": "tensorflow"}

ADVICE = {
    "": {
        # Gone before 1.15 too, but tutorials from 2016 are still about.
        "mul": "use tf.multiply",
        "sub": "use tf.subtract",
        "neg": "use tf.negative",
        "pack": "use tf.stack",
        "unpack": "use tf.unstack",
        "select": "use tf.where",
        "batch_matmul": "use tf.matmul",
        "*_summary merge_all_summaries": "use tf.summary",
    },
    "train": {"SummaryWriter": "use tf.summary.FileWriter"},
    "nn": {
        "rnn": "use tf.nn.static_rnn",
        "bidirectional_rnn": "use tf.nn.static_bidirectional_rnn",
    },
    "config": {"experimental_list_devices": "use tf.config.list_logical_devices"},
}
