"""Small Keras scripts with known answers. They share a process: TensorFlow is slow to start."""

from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"
# On TensorFlow 1.15.5 with Keras 2.2.4.
ON_1_15 = {
    # Keras 2.2's optimizers race with their own count of steps, so that a recording of many steps
    # does not repeat. These are their first steps as they came out in at least 29 runs of 30.
    "first_steps.py": "0.744 0.526 1.494 1.581 0.372",
    "keras_np_utils.py": "0.4887 1.00 [0, 1, 1]",
    "old_files.py": "0.127 0.728 3 0.457 1.139 3",
    "reviews.py": "25000 8334 [1, 3, 3] [0 1 0 1 1] 543",
    "weight_order.py": "-3.035 -4.606",
}
OF_OUR_OWN = {
    "offline_mnist.py": "(60000, 28, 28) uint8 [5, 0, 4] 44434",
    "later_keras.py": "2 (8, 2) [9.]",
    "earlier_keras.py": "-0.135 -2.364 3.000 3.000 6.000",
    "files_of_0_2.py": "8",
    "races.py": "1275.0 1275.0 0.75",
    "several_gpus.py": "[-0.5, 0.5, -1.0, 0.0, 1.0] [-0.5, 0.5, -1.0, 0.0, 1.0]",
}
QUICK = "keras_np_utils.py", "weight_order.py"
# An installed add-on is the first to import Keras.
EACH = """
    import runpy, sys
    sys.path.append("venv/site-packages")
    import addon
    assert addon.keras.__version__ == "2.2.4"
    for case in sys.argv[1:]:
        runpy.run_path(case, run_name="__main__")
"""


@pytest.mark.forked
@pytest.mark.parametrize("slow", [False, pytest.param(True, marks=pytest.mark.full)])
def test_each_case_prints_its_answer_and_no_deprecation(slow, real_keras, install, write, run):
    answers = {k: v for k, v in (ON_1_15 | OF_OUR_OWN).items() if (k in QUICK) != slow}
    install("addon.py", "import keras")
    result = run(write("each.py", EACH), *(CASES / name for name in answers))

    printed = [line for line in result.stdout.splitlines() if line.startswith("ANSWER")]
    assert printed == [f"ANSWER {answer}" for answer in answers.values()], result.stderr
    assert "deprecated" not in result.stderr and "Warning" not in result.stderr
