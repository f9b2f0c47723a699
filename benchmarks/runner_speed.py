"""Ordinary TensorFlow 1 programs, unchanged, on 1.15 and through the runner.

python benchmarks/runner_speed.py --tf115 PYTHON [PROGRAM ...] [--share 1.0]
"""

import argparse
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from measure import measure, print_head, print_row

PROGRAMS = Path(__file__).resolve().parent / "old_programs"
DIGITS = PROGRAMS.parents[1] / "compat" / "loader" / "mnist_data"
KINDS = ("softmax", "cnn", "lstm", "gan", "keras_fit", "estimator")
ALL = (*KINDS, "short")


def run(python: list[str], program: str, share: float) -> tuple[float, float, float]:
    """The seconds in the loop, the seconds of the whole process, and the last loss."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(DIGITS, Path(folder, "data"))
        cost = measure([*python, PROGRAMS / f"{program}.py", str(share)], Path(folder))
    loop, loss = map(float, cost.output.rpartition("RESULT")[2].split()[:2])
    return loop, cost.seconds, loss


def main() -> None:
    parser = argparse.ArgumentParser(description="Time old programs on 1.15 and the runner.")
    parser.add_argument("programs", nargs="*", default=ALL, help=f"any of {', '.join(ALL)}")
    parser.add_argument("--tf115", required=True, help="a Python that has TensorFlow 1.15")
    parser.add_argument("--share", type=float, default=1.0, help="of the usual number of steps")
    options = parser.parse_args()

    sides = [str(Path(options.tf115).absolute()), "-B"], [sys.executable, "-m", "compat"]
    for python in sides:
        run(python, "short", 0)  # fills the disk's cache
    ratios = {}
    print_head("Program", "Loop, 1.15", "Runner", "Ratio", "Process, 1.15", "Runner", "Last loss")
    for program in options.programs:
        runs = [run(python, program, options.share) for python in sides]
        loops, processes, losses = zip(*runs, strict=True)
        ratios[program] = loops[0] / loops[1]
        print_row(
            program,
            *(f"{seconds:.1f} s" for seconds in loops),
            f"{ratios[program]:.2f}",
            *(f"{seconds:.1f} s" for seconds in processes),
            "{:.4f} and {:.4f}".format(*losses),
        )
    if ratios.keys() >= set(KINDS):
        mean = statistics.geometric_mean(ratios[program] for program in KINDS)
        print(f"\nGeometric mean of {', '.join(KINDS)}: {mean:.2f}")


if __name__ == "__main__":
    main()
