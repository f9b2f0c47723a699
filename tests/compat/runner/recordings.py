"""Runs the scripts in old_scripts/, and records what they print on the real TensorFlow 1.15.

    python tests/compat/runner/recordings.py PYTHON_WITH_TF_1_15 [SCRIPT ...]

Naming old_models.py or saver.py, or no script, also saves their model files anew.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

REPOSITORY = Path(__file__).parents[3]
OLD_SCRIPTS = Path(__file__).parent / "old_scripts"
SCRIPTS = sorted(path.name for path in OLD_SCRIPTS.glob("*.py") if path.name != "probe.py")
ARGUMENTS = {"softmax.py": ["--steps=21", "--rate", "0.1", "left over"]}


def recording(script):
    return OLD_SCRIPTS / "printed" / Path(script).with_suffix(".txt")


def printed_by(command, script, *arguments):
    """What `command script` prints, run in an empty folder with MNIST in data/."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(REPOSITORY / "compat" / "loader" / "mnist_data", Path(folder, "data"))
        result = subprocess.run(
            [*command, OLD_SCRIPTS.resolve() / script, *ARGUMENTS.get(script, []), *arguments],
            cwd=folder,
            capture_output=True,
            text=True,
        )
    assert result.returncode == 0, result.stderr
    return result.stdout


if __name__ == "__main__":
    python, *scripts = sys.argv[1:]
    for script in scripts or SCRIPTS:
        if script in ("old_models.py", "saver.py"):
            printed_by([python, "-B"], script, "--save")
        recording(script).write_text(printed_by([python, "-B"], script))
        print("recorded", script)
