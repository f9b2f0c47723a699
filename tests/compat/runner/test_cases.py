"""Each script in cases/ stands for a kind of old program, and prints one line after ANSWER.

The answers are TensorFlow 1.15.5's, with SciPy 1.2.3, except where a comment says.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

CASES = Path(__file__).with_name("cases")

# These share a process, as importing TensorFlow costs more than all of them.
ANSWERS = {
    "contrib_hparams": "[('act', 'tanh'), ('depth', 2), ('rate', 0.25), ('width', 6)]",
    "contrib_legacy_seq2seq": "['0.8354', '1.1365']",
    "contrib_vocabulary": "[[1, 2, 3, 0], [1, 4, 5, 6]] 8 [0, 2, 0, 0]",
    "dataset_shuffle": "2 4 0 3 1 4 3 0 2 1",
    "estimator_train": "1.2671 5",
    "gone_by_1_15": "[2, 6, 4, 8] tensorflow",  # worked out
    "gpu_pinned": "[[13.0]]",  # worked out, as 1.15 needs a GPU
    "graph_seed": "0.7688 1.1233 1.5814 dropout/mul_1:0",
    "keras_losses": "2.1978 1.7572 1.5018 0.2519",
    "keras_optimizers": "1.0607 0.7178 0.8377 1.9041",
    "label_arithmetic": "44434 700",
    "numpy_ragged": "(2, 2) [1.0, 1.0, 2.0]",
    "sampler_out_of_range": "[3, 2, 2] 0.6000 0.0000 0.1956",
    "scipy_misc_images": "[0, 17, 34, 51] [[61, 88], [167, 194]]",
}
ONE_AFTER_ANOTHER = """
import sys, traceback
import compat
from compat.runner import script
compat.enable()
import tensorflow as tf
for case in sys.argv[1:]:
    print("CASE", case, flush=True)
    try:
        script.run([case])
    except Exception:
        traceback.print_exc(file=sys.stdout)
    if "tf_keras" in sys.modules:
        tf.keras.backend.clear_session()
    tf.reset_default_graph()
"""


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    result = subprocess.run(
        [sys.executable, "-B", "-c", ONE_AFTER_ANOTHER, *(CASES / f"{n}.py" for n in ANSWERS)],
        cwd=tmp_path_factory.mktemp("cases"),
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    return dict(zip(ANSWERS, result.stdout.split("CASE ")[1:], strict=True))


def assert_answer(output, answer):
    """The last decimal place may round the other way."""
    found = re.search("^ANSWER (.*)", output, re.MULTILINE)
    assert found, output
    ours, theirs = (re.split(r"(\d+\.\d+)", text) for text in (found[1], answer))
    assert ours[::2] == theirs[::2]
    assert [*map(float, ours[1::2])] == pytest.approx([*map(float, theirs[1::2])], abs=1.5e-4)


@pytest.mark.parametrize("case", ANSWERS)
def test_a_script_prints_its_answer(case, printed):
    assert_answer(printed[case], ANSWERS[case])


@pytest.mark.forked
@pytest.mark.parametrize(
    ("start", "answer"),
    [
        ([CASES / "spawn_pool.py"], "15"),
        (["-m", "launch_pkg.train"], "42"),
        ([CASES / "py2_idioms.py"], "3 ['n']"),  # TensorFlow 0.12.1 on Python 2.7
    ],
    ids=["spawn_pool", "launch_pkg", "py2_idioms"],
)
def test_another_way_to_start_prints_its_answer(start, answer, run, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(CASES), prepend=os.pathsep)
    result = run(*start)

    assert result.returncode == 0, result.stderr
    assert_answer(result.stdout, answer)


def test_threads_that_import_tensorflow_together_keep_standard_error(run):
    assert run(CASES / "threads_import.py").stderr.endswith("RuntimeError: this must be seen\n")
