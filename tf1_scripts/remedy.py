"""What would cure my script's overfitting? Tries the remedies on its own network and rows.

    python tf1_scripts/remedy.py my_script.py [its arguments]

The script runs once, unchanged, as under diagnose.py. A copy of its network is then trained with
each remedy. You get a table of gains, the lines to add, and better weights in logs/remedy/.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from compat.v1 import tf
from tf1_scripts.diagnosis import command
from tf1_scripts.lab.options import require
from tf1_scripts.lab.output.command import exit_cleanly
from tf1_scripts.lab.output.files import new_run_folder
from tf1_scripts.search import cure
from tf1_scripts.search.lift import bundle, subject


def main() -> None:
    started = time.monotonic()
    usage = "%(prog)s [--minutes M] [--logdir FOLDER] (SCRIPT | -m MODULE) [ARGUMENT ...]"
    parser = command.parser(__doc__, usage)
    parser.add_argument(
        "--minutes", type=float, default=cure.MINUTES, help="at most, for the search"
    )
    options = parser.parse_args()
    if not options.script:
        parser.error("name the script to run")
    require("minutes", options.minutes, 0, 10**4)
    logdir, name = options.logdir.expanduser().absolute(), Path(options.script[0]).stem
    flags = ["-m"] * options.m + {True: ["--python2"], False: ["--python3"]}.get(
        options.python2, []
    )

    with tempfile.TemporaryDirectory() as scratch:
        # A process of its own: the script may do anything to Python and to TensorFlow.
        watched = [sys.executable, str(Path(bundle.__file__).with_name("export.py")), scratch]
        with subprocess.Popen([*watched, "--logdir", logdir, *flags, *options.script]) as script:
            try:
                tf.Graph  # noqa: B018 (TensorFlow loads meanwhile)
                if status := script.wait():  # it has said why
                    sys.exit(status if status > 0 else 128 - status)
            finally:
                script.terminate()
        lifted = bundle.read(Path(scratch))
        print("", f"Remedies for {options.script[0]}", *lifted.script.notes, sep="\n")
        folder = new_run_folder(options.logdir.expanduser() / "remedy", name)
        cure.cure(subject.of(lifted, name, Path(scratch)), folder, started, options.minutes)


if __name__ == "__main__":
    with exit_cleanly():
        main()
