"""Generated programs, on 1.15 and through the runner. Each that differs is shrunk and printed.

python benchmarks/runner_differences.py --tf115 PYTHON [--first 0] [--count 2000] [--record FILE]
"""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path

from generated.oracle import TensorFlow, difference, shrunk, verdict
from generated.programs import program


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare generated programs with 1.15.")
    parser.add_argument("--tf115", required=True, help="a Python that has TensorFlow 1.15")
    parser.add_argument("--first", type=int, default=0, help="seed")
    parser.add_argument("--count", type=int, default=2000, help="of programs")
    parser.add_argument("--record", type=Path, help="write 1.15's outcomes here, for the tests")
    options = parser.parse_args()

    verdicts: Counter[str] = Counter()
    recorded = []
    with TensorFlow(options.tf115, "-B") as old, TensorFlow(sys.executable, "-m", "compat") as new:
        for seed in range(options.first, options.first + options.count):
            lines = program(seed)
            then = old.run(lines)
            recorded.append(json.dumps([lines, then]) + "\n")
            found = verdict(lines, then, new.run(lines), old)
            verdicts[found] += 1
            if found == "different":
                lines = shrunk(lines, old, new)
                print(f"Seed {seed}, {difference(old.run(lines), new.run(lines))}")
                print(*(f"    {line}" for line in lines), sep="\n", flush=True)
    if options.record:
        options.record.write_text("".join(recorded))
    print(*(f"{count} {found}" for found, count in verdicts.most_common()), sep="\n")
    sys.exit(bool(verdicts["different"]))


if __name__ == "__main__":
    main()
