"""What watching costs: each script through the runner, and then through diagnose.py.

    python benchmarks/diagnose_cost.py FOLDER [SCRIPT ...]

FOLDER holds the articles' listings; with no script named, all of them run. Each runs twice, at its
full length. The table is followed by each script's last lines and its diagnosis.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from measure import measure, print_head, print_row

DIAGNOSE = Path(__file__).parents[1] / "tf1_scripts" / "diagnose.py"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("scripts", nargs="*")
    options = parser.parse_args()
    folder = options.folder.absolute()
    scripts = [folder / name for name in options.scripts] or sorted(folder.glob("*.py"))

    endings = []
    print_head("Script", "Runner", "Watched", "Added", "Peak memory, runner", "Watched")
    for script in scripts:
        with tempfile.TemporaryDirectory() as scratch:
            plain = measure([sys.executable, "-m", "compat", script], Path(scratch))
            watched = measure([sys.executable, DIAGNOSE, script], Path(scratch))
        print_row(
            script.name,
            *(f"{cost.seconds:.0f} s" for cost in (plain, watched)),
            f"{watched.seconds / plain.seconds - 1:.0%}",
            *(f"{cost.resident_mb:,.0f} MB" for cost in (plain, watched)),
        )
        own, heading, report = watched.output.rpartition("Diagnosis of ")
        endings.append("\n".join([*own.splitlines()[-3:], heading + report]))
    print("", *endings, sep="\n")


if __name__ == "__main__":
    main()
