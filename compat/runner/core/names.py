"""Where TensorFlow's own modules find their names today."""

from compat.runner.names.source import KERAS, OURS, PRIVATE, V1, Source, some

_VERSION = some(f"{OURS}.names.version", "VERSION", __version__="VERSION")
_WRAPPED = [
    some(f"{V1}.train", "NewCheckpointReader"),
    some(f"{PRIVATE}.client._pywrap_events_writer", "EventsWriter"),
]

LAYOUT: dict[str, list[Source]] = {
    "tensorflow": [
        _VERSION,
        some("tensorflow", "__file__ __path__"),
        some(f"{OURS}.core.tensors", "Tensor"),
        Source(V1),
    ],
    "tensorflow.version": [_VERSION, Source(f"{V1}.version")],
    "tensorflow.compat": [Source(f"{V1}.compat")],
    "tensorflow.compat.v2": [Source("tensorflow.compat.v2")],
    "tensorflow.core": [Source("tensorflow.core")],
    "tensorflow.pywrap_tensorflow": _WRAPPED,
    "tensorflow.image": [Source(f"{V1}.image")],
    "tensorflow.logging": [
        some(f"{OURS}.core.early_names", _logger="logger"),
        Source(f"{V1}.logging"),
    ],
    "tensorflow.train": [Source(f"{V1}.train")],
    "tensorflow.layers": [Source(f"{KERAS}.__internal__.legacy.layers")],
    "tensorflow.nn": [Source(f"{V1}.nn")],
    "tensorflow.nn.rnn_cell": [Source(f"{KERAS}.__internal__.legacy.rnn_cell")],
    "tensorflow.python": [Source(PRIVATE), some(f"{PRIVATE}.ops", "control_flow_ops")],
    "tensorflow.python.pywrap_tensorflow": _WRAPPED,
}

_EARLY = f"{OURS}.core.early_names"
_BATCHED = (
    "cholesky cholesky_solve fft fft2d fft3d ifft ifft2d ifft3d matrix_band_part matrix_diag "
    "matrix_determinant matrix_diag_part matrix_inverse matrix_set_diag matrix_solve "
    "matrix_solve_ls matrix_transpose matrix_triangular_solve svd"
)


def _early(module: str, names: str = "", /, **renamed: str) -> Source:
    """Functions whose use shows that a script is from before 1.0."""
    today = {name: name for name in names.split()} | renamed
    paths = {old: f"{module}:{new}" for old, new in today.items()}
    return Source(f"{OURS}.core.early_meanings", paths)


# Gone before 1.15 too, but tutorials from 2016 are still about.
_BEFORE_1_0 = {
    "tensorflow": [
        _early(V1, mul="multiply", sub="subtract", neg="negative", inv="reciprocal"),
        _early(V1, pack="stack", unpack="unstack", concat_v2="concat", complex_abs="abs"),
        _early(V1, list_diff="setdiff1d", listdiff="setdiff1d"),
        _early(V1, **{f"batch_{name}": name for name in _BATCHED.split()}),
        _early(_EARLY, "batch_matmul select split_v"),
        _early(
            f"{PRIVATE}.ops.logging_ops",
            "audio_summary histogram_summary image_summary merge_all_summaries merge_summary "
            "scalar_summary",
        ),
    ],
    "tensorflow.image": [_early(f"{V1}.image", per_image_whitening="per_image_standardization")],
    "tensorflow.nn": [
        some(
            _EARLY,
            "sigmoid_cross_entropy_with_logits softmax_cross_entropy_with_logits "
            "sparse_softmax_cross_entropy_with_logits",
        ),
        _early(
            f"{V1}.nn",
            rnn="static_rnn",
            bidirectional_rnn="static_bidirectional_rnn",
            state_saving_rnn="static_state_saving_rnn",
        ),
    ],
    "tensorflow.nn.rnn_cell": [
        some(
            f"{OURS}.contrib.rnn.wrappers",
            "EmbeddingWrapper InputProjectionWrapper OutputProjectionWrapper",
        ),
        some(f"{OURS}.contrib.linear", "linear", _linear="linear"),
    ],
    "tensorflow.train": [some(f"{V1}.summary", SummaryWriter="FileWriter")],
}
for _path, _sources in _BEFORE_1_0.items():
    LAYOUT[_path] = _sources + LAYOUT[_path]

ALIASES = {
    "tensorflow.compat.v1": "tensorflow",
}

ADVICE = {
    "config": {
        "experimental_list_devices": (
            "use [device.name for device in tf.config.list_logical_devices()]"
        )
    },
}
