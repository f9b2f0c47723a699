"""Every parameter of 1.15 is in its old place with its old default, or is accounted for here."""

from fnmatch import fnmatchcase

ACCOUNTED_FOR = {
    "the runner takes the old form": (
        "matmul linalg.matmul *.top_k *scatter_nd tensor_scatter_* numpy_function "
        "nn.*_cross_entropy_with_logits"
    ),
    "another spelling of the same default": (
        "shape size *random_uniform* data.*.interleave *.make_batched_features_dataset"
    ),
    "takes all that it took, and more": (
        "custom_gradient py_function data.*.from_generator data.*.padded_batch data.*.zip "
        "nn.rnn_cell.*Wrapper"
    ),
    "not for scripts to call": "Operation Tensor RaggedTensor errors.UnknownError",
    "experimental, or rare: the old form is an error": (
        "OptionalSpec *.OptionalStructure *.set_loop_options *.set_virtual_device_configuration "
        "*.create_rng_state function image.adjust_jpeg_quality *.SlurmClusterResolver"
    ),
    "gone": (
        "*.CheckpointInputPipelineHook* *.none_from_structure data.experimental.*_stats "
        "*.experimental_run_v2 lite.experimental.nn.* tpu.experimental.*Parameters"
    ),
}


def signatures(text):
    return {path[3:]: parameters for path, *parameters in map(str.split, text.splitlines())}


def test_parameters_keep_their_places_and_defaults(recordings, printed_by_runner):
    then = signatures(recordings.recording("signatures").read_text())
    now = signatures(printed_by_runner("signatures.py"))
    changed = [path for path, old in then.items() if now.get(path, [])[: len(old)] != old]
    patterns = " ".join(ACCOUNTED_FOR.values()).split()

    assert len(then) > 3000
    assert [path for path in changed if not any(fnmatchcase(path, p) for p in patterns)] == []
