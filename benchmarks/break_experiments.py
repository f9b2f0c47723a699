"""Breaks each experiment in three small ways, one at a time, and sees that the quick tests notice.

    python benchmarks/break_experiments.py [SCRIPT ...]

It edits a copy of the project. Set TF1_FASHION_MNIST and TF1_IMDB, as for the tests.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1]
_TANH = [("biases=0.1", "biases=0.0"), ("rate: float = 0.2", "rate: float = 0.19")]
# By script: what it says, and what it is made to say.
BREAKS = {
    "overfit_swap": [*_TANH, ("tf.nn.tanh(dense(hidden", "tf.nn.softsign(dense(hidden")],
    "overfit_full": [*_TANH, ("test=mnist.test", "test=mnist.validation")],
    "overfit_dropout": [*_TANH, ('rate, context, name="dropout2"', '0, context, name="dropout2"')],
    "overfit_small_sample": [
        ("(options.learning_rate)", "(options.learning_rate, 0.2)"),
        ("l2: float = 0.0", "l2: float = 0.0001"),
        ("depth: int = 4", "depth: int = 3"),
    ],
    "overfit_causes": [
        ("integers(0, 128", "integers(0, 120"),
        ("percent / 100", "percent / 110"),
        ("(options.learning_rate)", "(0.9 * options.learning_rate)"),
    ],
    "augmentation": [("degrees=15", "degrees=12"), ("2 / 28", "3 / 28"), ("8 / 28", "7 / 28")],
    "best_recipe": [
        ("SMOOTHING = 0.2", "SMOOTHING = 0.1"),
        ("else (0.3, 0.0)", "else (0.25, 0.0)"),
        ("1.3 * (inked", "1.2 * (inked"),
    ],
    "capacity": [
        ("initializer(2.0)", "initializer(1.9)"),
        ("early_stopping=True", "early_stopping=False"),
        ("rate: float = 0.001", "rate: float = 0.0009"),
    ],
    "double_descent": [
        ("initializer(2.0)", "initializer(1.9)"),
        ("labels: float = 0.2", "labels: float = 0.19"),
        ("(options.learning_rate)", "(options.learning_rate, beta1=0.8)"),
    ],
    "dropout_by_size": [
        ("(0.2, 0.5)", "(0.1, 0.5)"),
        ("), 0.9)", "), 0.85)"),
        ("max(0.1, size", "max(0.2, size"),
    ],
    "dropout_layers": [
        ("dropout: float = 0.2", "dropout: float = 0.25"),
        ("] * layers + [0] * (4 - layers)", "] * min(layers, 3) + [0] * (4 - min(layers, 3))"),
        ("(options.learning_rate)", "(options.learning_rate, 0.2)"),
    ],
    "fashion_dropout": [
        (", biases=small", ""),
        ("hidden, rates[1]", "hidden, 0"),
        ("stddev=0.01", "stddev=0.011"),
    ],
    "imdb_capacity": [
        ("epsilon=1e-7", "epsilon=1e-8"),
        ("glorot_uniform", "glorot_normal"),
        ("rate=0.5", "rate=0.4"),
    ],
    "polynomial": [
        ("NOISE = 0.3", "NOISE = 0.28"),
        ("learning_rate, penalty)", "learning_rate, penalty / 2)"),
        ("2 * x * terms[-1] - terms[-2]", "x * terms[-1]"),
    ],
    "regularization": [
        ("strength * tf.nn.l2_loss", "2 * strength * tf.nn.l2_loss"),
        ("(options.learning_rate)", "(options.learning_rate, 0.2)"),
        ('"validation": mnist.validation', '"validation": mnist.test'),
    ],
}


def status_with(script: str, source: str, copy: Path) -> int:
    """pytest's exit status on the copy's test of `script`, with this source in its place."""
    (copy / "tf1_scripts" / f"{script}.py").write_text(source)
    sys.modules.pop(f"tf1_scripts.{script}", None)  # one process, since TensorFlow is slow to load
    tests = copy / "tests" / "tf1_scripts" / "test_first_steps.py"
    return pytest.main([str(tests), "-k", f"[{script}--", "-n0", "-p", "no:terminal"])


if __name__ == "__main__":
    missed = 0
    sys.dont_write_bytecode = True
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for name in "tf1_scripts", "tests":
            shutil.copytree(PROJECT / name, copy / name)
        (copy / "pytest.ini").write_text(
            "[pytest]\npythonpath = . tests/tf1_scripts\n"
            "addopts = --import-mode=importlib -m 'not full' -W ignore"
        )
        os.chdir(copy)
        sys.path.insert(0, folder)
        for script in sys.argv[1:] or BREAKS:
            whole = (PROJECT / "tf1_scripts" / f"{script}.py").read_text()
            assert status_with(script, whole, copy) == pytest.ExitCode.OK, f"{script} fails whole"
            for old, new in BREAKS[script]:
                assert old in whole, f"{script}.py no longer says {old}"
                status = status_with(script, whole.replace(old, new), copy)
                caught = status == pytest.ExitCode.TESTS_FAILED
                missed += not caught
                print("caught" if caught else "MISSED", f"{script}: {old} -> {new}", flush=True)
    sys.exit(bool(missed))
