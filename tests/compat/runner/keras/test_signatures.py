"""Every public name of tf.keras takes its arguments as on 1.15. signatures.py lists them."""

from pathlib import Path

import pytest

HERE = Path(__file__).parent

# docs/keras.md lists those of these that a script might use.
MISSING = """
    PeepholeLSTMCell export_saved_model load_from_saved_model terminate_keras_multiprocessing_pools
    convert_all_kernels_in_model
"""
HARMLESS = {
    "has a default that it lacked": "add_weight compile compute_mask get_file multi_gpu_model",
    "has a default that means the same": "Input InputLayer SeparableConv1D SeparableConvolution1D",
    "moved a late argument that is given by name": "GRU GRUCell LSTM LSTMCell CuDNNGRU CuDNNLSTM "
    "NoisyLinearCosineDecay GeneratorEnqueuer call evaluate_generator predict_generator",
    "renamed its only argument": "batch_get_value set_epsilon set_floatx",
    "lost an argument": "load_weights",
}


def parsed(text):
    return {name: words for name, *words in map(str.split, text.splitlines())}


def differs(old, new):
    """Whether an old parameter has another place or default, or is not taken even by name."""
    names = [word.partition("=")[0] for word in new]
    return any(
        new[place : place + 1] != [word] if word.partition("=")[0] in names else "*" not in new
        for place, word in enumerate(old)
        if word != "*"
    )


@pytest.mark.forked
def test_names_and_arguments_are_those_of_1_15(run):
    result = run(HERE / "signatures.py")
    assert result.returncode == 0, result.stderr
    old, new = parsed((HERE / "signatures.txt").read_text()), parsed(result.stdout)

    def unexplained(names, explained):
        return [n for n in names if not n.endswith(tuple(f".{e}" for e in explained.split()))]

    assert len(old) > 650
    assert unexplained(old.keys() - new.keys(), MISSING) == []
    changed = [name for name in old if name in new and differs(old[name], new[name])]
    assert unexplained(changed, " ".join(HARMLESS.values())) == []
