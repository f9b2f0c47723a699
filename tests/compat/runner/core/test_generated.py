"""Some programs of benchmarks/runner_differences.py, as its `--record` writes them."""

import json
import sys
from pathlib import Path

from benchmarks.generated.oracle import TensorFlow, difference

RECORDED = Path(__file__).with_name("generated.jsonl")


def test_generated_programs_give_the_values_and_errors_of_1_15():
    with TensorFlow(sys.executable, "-m", "compat") as runner:
        found = {
            "\n".join(lines): difference(then, runner.run(lines))
            for lines, then in map(json.loads, RECORDED.read_text().splitlines())
        }
    assert {program: fault for program, fault in found.items() if fault} == {}
