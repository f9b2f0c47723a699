"""Small Keras scripts with known answers. They share a process: TensorFlow is slow to start."""

from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"
# On TensorFlow 1.15.5 with Keras 2.2.4.
ON_1_15 = {
    # Keras 2.2's optimizers race with their own count of steps, so that a recording of many steps
    # does not repeat. These are their first steps as they came out in at least 29 runs of 30.
    "first_steps.py": "0.744 0.526 1.494 1.581 0.372",
}
OF_OUR_OWN = {
    "offline_mnist.py": "(60000, 28, 28) uint8 [5, 0, 4] 44434",
    "later_keras.py": "True ['e1.keras', 'e2.keras'] (8, 2)",
    "keras_1_noise.py": "3.000 3.000 3.000 3.000",
}


@pytest.mark.forked
def test_each_case_prints_its_answer_and_no_deprecation(write, run):
    answers = ON_1_15 | OF_OUR_OWN
    script = (
        "import runpy, sys\nfor case in sys.argv[1:]: runpy.run_path(case, run_name='__main__')"
    )
    result = run(write("each.py", script), *(CASES / name for name in answers))

    printed = [line for line in result.stdout.splitlines() if line.startswith("ANSWER")]
    assert printed == [f"ANSWER {answer}" for answer in answers.values()], result.stderr
    assert "deprecated" not in result.stderr and "Warning" not in result.stderr
